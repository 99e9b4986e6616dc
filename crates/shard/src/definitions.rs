//! Programs, timelines and webhooks, as they travel between the Worker, the catalog and the shards.

use std::collections::{BTreeMap, BTreeSet};

use daybit_api::definitions::{Program, Timeline};
use daybit_api::limits::{MAX_PROGRAMS, MAX_TIMELINES, MAX_WEBHOOKS};
use daybit_api::{Code, Name};
use daybit_core::timeline::TimelineRules;
use daybit_core::{Instant, Rules, UserAccess};
use serde::{Deserialize, Serialize};

pub use crate::store::EventFilter;
use crate::{Error, Result};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Definition {
    Program(Name, Box<Rules>),
    Timeline(Name, TimelineRules),
    Webhook(Name, Box<Endpoint>),
    /// The one of this kind and name is no more.
    Removed(Kind, Name),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Program,
    Timeline,
    Webhook,
}

impl Kind {
    /// In the tables, the audit list and messages.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Program => "program",
            Self::Timeline => "timeline",
            Self::Webhook => "webhook",
        }
    }
}

/// Which of the catalog's changes a definition is.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Edition {
    pub version: u32,
    /// The version at which the last of this name was removed, or 0. By it a shard that never heard of the removal
    /// tells the new one from the old.
    pub born: u32,
}

/// A webhook, with its secrets.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Endpoint {
    pub url: String,
    pub filter: EventFilter,
    pub secret: String,
    /// Each signs too, until then.
    pub old_secrets: Vec<(String, Instant)>,
    pub disabled: bool,
}

impl Definition {
    pub fn kind(&self) -> Kind {
        match self {
            Self::Program(..) => Kind::Program,
            Self::Timeline(..) => Kind::Timeline,
            Self::Webhook(..) => Kind::Webhook,
            Self::Removed(kind, _) => *kind,
        }
    }

    pub fn name(&self) -> &Name {
        match self {
            Self::Program(name, _)
            | Self::Timeline(name, _)
            | Self::Webhook(name, _)
            | Self::Removed(_, name) => name,
        }
    }
}

/// All definitions.
#[derive(Serialize, Deserialize)]
pub struct Listing {
    pub programs: BTreeMap<Name, Rules>,
    pub timelines: BTreeMap<Name, TimelineRules>,
    /// Only the catalog's has them.
    pub webhooks: BTreeMap<Name, Endpoint>,
}

impl Listing {
    /// What exists before anything is defined.
    pub fn initial() -> Self {
        Self {
            programs: [(Name::daily(), Rules::daily())].into(),
            timelines: [(Name::activity(), TimelineRules::default())].into(),
            webhooks: BTreeMap::new(),
        }
    }

    pub fn program(&self, name: &Name) -> Result<&Rules> {
        self.programs.get(name).ok_or_else(|| unknown_program(name))
    }

    pub fn timeline(&self, name: &Name) -> Result<&TimelineRules> {
        self.timelines.get(name).ok_or_else(|| unknown_timeline(name))
    }

    pub fn webhook(&self, name: &Name) -> Result<&Endpoint> {
        self.webhooks.get(name).ok_or_else(|| unknown_webhook(name))
    }

    /// The definition of the same kind and name.
    pub fn find(&self, like: &Definition) -> Option<Definition> {
        let name = like.name().clone();
        match like.kind() {
            Kind::Program => {
                self.programs.get(&name).map(|it| Definition::Program(name, Box::new(it.clone())))
            }
            Kind::Timeline => self.timelines.get(&name).map(|it| Definition::Timeline(name, it.clone())),
            Kind::Webhook => {
                self.webhooks.get(&name).map(|it| Definition::Webhook(name, Box::new(it.clone())))
            }
        }
    }

    pub fn insert(&mut self, definition: Definition) {
        match definition {
            Definition::Program(name, rules) => drop(self.programs.insert(name, *rules)),
            Definition::Timeline(name, rules) => drop(self.timelines.insert(name, rules)),
            Definition::Webhook(name, endpoint) => drop(self.webhooks.insert(name, *endpoint)),
            Definition::Removed(Kind::Program, name) => drop(self.programs.remove(&name)),
            Definition::Removed(Kind::Timeline, name) => drop(self.timelines.remove(&name)),
            Definition::Removed(Kind::Webhook, name) => drop(self.webhooks.remove(&name)),
        }
    }

    /// As it looks to a key with these programs.
    pub fn limited_to(mut self, programs: Option<&BTreeSet<Name>>) -> Self {
        if let Some(own) = programs {
            self.programs.retain(|name, _| own.contains(name));
            self.timelines.clear();
        }
        self
    }

    /// As it looks to a read-only token, so that a page offers nothing that would be refused.
    pub(crate) fn read_only(mut self) -> Self {
        for rules in self.programs.values_mut() {
            (rules.user_access, rules.pauses, rules.user_edits) = (UserAccess::Read, None, false);
        }
        self.timelines.values_mut().for_each(|rules| rules.user_access = UserAccess::Read);
        self
    }

    pub fn check_size(&self) -> Result<()> {
        let counts = [
            (self.programs.len(), MAX_PROGRAMS, "programs"),
            (self.timelines.len(), MAX_TIMELINES, "timelines"),
            (self.webhooks.len(), MAX_WEBHOOKS, "webhooks"),
        ];
        counts.into_iter().find(|(count, most, _)| count > most).map_or(Ok(()), |(_, most, what)| {
            Err(Error::new(Code::TooManyDefinitions, format!("A deployment has at most {most} {what}.")))
        })
    }

    pub fn into_lists(self) -> (Vec<Program>, Vec<Timeline>) {
        (
            self.programs.into_iter().map(|(program, rules)| Program { program, rules }).collect(),
            self.timelines.into_iter().map(|(timeline, rules)| Timeline { timeline, rules }).collect(),
        )
    }
}

pub fn unknown_program(name: &Name) -> Error {
    Error::new(Code::UnknownProgram, format!("There is no program named {name}."))
}

pub fn unknown_timeline(name: &Name) -> Error {
    Error::new(Code::UnknownTimeline, format!("There is no timeline named {name}."))
}

pub fn unknown_webhook(name: &Name) -> Error {
    Error::new(Code::UnknownWebhook, format!("There is no webhook named {name}."))
}
