//! Format 1's programs, which had no ids, and whose changes of zone some members have yet to catch up on.

use daybit_api::Name;
use daybit_core::{Calendar, Instant, Now, Rules};
use serde::Deserialize;

use crate::Result;
use crate::definitions::Kind;
use crate::sql::Database;
use crate::store::{Program, StoredMember, Transaction, User};

#[derive(Deserialize)]
struct Program1 {
    rules: Rules,
    /// Each has the zone that came into force, and no dates.
    zone_changes: Vec<(Instant, Calendar)>,
}

pub fn convert(db: &Database) -> Result<()> {
    let programs = db.rows::<(Name, String)>(
        "SELECT name, body FROM definitions WHERE kind = ?",
        (Kind::Program.name(),),
    )?;
    for ((name, body), id) in programs.into_iter().zip(Program::FIRST_ID + 1..) {
        let Program1 { rules, zone_changes } = serde_json::from_str(&body)?;
        for (number, (at, zone)) in zone_changes.into_iter().enumerate() {
            let calendar = Calendar { starts_on: rules.starts_on, ends_on: rules.ends_on, ..zone };
            db.run(
                "INSERT INTO zone_changes_1 VALUES (?, ?, ?, ?)",
                (&name, number, at, serde_json::to_string(&calendar)?),
            )?;
        }
        let program = Program::new(if name == Name::daily() { Program::FIRST_ID } else { id }, name, rules);
        let update = "UPDATE definitions SET body = ? WHERE kind = ? AND name = ?";
        db.run(update, (serde_json::to_string(&program)?, Kind::Program.name(), &program.name))?;
    }
    Ok(())
}

/// Applies all but the first `applied` changes of zone.
pub fn catch_up(tx: &Transaction, user: &User, stored: &mut StoredMember, applied: usize) -> Result<()> {
    let query = "SELECT at, calendar FROM zone_changes_1 WHERE program = ? AND number >= ? ORDER BY number";
    for (instant, calendar) in tx.db.rows::<(Instant, String)>(query, (&stored.program.name, applied))? {
        let calendar = serde_json::from_str(&calendar)?;
        stored.member.change_clock_as_format_1(&calendar, user.clock(&calendar), Now { instant, ..tx.now });
    }
    Ok(())
}
