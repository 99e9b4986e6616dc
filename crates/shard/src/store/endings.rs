//! Noting the KV keys whose older copies must not be served. The jobs `withdraw` and `report` act on them.

use super::Transaction;
use crate::Result;
use crate::jobs::{Job, KV_DELAY_MS};
use crate::published::Key;
use crate::sql::NONE;

impl Transaction<'_> {
    /// No copy of this key below `revision` may be served from now on.
    pub(crate) fn end_copies(&mut self, key: &Key, revision: i64) -> Result<()> {
        self.db.run(
            "INSERT INTO endings VALUES (?1, ?2, 0, ?3)
             ON CONFLICT DO UPDATE SET revision = ?2, written = 0, due_at = min(due_at, ?3)",
            (key.to_string(), revision, self.now.instant),
        )?;
        if revision > self.memory.revision_floor {
            self.memory.revision_floor = revision;
            self.db.run("UPDATE shard SET revision_floor = ?", (revision,))?;
        }
        self.wake(Job::Withdraw, self.now.instant + KV_DELAY_MS);
        self.outdate_report();
        self.has_ended_copies = true;
        Ok(())
    }

    /// Up to `limit` keys, each with its revision.
    pub(crate) fn endings(&self, limit: usize) -> Result<Vec<(String, i64)>> {
        self.db.rows("SELECT key, revision FROM endings LIMIT +?", (limit,))
    }

    /// How many KV has yet to take, and since when the oldest has waited.
    pub(crate) fn unwritten_endings(&self) -> Result<(u32, Option<daybit_core::Instant>)> {
        Ok(self
            .db
            .row("SELECT count(*), min(due_at) FROM endings WHERE written = 0", NONE)?
            .unwrap_or_default())
    }
}
