//! Pauses for everyone. They are kept with the program's rules, and each member learns of one when next loaded.

use daybit_api::{Name, Reference};
use daybit_core::rules::{MAX_MAKE_UP_DAYS, MAX_PROGRAM_PAUSES};
use daybit_core::{DateRange, Refusal};

use super::{Actor, Catalog, Definition, Listing};
use crate::app::App;
use crate::error::Result;
use crate::platform::now;

impl App {
    /// Without days, it deletes the pause. Succeeds only once every shard has the result.
    pub async fn edit_pause(
        &self,
        actor: Actor,
        program: &Name,
        id: &Reference,
        days: Option<DateRange>,
    ) -> Result<Listing> {
        self.change_catalog("EditPause", &(actor, program, id, days)).await
    }
}

impl Catalog {
    pub(super) async fn edit_pause(
        &self,
        (actor, program, id, days): (Actor, Name, String, Option<DateRange>),
    ) -> Result<Listing> {
        self.store_and_push(&actor, |listing| {
            let mut rules = listing.program(&program)?.clone();
            rules.paused.remove(&id);
            if let Some(days) = days {
                if rules.paused.len() >= MAX_PROGRAM_PAUSES {
                    let a_year_ago = now().instant.utc_date() - MAX_MAKE_UP_DAYS as i32;
                    rules.paused.retain(|_, days| days.to >= a_year_ago);
                }
                if rules.paused.len() >= MAX_PROGRAM_PAUSES {
                    return Err(Refusal::TooManyPauses(MAX_PROGRAM_PAUSES).into());
                }
                rules.paused.insert(id, days);
            }
            Ok(vec![Definition::Program(program, Box::new(rules))])
        })
        .await
    }
}
