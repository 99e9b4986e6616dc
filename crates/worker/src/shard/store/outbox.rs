//! What KV has yet to be told. It is written in the same transaction as the change itself.

use daybit_api::health::KvLag;

use super::{Store, Transaction};
use crate::error::Result;
use crate::platform::sql::NONE;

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

    /// `None` means that the key is to be deleted.
    pub fn pending_value(&self, key: &str) -> Result<Option<String>> {
        self.db.value("SELECT value FROM outbox WHERE key = ?", (key,))
    }
}

impl Transaction<'_> {
    pub(super) fn publish(&mut self, key: &str, value: Option<&str>) -> Result<()> {
        self.work.to_publish += 1;
        self.db.run(
            "INSERT INTO outbox VALUES (?1, 0, ?2, ?3) ON CONFLICT DO UPDATE SET version = version + 1, value = ?3",
            (key, self.now.instant.epoch_ms(), value),
        )
    }

    /// Keeps a value that changed while KV was being written.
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
