//! Sends a shard's outbox to KV, a batch at a time.

use std::cell::{Cell, RefCell};

use futures_util::{StreamExt, stream};
use serde_json::json;
use worker::KvStore;

use super::store::{Pending, Store};
use crate::app::App;
use crate::error::Result;
use crate::platform::log;

/// KV takes one write a second to a key. The wait also lets one alarm serve many changes.
pub const DELAY_MS: i64 = 1000;

/// Well within an invocation's 1,000 operations and 6 connections.
const BATCH: usize = 200;
const WRITES_AT_ONCE: usize = 6;

/// A transaction with this many values is part of a large import or restore.
const BULK_VALUES: u32 = 20;
const BULK_PAUSE_MS: i64 = 3000;
const MAX_BULK_PAUSES: u32 = 20;

pub struct Publisher {
    app: App,
    /// Batches go round the keys in order, so that none starves.
    last_key: RefCell<String>,
    bulk_write_seen: Cell<bool>,
    pauses: Cell<u32>,
}

impl Publisher {
    pub fn new(app: App) -> Self {
        Self { app, last_key: RefCell::default(), bulk_write_seen: Cell::new(false), pauses: Cell::new(0) }
    }

    pub fn note_write(&self, values: u32) {
        self.bulk_write_seen.update(|seen| seen || values >= BULK_VALUES);
    }

    /// Gives way to a running import for up to a minute at a time. That leaves the shard to the import, and a
    /// user whose months come in several requests costs one KV write.
    fn pauses_for_bulk_writes(&self) -> bool {
        let pause = self.bulk_write_seen.take() && self.pauses.get() < MAX_BULK_PAUSES;
        self.pauses.update(|pauses| if pause { pauses + 1 } else { 0 });
        pause
    }

    /// Returns how long to wait before the next batch.
    pub async fn publish_batch(&self, store: &Store) -> Result<i64> {
        if self.pauses_for_bulk_writes() {
            return Ok(BULK_PAUSE_MS);
        }
        // While KV is failing, each new change brings the alarm forward, and one write is enough to try it.
        let size = if store.failed_publishes()? > 0 { 1 } else { BATCH };
        let batch = store.pending_in_turn(&self.last_key.take(), size)?;
        let is_full = batch.len() == size;
        if let Some(last) = batch.last().filter(|_| is_full) {
            self.last_key.replace(last.key.clone());
        }

        let kv = self.app.masks()?;
        let writes = stream::iter(&batch).map(async |pending| (pending, write(&kv, store, pending).await));
        let results: Vec<_> = writes.buffer_unordered(WRITES_AT_ONCE).collect().await;
        let causes: Vec<_> = results.iter().filter_map(|(_, result)| result.as_ref().err()).collect();
        if let Some(cause) = causes.first() {
            log::error(
                "kv_publish_failed",
                json!({ "failed": causes.len(), "of": batch.len(), "cause": cause }),
            );
        }

        let (failures, _) = store.transact(|tx| {
            for (pending, _) in results.iter().filter(|(_, result)| result.is_ok()) {
                tx.mark_published(pending)?;
            }
            tx.count_publish(!batch.is_empty() && causes.len() == batch.len())
        })?;
        Ok(match failures {
            0 if is_full => 0,
            0..=5 => DELAY_MS << failures,
            6..=20 => 60 * DELAY_MS,
            // KV may be out of its daily allowance, and retries must not use up the shards' own.
            _ => 600 * DELAY_MS,
        })
    }
}

/// The value is read just before it is sent, so that a batch holds only a few in memory.
async fn write(kv: &KvStore, store: &Store, pending: &Pending) -> std::result::Result<(), String> {
    let written = match store.copy_for(&pending.key).map_err(|error| error.0.detail)? {
        Some(value) => async { kv.put(&pending.key, value)?.execute().await }.await,
        None => kv.delete(&pending.key).await,
    };
    written.map_err(|cause| cause.to_string())
}
