//! The jobs `publish` and `sweep`. Each follows its own rows of the journal, so no import delays a check-in's copy.
//!
//! A job without a position has nothing to do, and takes one from the next row that is meant for it.

use daybit_api::UserId;
use daybit_core::Instant;
use daybit_core::time::MINUTE_MS;

use super::{Errand, Job, KV_DELAY_MS, Outcome, Plan, Step, all_failed};
use crate::Result;
use crate::published::{Key, PublishMode};
use crate::store::{MemberId, Publish, Transaction};

/// The jobs together stay well within an invocation's 1,000 operations.
const WRITES_IN_A_STEP: usize = 200;
const ROWS_IN_A_STEP: i64 = 5000;

/// By then a date has ended wherever people live.
const LAST_ZONE_MS: i64 = 11 * 60 * MINUTE_MS;

const PAUSE_MS: i64 = 3000;
const MOST_PAUSES: u32 = 20;

/// The sweep gives way to a running import for up to a minute at a time. That leaves the shard to the import, and
/// a user whose months come in several requests costs one KV write.
#[derive(Clone, Copy, Default)]
pub struct Pause {
    is_asked_for: bool,
    in_a_row: u32,
}

/// The rows that a step covers.
pub struct Batch {
    through: i64,
    /// Whether `through` was the journal's last row.
    reached_the_end: bool,
    /// Whether KV is failing, so that only one of the rows is sent, to see if it is back.
    is_trial: bool,
    /// For each errand: what to ask for again if it fails, and since when it has been wanted.
    rows: Vec<(MemberId, Publish, Instant)>,
}

/// The least and the greatest [`Publish`] of a job's rows.
fn kinds_of(job: Job) -> (u8, u8) {
    match job {
        Job::Sweep => (Publish::Later as u8, Publish::Later as u8),
        _ => (Publish::Now as u8, Publish::BadgeLink as u8),
    }
}

impl Transaction<'_> {
    pub(crate) fn wake_publisher(&mut self, publish: Publish, row: i64) {
        let (now, job) =
            (self.now.instant, if publish == Publish::Later { Job::Sweep } else { Job::Publish });
        let stored = &mut self.memory.jobs[job].stored;
        if stored.position.is_none() {
            stored.position = Some(row - 1);
            stored.starts_at = (job == Job::Sweep).then(|| end_of_month(now));
        }
        let at = if job == Job::Sweep { next_sweep(self) } else { None };
        self.wake(job, at.unwrap_or(now).max(now + KV_DELAY_MS));
    }

    /// Before a part of an import or a restore. If the last part is still to be published, more may follow.
    pub(crate) fn begin_bulk_write(&mut self) {
        self.memory.jobs.pause.is_asked_for |= self.position(Job::Sweep).is_some();
    }
}

/// When the month that is the last to end anywhere does.
fn end_of_month(now: Instant) -> Instant {
    Instant::utc_midnight(((now - LAST_ZONE_MS).utc_date().month() + 1).first()) + LAST_ZONE_MS
}

pub fn next_sweep(tx: &Transaction) -> Option<Instant> {
    let starts_at = tx.memory.jobs[Job::Sweep].stored.starts_at?;
    Some(if tx.publish_mode == PublishMode::Always { tx.now.instant } else { starts_at })
}

/// How many values are due, and since when the oldest has been.
pub fn backlog(tx: &Transaction, job: Job) -> Result<(u32, Option<Instant>)> {
    let is_due = job == Job::Publish || next_sweep(tx).is_some_and(|at| at <= tx.now.instant);
    let Some(position) = tx.position(job).filter(|_| is_due) else { return Ok((0, None)) };
    let (least, greatest) = kinds_of(job);
    let query =
        "SELECT count(DISTINCT member), min(at) FROM journal WHERE id > ? AND publish BETWEEN ? AND ?";
    let (count, since): (_, Option<Instant>) =
        tx.db.row(query, (position, least, greatest))?.unwrap_or_default();
    let held_until =
        tx.memory.jobs[job].stored.starts_at.filter(|_| tx.publish_mode == PublishMode::OnDemand);
    Ok((count, since.map(|since| held_until.unwrap_or(since))))
}

