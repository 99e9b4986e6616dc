//! Programs and timelines, as they travel between the Worker, the catalog and the shards.

use std::collections::{BTreeMap, BTreeSet};

use daybit_api::definitions::{Program, Timeline};
use daybit_api::limits::{MAX_PROGRAMS, MAX_TIMELINES};
use daybit_api::{Code, Name};
use daybit_core::timeline::TimelineRules;
use daybit_core::{Rules, UserAccess};
use serde::{Deserialize, Serialize};

use crate::{Error, Result};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Definition {
    Program(Name, Box<Rules>),
    Timeline(Name, TimelineRules),
}

impl Definition {
    pub const PROGRAM: &str = "program";
    pub const TIMELINE: &str = "timeline";

    pub fn kind(&self) -> &'static str {
        match self {
            Self::Program(..) => Self::PROGRAM,
            Self::Timeline(..) => Self::TIMELINE,
        }
    }

    pub fn name(&self) -> &Name {
        match self {
            Self::Program(name, _) | Self::Timeline(name, _) => name,
        }
    }
}

/// All definitions.
#[derive(Serialize, Deserialize)]
pub struct Listing {
    pub programs: BTreeMap<Name, Rules>,
    pub timelines: BTreeMap<Name, TimelineRules>,
}

impl Listing {
    /// What exists before anything is defined.
    pub fn initial() -> Self {
        Self {
            programs: [(Name::daily(), Rules::daily())].into(),
            timelines: [(Name::activity(), TimelineRules::default())].into(),
        }
    }

    pub fn program(&self, name: &Name) -> Result<&Rules> {
        self.programs.get(name).ok_or_else(|| unknown_program(name))
    }

    pub fn timeline(&self, name: &Name) -> Result<&TimelineRules> {
        self.timelines.get(name).ok_or_else(|| unknown_timeline(name))
    }

    /// The definition of the same kind and name.
    pub fn find(&self, like: &Definition) -> Option<Definition> {
        Some(match like {
            Definition::Program(name, _) => {
                Definition::Program(name.clone(), Box::new(self.programs.get(name)?.clone()))
            }
            Definition::Timeline(name, _) => {
                Definition::Timeline(name.clone(), self.timelines.get(name)?.clone())
            }
        })
    }

    /// Returns the definition that this one replaces.
    pub fn insert(&mut self, definition: Definition) -> Option<Definition> {
        match definition {
            Definition::Program(name, rules) => {
                self.programs.insert(name.clone(), *rules).map(|old| Definition::Program(name, Box::new(old)))
            }
            Definition::Timeline(name, rules) => {
                self.timelines.insert(name.clone(), rules).map(|old| Definition::Timeline(name, old))
            }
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
        self.programs.values_mut().for_each(|rules| rules.user_access = UserAccess::Read);
        self.timelines.values_mut().for_each(|rules| rules.user_access = UserAccess::Read);
        self
    }

    pub fn check_size(&self) -> Result<()> {
        if self.programs.len() <= MAX_PROGRAMS && self.timelines.len() <= MAX_TIMELINES {
            return Ok(());
        }
        let detail =
            format!("A deployment has at most {MAX_PROGRAMS} programs and {MAX_TIMELINES} timelines.");
        Err(Error::new(Code::TooManyDefinitions, detail))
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
