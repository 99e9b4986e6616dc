//! The jobs `withdraw` and `report`, which stop KV from serving what a revocation, a deletion or a hidden badge ended.
//!
//! `withdraw` replaces or deletes such a copy ahead of any backlog. KV may refuse that write, lose it or lag. So
//! `report` also lists the key in the catalog, whose list Workers check, until KV has been read back and found right.

use daybit_core::Instant;
use daybit_core::time::MINUTE_MS;

use super::{Errand, Job, KV_DELAY_MS, Outcome, Plan, Step};
use crate::published::{Key, Published};
use crate::report::Report;
use crate::sql::NONE;
use crate::store::Transaction;
use crate::{Error, Result};

const ERRANDS_IN_A_STEP: usize = 100;
/// Well past the minute for which a location keeps what it has read.
const READ_BACK_AFTER_MS: i64 = 10 * MINUTE_MS;
/// With more ended copies than this, a report names none, and ends all that the shard wrote before the last of them.
const MOST_KEYS_IN_A_REPORT: usize = 50;

pub fn next_work(tx: &Transaction) -> Result<Option<Instant>> {
    let first: Option<(bool, Instant)> =
        tx.db.row("SELECT written, due_at FROM endings ORDER BY written, due_at LIMIT 1", NONE)?;
    Ok(first.map(|(written, due_at)| if written { due_at } else { tx.now.instant }))
}

pub fn plan(tx: &mut Transaction) -> Result<Step> {
    let query = "SELECT key, revision, written, due_at FROM endings WHERE written = ? AND due_at <= ? ORDER BY due_at LIMIT +?";
    let mut due: Vec<(String, i64, bool, Instant)> =
        tx.db.rows(query, (false, Instant::NEVER, ERRANDS_IN_A_STEP))?;
    due.extend(tx.db.rows(query, (true, tx.now.instant, ERRANDS_IN_A_STEP - due.len()))?);
    // KV may take reads and refuse writes, so a trial is a write while there is one to make.
    if tx.memory.jobs[Job::Withdraw].stored.failures > 0 && due.first().is_some_and(|ending| !ending.2) {
        due.retain(|ending| !ending.2);
    }
    tx.keep_one_if_failing(Job::Withdraw, &mut due);
    let (mut errands, mut revisions) = (Vec::new(), Vec::new());
    let due_since = due.iter().map(|&(.., due_at)| due_at).min();
    for (key, revision, written, _) in due {
        let key = key.parse().map_err(Error::failed)?;
        errands.push(if written { Errand::Read(key) } else { Errand::Write(key) });
        revisions.push(revision);
    }
    Ok(Step { job: Job::Withdraw, errands, plan: Plan::Withdraw(revisions), due_since })
}

/// Says whether the next step can follow at once. A key that was ended again meanwhile has another revision.
pub fn record(
    tx: &mut Transaction,
    errands: &[Errand],
    revisions: &[i64],
    outcomes: &[Outcome],
) -> Result<bool> {
    let now = tx.now.instant;
    for ((errand, &revision), outcome) in errands.iter().zip(revisions).zip(outcomes) {
        let (key, written, due_at) = match (errand, outcome) {
            (Errand::Write(key), Ok(_)) => (key, true, now + READ_BACK_AFTER_MS),
            (Errand::Read(key), Ok(found)) if !is_withdrawn(tx, key, revision, found.as_deref())? => {
                (key, false, now)
            }
            (Errand::Read(key), Ok(_)) => {
                tx.db
                    .run("DELETE FROM endings WHERE key = ? AND revision = ?", (key.to_string(), revision))?;
                tx.outdate_report();
                continue;
            }
            _ => continue,
        };
        let update = "UPDATE endings SET written = ?, due_at = ? WHERE key = ? AND revision = ?";
        tx.db.run(update, (written, due_at, key.to_string(), revision))?;
    }
    Ok(outcomes.len() == ERRANDS_IN_A_STEP && outcomes.iter().all(Outcome::is_ok))
}

fn is_withdrawn(tx: &mut Transaction, key: &Key, revision: i64, found: Option<&str>) -> Result<bool> {
    Ok(match (key, found) {
        (_, None) => true,
        (Key::Masks(..), Some(text)) => Published::parse(text).is_some_and(|copy| copy.revision >= revision),
        // A restore can give a link back to its owner.
        (Key::Badge(_), Some(_)) => tx.copy_for(key)?.as_deref() == found,
    })
}

impl Transaction<'_> {
    /// The job's position numbers the reports, so that a change during one is not taken for reported.
    pub(crate) fn outdate_report(&mut self) {
        let (now, stored) = (self.now.instant, &mut self.memory.jobs[Job::Report].stored);
        stored.position = Some(stored.position.unwrap_or_default() + 1);
        stored.starts_at = stored.starts_at.or(Some(now));
        self.wake(Job::Report, now + KV_DELAY_MS);
    }
}

pub fn plan_report(tx: &mut Transaction) -> Result<Step> {
    let mut report = Report::default();
    report.kv_failing_since = tx.memory.jobs.kv_failing_since();
    report.wake_at = tx.next_wake();
    let endings = tx.endings(MOST_KEYS_IN_A_REPORT + 1)?;
    if endings.len() > MOST_KEYS_IN_A_REPORT {
        report.end_all(tx.memory.revision_floor);
    } else {
        endings.into_iter().for_each(|(key, revision)| report.end(&key, revision));
    }
    let number = tx.position(Job::Report).unwrap_or_default();
    Ok(Step {
        job: Job::Report,
        errands: vec![Errand::Report(number, report)],
        plan: Plan::Report(number),
        due_since: None,
    })
}

/// Says whether the next step can follow at once.
pub fn record_report(tx: &mut Transaction, number: i64, outcomes: &[Outcome]) -> bool {
    if outcomes.iter().all(Outcome::is_ok) && tx.position(Job::Report).unwrap_or_default() == number {
        tx.memory.jobs[Job::Report].stored.starts_at = None;
    }
    false
}