pub fn plan(tx: &mut Transaction, job: Job) -> Result<Option<Step>> {
    let Some(position) = tx.position(job) else { return Ok(None) };
    if job == Job::Sweep && next_sweep(tx).is_some_and(|at| tx.now.instant < at) {
        return Ok(None);
    }
    let (least, greatest) = kinds_of(job);
    let last = tx.memory.last_row.min(position + ROWS_IN_A_STEP);
    // Of a member's rows only the newest counts, so a backlog costs one write for each member.
    let mut rows: Vec<(i64, MemberId, u8, Instant, UserId, Option<String>)> = tx.db.rows(
        &format!(
            "SELECT journal.id, member, publish, at, users.id, badge FROM journal
             CROSS JOIN members NOT INDEXED ON members.id = member CROSS JOIN users ON number = member & {}
             WHERE journal.id > ? AND journal.id <= ? AND publish BETWEEN ? AND ?
             AND (entries IS NULL OR changed_row = journal.id) ORDER BY journal.id LIMIT {WRITES_IN_A_STEP}",
            MemberId::USER_BITS
        ),
        (position, last, least, greatest),
    )?;
    let through = rows.get(WRITES_IN_A_STEP - 1).map_or(last, |row| row.0);
    rows.sort_by_key(|row| (row.1, row.2));
    rows.dedup_by_key(|row| (row.1, row.2));
    let is_trial = tx.keep_one_if_failing(job, &mut rows);

    let mut batch =
        Batch { through, reached_the_end: through == tx.memory.last_row, is_trial, rows: Vec::new() };
    let mut errands = Vec::new();
    for (_, member, publish, at, user, badge) in rows {
        let Some(program) = tx.program_of(member) else { continue };
        let (key, again) = match badge {
            _ if publish != Publish::BadgeLink as u8 => {
                (Key::Masks(program.name.clone(), user), Publish::Now)
            }
            Some(secret) => (Key::Badge(secret), Publish::BadgeLink),
            None => continue,
        };
        errands.push(Errand::Write(key));
        batch.rows.push((member, again, if job == Job::Sweep { tx.now.instant } else { at }));
    }
    let due_since = batch.rows.iter().map(|&(.., since)| since).min();
    Ok(Some(Step { job, errands, plan: Plan::Publish(batch), due_since }))
}

/// Whether the sweep should wait instead of taking a step, and for how long.
pub fn take_pause(tx: &mut Transaction) -> Option<i64> {
    let Pause { is_asked_for, in_a_row } = tx.memory.jobs.pause;
    let pauses = is_asked_for && in_a_row < MOST_PAUSES;
    tx.memory.jobs.pause = Pause { is_asked_for: false, in_a_row: if pauses { in_a_row + 1 } else { 0 } };
    pauses.then_some(PAUSE_MS)
}

/// Says whether the next step can follow at once.
pub fn record(tx: &mut Transaction, job: Job, batch: &Batch, outcomes: &[Outcome]) -> Result<bool> {
    if batch.is_trial || all_failed(outcomes) {
        return Ok(false);
    }
    let (least, greatest) = kinds_of(job);
    let notices: Vec<i64> = tx.db.column(
        "DELETE FROM journal WHERE id > ? AND id <= ? AND publish BETWEEN ? AND ? AND entries IS NULL RETURNING id",
        (tx.position(job), batch.through, least, greatest),
    )?;
    if !notices.is_empty() {
        tx.raise_row_floor()?;
    }
    // Where nearly every row is this job's, keeping the position saves writing it with the next.
    let follows_every_row = job == Job::Publish && tx.publish_mode == PublishMode::Always;
    let is_done = batch.through == tx.memory.last_row && !follows_every_row;
    let (now, stored) = (tx.now.instant, &mut tx.memory.jobs[job].stored);
    stored.position = (!is_done).then_some(batch.through);
    if job == Job::Sweep && batch.reached_the_end {
        stored.starts_at = (!is_done).then(|| end_of_month(now));
    }
    // A key that KV refuses goes to the back, and holds up no other.
    for (&(member, publish, since), _) in
        batch.rows.iter().zip(outcomes).filter(|(_, outcome)| outcome.is_err())
    {
        tx.notify_publisher(member, publish, since)?;
    }
    Ok(!batch.reached_the_end)
}
