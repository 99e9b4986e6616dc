//! The job `purge`: it deletes the rows and the copies in KV of programs and timelines that were deleted.
//!
//! The name can be used again at once, and nothing old shows through: a new program has another id in the tables,
//! and its copies in KV carry the version at which the old one was deleted (`born`).

use daybit_api::{Name, UserId};

use super::{Errand, Job, KV_DELAY_MS, Outcome, Plan, Step};
use crate::Result;
use crate::published::Key;
use crate::sql::{NONE, Params};
use crate::store::{MemberId, PLACES, Transaction, User};

const ROWS_IN_A_STEP: usize = 2000;
/// Each has up to two keys, and the jobs together stay within an invocation's 1,000 operations.
const MEMBERS_IN_A_STEP: usize = 100;

/// A member of a deleted program: their id, revision, program's name, user and badge.
type Remnant = (MemberId, i64, Name, UserId, Option<String>);

fn keys_of((_, _, program, user, badge): &Remnant) -> impl Iterator<Item = Key> {
    badge.clone().map(Key::Badge).into_iter().chain([Key::Masks(program.clone(), user.clone())])
}

impl Transaction<'_> {
    /// `name` is a program's, or a timeline's as its rows have it.
    pub(crate) fn purge_later(&mut self, name: &str, program: Option<u32>) -> Result<()> {
        self.db.run("INSERT INTO purges VALUES (NULL, ?, ?, 0, ?)", (name, program, self.memory.last_row))?;
        self.wake(Job::Purge, self.now.instant + KV_DELAY_MS);
        Ok(())
    }

    /// For a user who is being deleted. Without their id, the job could no longer name their keys in KV.
    pub(crate) fn purge_user_now(&mut self, user: &User) -> Result<()> {
        let query = "SELECT members.id, revision, name, ?2, badge FROM purges
                     CROSS JOIN members ON members.id = (program << 32) + CAST(?1 AS INTEGER)";
        for remnant @ (member, revision, ..) in &self.db.rows::<Remnant>(query, (user.number, &user.id))? {
            let revision = self.now.instant.epoch_ms().max(revision + 1);
            keys_of(remnant).try_for_each(|key| self.end_copies(&key, revision))?;
            self.db.run("DELETE FROM members WHERE id = ?", (member,))?;
        }
        Ok(())
    }

    /// Deletes a step's worth of a table's rows, and says whether there were any.
    fn delete_some(&self, table: &str, key: &str, condition: &str, params: impl Params) -> Result<bool> {
        let statement = format!(
            "DELETE FROM {table} WHERE ({key}) IN (SELECT {key} FROM {table} WHERE {condition} LIMIT {ROWS_IN_A_STEP})
             RETURNING 1"
        );
        Ok(!self.db.column::<bool>(&statement, params)?.is_empty())
    }
}

pub fn has_work(tx: &Transaction) -> Result<bool> {
    tx.db.value("SELECT EXISTS (SELECT 1 FROM purges)", NONE)
}

pub fn plan(tx: &mut Transaction) -> Result<Option<Step>> {
    // What needs no network comes first, so that a failing KV holds up nothing else.
    for (id, name, program, passed, last) in tx.db.rows::<(i64, String, Option<u32>, i64, i64)>(
        "SELECT id, name, program, passed_row, last_row FROM purges ORDER BY id",
        NONE,
    )? {
        let Some(program) = program else {
            if !tx.delete_some("timeline_days", "user, timeline, date", "timeline = ?", (name,))? {
                tx.db.run("DELETE FROM purges WHERE id = ?", (id,))?;
            }
            return Ok(None);
        };
        if passed < last {
            return purge_journal(tx, id, program, passed).map(|()| None);
        }
        if purge_other_rows(tx, program)? {
            return Ok(None);
        }
        if !tx.db.value::<bool>(
            "SELECT EXISTS (SELECT 1 FROM members WHERE id BETWEEN ? AND ?)",
            members_of(program),
        )? {
            return tx.db.run("DELETE FROM purges WHERE id = ?", (id,)).map(|()| None);
        }
    }
    let query = format!(
        "SELECT members.id, revision, name, users.id, badge FROM purges
         CROSS JOIN members ON members.id BETWEEN program << 32 AND (program << 32) + {0}
         CROSS JOIN users ON number = members.id & {0} LIMIT {MEMBERS_IN_A_STEP}",
        MemberId::USER_BITS
    );
    let mut remnants: Vec<Remnant> = tx.db.rows(&query, NONE)?;
    tx.keep_one_if_failing(Job::Purge, &mut remnants);
    // A write sends what the key should hold now, so a namesake's copy stays.
    let (members, errands): (Vec<_>, Vec<_>) = remnants
        .iter()
        .flat_map(|remnant| keys_of(remnant).map(|key| (remnant.0, Errand::Write(key))))
        .unzip();
    Ok((!errands.is_empty()).then_some(Step {
        job: Job::Purge,
        errands,
        plan: Plan::Purge(members),
        due_since: None,
    }))
}

/// A member's row goes once KV has taken all of their keys. Says whether the next step can follow at once.
pub fn record(tx: &Transaction, members: &[MemberId], outcomes: &[Outcome]) -> Result<bool> {
    let failed: Vec<_> =
        members.iter().zip(outcomes).filter(|(_, outcome)| outcome.is_err()).map(|(id, _)| id).collect();
    let done: Vec<_> = members.iter().filter(|id| !failed.contains(id)).map(|id| id.0).collect();
    tx.db.run(
        "DELETE FROM members WHERE id IN (SELECT value FROM json_each(?))",
        (serde_json::to_string(&done)?,),
    )?;
    Ok(failed.is_empty())
}

fn members_of(program: u32) -> (MemberId, MemberId) {
    (MemberId::new(program, 0), MemberId::new(program, u32::MAX))
}

/// It reads the journal through, since one member's ledger can be longer than a step should be.
fn purge_journal(tx: &Transaction, purge: i64, program: u32, passed: i64) -> Result<()> {
    let (through, (first, last)) = (passed + ROWS_IN_A_STEP as i64, members_of(program));
    let delete = "DELETE FROM journal WHERE id > ? AND id <= ? AND member BETWEEN ? AND ?";
    tx.db.run(delete, (passed, through, first, last))?;
    tx.raise_row_floor()?;
    tx.db.run("UPDATE purges SET passed_row = ? WHERE id = ?", (through, purge))
}

/// After the journal, from which the job `fold` could make bitmaps and payouts again. Says whether there were any.
fn purge_other_rows(tx: &Transaction, program: u32) -> Result<bool> {
    for (table, key) in [("receipts", "member, reference, row"), ("days", "member, date"), ("pushes", "id")] {
        if tx.delete_some(table, key, "member BETWEEN ? AND ?", members_of(program))? {
            return Ok(true);
        }
    }
    // A delivery that is still being tried is dropped at its next turn.
    let of_no_row = format!("given_up AND NOT EXISTS (SELECT 1 FROM journal WHERE id = position / {PLACES})");
    Ok(tx.delete_some("month_bitmaps", "rowid", "program = ?", (program,))?
        || tx.delete_some("month_payouts", "program, month", "program = ?", (program,))?
        || tx.delete_some("deliveries", "webhook, user, position", &of_no_row, NONE)?)
}
