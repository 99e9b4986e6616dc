//! The job `fold`: the journal's flips go into the day bitmaps, many at a time, and always before a statistic.

use daybit_core::stats::Flip;

use super::{Backlog, Job, KV_DELAY_MS};
use crate::store::{MemberId, Transaction};
use crate::{Error, Result};

/// A fold writes about four rows, and a statistic may have to wait for one.
const ROWS_WORTH_A_FOLD: i64 = 256;
const ROWS_IN_A_STEP: usize = 1000;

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
    let rows: Vec<(i64, MemberId, Option<Vec<u8>>)> = tx.db.rows(
        "SELECT id, member, flips FROM journal WHERE id > ? ORDER BY id LIMIT ?",
        (position, ROWS_IN_A_STEP),
    )?;
    let through = rows.get(ROWS_IN_A_STEP - 1).map_or(tx.memory.last_row, |row| row.0);
    tx.flip_bits(rows.iter().flat_map(|(_, member, flips)| {
        Flip::from_bytes(flips.as_deref().unwrap_or_default()).map(|flip| (*member, flip))
    }))?;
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
