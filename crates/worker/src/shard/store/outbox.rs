//! The keys on which KV is behind. Each is noted in the same transaction as its change.

use daybit_api::health::KvLag;

use super::{Store, Transaction};
use crate::error::Result;
use crate::platform::sql::NONE;
use crate::published::Key;

pub struct Pending {
    pub key: String,
    version: i64,
}

impl Store {
    /// The keys that follow this one or, if there are none, the first ones.
    pub fn pending_in_turn(&self, key: &str, limit: usize) -> Result<Vec<Pending>> {
        let rows = self
            .db
            .rows("SELECT key, version FROM outbox WHERE key > ? ORDER BY key LIMIT ?", (key, limit))?;
        if rows.is_empty() && !key.is_empty() {
            return self.pending_in_turn("", limit);
        }
        Ok(rows.into_iter().map(|(key, version)| Pending { key, version }).collect())
    }

    pub fn failed_publishes(&self) -> Result<u32> {
        Ok(self.open()?.failed_publishes)
    }
}

impl Transaction<'_> {
    pub(super) fn publish(&mut self, key: Key) -> Result<()> {
        self.work.to_publish += 1;
        self.db.run(
            "INSERT INTO outbox VALUES (?, 0, ?) ON CONFLICT DO UPDATE SET version = version + 1",
            (key.to_string(), self.now.instant.epoch_ms()),
        )
    }

    /// Keeps a key whose value changed while KV was being written.
    pub fn mark_published(&self, pending: &Pending) -> Result<()> {
        self.db.run("DELETE FROM outbox WHERE key = ? AND version = ?", (&pending.key, pending.version))
    }

    /// Returns how many publishes in a row have now failed.
    pub fn count_publish(&mut self, failed: bool) -> Result<u32> {
        let count = if failed { self.memory.failed_publishes + 1 } else { 0 };
        if std::mem::replace(&mut self.memory.failed_publishes, count) != count {
            self.db.run("UPDATE shard SET failed_publishes = ?", (count,))?;
        }
        Ok(count)
    }

    pub fn kv_lag(&self) -> Result<KvLag> {
        let row = self.db.row("SELECT count(*), min(since) FROM outbox", NONE)?;
        let (pending, since): (u32, Option<i64>) = row.unwrap_or_default();
        Ok(KvLag { pending, behind_ms: since.map_or(0, |since| self.now.instant.epoch_ms() - since) })
    }
}
