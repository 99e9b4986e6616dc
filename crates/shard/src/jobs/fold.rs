//! The job `fold`: the journal's flips go into the day bitmaps, and its rewards into the payouts, many at a time and
//! always before a statistic.

use daybit_core::stats::Flip;

use super::{Backlog, Job, KV_DELAY_MS};
use crate::sql::Hex;
use crate::store::{MemberId, Transaction};
use crate::{Error, Result};

/// A fold costs an alarm and about four rows. A statistic may have to wait for one of this size.
const ROWS_WORTH_A_FOLD: i64 = 512;
const ROWS_IN_A_STEP: usize = 1000;
/// A row that a restore brought can hold hundreds.
const ENTRIES_IN_A_STEP: usize = 5000;

impl Transaction<'_> {
    pub(crate) fn fold_when_many(&mut self) {
        if self.unfolded_rows() >= ROWS_WORTH_A_FOLD {
            self.fold_soon();
        }
    }

    pub(crate) fn fold_soon(&mut self) {
        let (now, stored) = (self.now.instant, &mut self.memory.jobs[Job::Fold].stored);
        stored.starts_at = stored.starts_at.or(Some(now));
        // The same wait as the publisher's, so that one alarm serves both.
        self.wake(Job::Fold, now + KV_DELAY_MS);
    }

    pub(crate) fn require_folded_journal(&self) -> Result<()> {
        self.require_upgraded_members()?;
        if self.unfolded_rows() > 0 { Err(Error::WaitsFor(Backlog::Fold)) } else { Ok(()) }
    }

    fn unfolded_rows(&self) -> i64 {
        self.memory.last_row - self.position(Job::Fold).unwrap_or_default()
    }
}

pub fn step(tx: &mut Transaction) -> Result<()> {
    let position = tx.position(Job::Fold).unwrap_or_default();
    let through = end_of_step(tx, position)?;
    let query = "SELECT member, hex(flips), entries FROM journal WHERE id > ? AND id <= ?";
    let rows: Vec<(MemberId, Hex, Option<String>)> = tx.db.rows(query, (position, through))?;
    tx.flip_bits(
        rows.iter().flat_map(|(member, Hex(flips), _)| Flip::from_bytes(flips).map(|flip| (*member, flip))),
    )?;
    tx.add_payouts(rows.iter().filter_map(|(member, _, entries)| Some((*member, entries.as_deref()?))), 1)?;
    let notices = "DELETE FROM journal WHERE id > ? AND id <= ? AND flips IS NOT NULL AND entries IS NULL";
    tx.db.run(notices, (position, through))?;
    tx.raise_row_floor()?;
    tx.set_position(Job::Fold, Some(through));
    if through == tx.memory.last_row {
        let state = &mut tx.memory.jobs[Job::Fold];
        (state.stored.starts_at, state.due_at) = (None, state.stored.retry_at);
    }
    Ok(())
}

/// The last row that a step from this position takes. It halves the rows until their entries fit.
fn end_of_step(tx: &Transaction, position: i64) -> Result<i64> {
    let query = "SELECT max(id), count(*), total(count) FROM (SELECT id, count FROM journal WHERE id > ? ORDER BY id LIMIT +?)";
    let mut most = ROWS_IN_A_STEP;
    loop {
        let found: Option<(Option<i64>, usize, usize)> = tx.db.row(query, (position, most))?;
        match found.unwrap_or_default() {
            (_, rows, entries) if rows > 1 && entries > ENTRIES_IN_A_STEP => most = rows / 2,
            (Some(last), rows, _) if rows == most => return Ok(last),
            _ => return Ok(tx.memory.last_row),
        }
    }
}
