//! The shard's copy of the programs and timelines.

use std::collections::BTreeMap;
use std::rc::Rc;

use daybit_api::Name;
use daybit_core::rules::Calendar;
use daybit_core::timeline::TimelineRules;
use daybit_core::{Instant, Rules};
use serde::{Deserialize, Serialize};

use super::Transaction;
use crate::catalog::{Definition, Listing, unknown_program, unknown_timeline};
use crate::error::Result;
use crate::platform::sql::{Database, NONE};

#[derive(Clone, Serialize, Deserialize)]
pub struct Program {
    pub rules: Rules,
    /// Members catch up on these when they are next loaded, as if each had been told at the time.
    pub zone_changes: Vec<(Instant, Calendar)>,
}

#[derive(Clone)]
pub struct Definitions {
    programs: BTreeMap<Name, Rc<Program>>,
    timelines: BTreeMap<Name, TimelineRules>,
}

impl Definitions {
    pub(super) fn load(db: &Database) -> Result<Self> {
        let Listing { programs, mut timelines } = Listing::initial();
        let unchanged = |(name, rules)| (name, Rc::new(Program { rules, zone_changes: Vec::new() }));
        let mut programs: BTreeMap<_, _> = programs.into_iter().map(unchanged).collect();
        for (kind, name, body) in
            db.rows::<(String, Name, String)>("SELECT kind, name, body FROM definitions", NONE)?
        {
            if kind == Definition::PROGRAM {
                programs.insert(name, Rc::new(serde_json::from_str(&body)?));
            } else {
                timelines.insert(name, serde_json::from_str(&body)?);
            }
        }
        Ok(Self { programs, timelines })
    }
}

impl Transaction<'_> {
    pub fn program(&self, name: &Name) -> Result<Rc<Program>> {
        self.memory.definitions.programs.get(name).cloned().ok_or_else(|| unknown_program(name))
    }

    pub fn timeline_rules(&self, name: &Name) -> Result<TimelineRules> {
        self.memory.definitions.timelines.get(name).cloned().ok_or_else(|| unknown_timeline(name))
    }

    pub fn listing(&self) -> Listing {
        let programs = self
            .memory
            .definitions
            .programs
            .iter()
            .map(|(name, program)| (name.clone(), program.rules.clone()));
        Listing { programs: programs.collect(), timelines: self.memory.definitions.timelines.clone() }
    }

    /// Ignores a version that it already has, since pushes repeat and may overtake each other.
    pub fn define(&mut self, version: u32, definition: Definition) -> Result<()> {
        let (kind, name) = (definition.kind(), definition.name().clone());
        let stored = "SELECT coalesce(max(version), 0) FROM definitions WHERE kind = ? AND name = ?";
        if self.db.value::<u32>(stored, (kind, &name))? >= version {
            return Ok(());
        }
        let body = match definition {
            Definition::Program(_, rules) => self.define_program(&name, *rules)?,
            Definition::Timeline(_, rules) => self.define_timeline(&name, rules)?,
        };
        self.db.run("INSERT OR REPLACE INTO definitions VALUES (?, ?, ?, ?)", (kind, &name, version, body))
    }

    fn define_program(&mut self, name: &Name, rules: Rules) -> Result<String> {
        let old = self.memory.definitions.programs.get(name);
        let mut zone_changes = old.map(|old| old.zone_changes.clone()).unwrap_or_default();
        let zone_changed = old.is_some_and(|old| old.rules.calendar() != rules.calendar());
        if zone_changed {
            zone_changes.push((self.now.instant, rules.calendar()));
        }
        let program = Program { rules, zone_changes };
        let body = serde_json::to_string(&program)?;
        Rc::make_mut(&mut self.memory.definitions).programs.insert(name.clone(), Rc::new(program));
        if zone_changed {
            self.refresh_badges(name)?;
        }
        Ok(body)
    }

    fn define_timeline(&mut self, name: &Name, rules: TimelineRules) -> Result<String> {
        let body = serde_json::to_string(&rules)?;
        let keep_days = i64::from(rules.keep_days);
        if let Some(old) = Rc::make_mut(&mut self.memory.definitions).timelines.insert(name.clone(), rules) {
            self.postpone_expiry(name, keep_days - i64::from(old.keep_days))?;
        }
        Ok(body)
    }
}
