//! Format 1's programs, which had no ids and remembered only their changes of zone.

use daybit_api::Name;
use daybit_core::rules::Calendar;
use daybit_core::{Instant, Rules};
use serde::Deserialize;

use crate::Result;
use crate::definitions::Definition;
use crate::sql::Database;
use crate::store::{CalendarChange, Program};

#[derive(Deserialize)]
struct Program1 {
    rules: Rules,
    /// Each has the zone that came into force, and no dates.
    zone_changes: Vec<(Instant, Calendar)>,
}

pub fn convert(db: &Database) -> Result<()> {
    let programs = db.rows::<(Name, String)>(
        "SELECT name, body FROM definitions WHERE kind = ?",
        (Definition::PROGRAM,),
    )?;
    for ((name, body), id) in programs.into_iter().zip(Program::FIRST_ID + 1..) {
        let Program1 { rules, zone_changes } = serde_json::from_str(&body)?;
        let id = if name == Name::daily() { Program::FIRST_ID } else { id };
        let mut program = Program::new(id, name, rules);
        let Rules { starts_on, ends_on, .. } = program.rules;
        for (at, zone) in zone_changes {
            // Of the calendar before, only the dates count: a member has its own clock.
            let after = Calendar { starts_on, ends_on, ..zone };
            program.calendar_changes.push(CalendarChange { at, before: after.clone(), after });
            program.refresh_from = Some(0);
        }
        let update = "UPDATE definitions SET body = ? WHERE kind = ? AND name = ?";
        db.run(update, (serde_json::to_string(&program)?, Definition::PROGRAM, &program.name))?;
    }
    Ok(())
}
