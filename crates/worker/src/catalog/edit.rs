//! A `PUT` or `PATCH` of one definition. The catalog applies it to what it holds, in one transaction.

use daybit_api::Name;
use daybit_api::definitions::DefineTimeline;
use daybit_core::timeline::TimelineRules;
use daybit_core::{Rules, UserAccess};
use serde::{Deserialize, Serialize};

use super::{Definition, Listing, checked_program, checked_timeline};
use crate::error::Result;
use crate::http::{IfMatch, JsonText};

#[derive(Serialize, Deserialize)]
pub struct Edit {
    pub name: Name,
    pub kind: EditKind,
    pub body: JsonText,
    pub if_match: IfMatch,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum EditKind {
    ReplaceProgram,
    PatchProgram,
    ReplaceTimeline,
    PatchTimeline,
}

impl Edit {
    /// The definition as it is to be.
    pub fn apply(self, listing: &Listing) -> Result<Definition> {
        let Self { name, kind, body, if_match } = self;
        Ok(match kind {
            EditKind::ReplaceProgram => {
                let stored = listing.programs.get(&name);
                if_match.check(stored)?;
                let mut rules: Rules = body.parse()?;
                // A script that knows nothing of `user_access` must not open a program to its users.
                if !body.has_field("user_access") {
                    // Users who could write would make up their own activities.
                    let at_first = if rules.goal.is_some() { UserAccess::Read } else { rules.user_access };
                    rules.user_access = stored.map_or(at_first, |stored| stored.user_access);
                }
                checked_program(name, with_pauses_of(stored, rules))?
            }
            EditKind::PatchProgram => {
                let stored = listing.program(&name)?;
                if_match.check(Some(stored))?;
                checked_program(name, with_pauses_of(Some(stored), body.merged_into(stored)?))?
            }
            EditKind::ReplaceTimeline => {
                let stored = listing.timelines.get(&name);
                if_match.check(stored)?;
                checked_timeline(name, body.parse::<DefineTimeline>()?.into_rules(stored))?
            }
            EditKind::PatchTimeline => {
                let stored = listing.timeline(&name)?;
                if_match.check(Some(stored))?;
                // A field that the patch takes out goes back to what this timeline started with.
                let at_first = (name == Name::activity()).then(TimelineRules::default);
                let merged: DefineTimeline = body.merged_into(stored)?;
                checked_timeline(name, merged.into_rules(at_first.as_ref()))?
            }
        })
    }
}

/// Rules that were read before a pause was made, and are sent back after, must not end it.
fn with_pauses_of(stored: Option<&Rules>, rules: Rules) -> Rules {
    Rules { paused: stored.map(|stored| stored.paused.clone()).unwrap_or_default(), ..rules }
}
