//! What readers of KV must know and KV cannot tell them: which copies have been ended, and whether it is failing.

use std::collections::BTreeMap;

use daybit_core::Instant;
use serde::{Deserialize, Serialize};

/// One shard's, or those of all shards merged.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// The lowest revision that may be served, by the checksum of a key. Two keys with one checksum only send a
    /// read to the shard.
    least_revisions: BTreeMap<u32, i64>,
    /// The same for every key, when there are too many to name.
    least_revision: i64,
    pub kv_failing_since: Option<Instant>,
    /// When the catalog is to wake the shard, for the job `clock`. It is not merged.
    pub wake_at: Option<Instant>,
}

impl Report {
    pub(crate) fn end(&mut self, key: &str, revision: i64) {
        self.raise(crc32fast::hash(key.as_bytes()), revision);
    }

    pub(crate) fn end_all(&mut self, revision: i64) {
        self.least_revision = self.least_revision.max(revision);
    }

    /// Whether a copy with this revision may be served.
    pub fn allows(&self, key: &str, revision: i64) -> bool {
        let least = self.least_revisions.get(&crc32fast::hash(key.as_bytes()));
        revision >= self.least_revision && least.is_none_or(|&least| revision >= least)
    }

    pub fn merge(&mut self, other: Self) {
        other.least_revisions.into_iter().for_each(|(checksum, revision)| self.raise(checksum, revision));
        self.end_all(other.least_revision);
        self.kv_failing_since = self.kv_failing_since.into_iter().chain(other.kv_failing_since).min();
    }

    fn raise(&mut self, checksum: u32, revision: i64) {
        let least = self.least_revisions.entry(checksum).or_default();
        *least = revision.max(*least);
    }
}
