//! A shard's background work: publishing to KV, and deleting expired timeline days.

use std::cell::{Cell, RefCell};

use daybit_core::Instant;
use futures_util::{StreamExt, stream};
use serde_json::json;
use worker::{KvStore, ScheduledTime, Storage};

use super::store::{Pending, Store, Work};
use crate::app::App;
use crate::error::{Error, Result};
use crate::platform::{log, now};

/// KV takes one write a second to a key. The wait also lets one alarm serve many changes.
const PUBLISH_DELAY_MS: i64 = 1000;
const MAX_RETRY_DELAY_MS: i64 = 60_000;
/// An alarm this late is taken to be lost, and is set again.
const OVERDUE_MS: i64 = 60_000;
/// Well within an invocation's 1,000 operations and 6 connections.
const BATCH: usize = 200;
const WRITES_AT_ONCE: usize = 6;

pub struct Alarm {
    storage: Storage,
    app: App,
    /// Whether `set_for` mirrors storage, which saves a billed write on most calls.
    recovered: Cell<bool>,
    set_for: Cell<Option<Instant>>,
    failures: Cell<u32>,
    /// Batches go round the keys in order, so that none starves.
    last_key: RefCell<String>,
}

impl Alarm {
    pub fn new(storage: Storage, app: App) -> Self {
        let (recovered, set_for, failures, last_key) = Default::default();
        Self { storage, app, recovered, set_for, failures, last_key }
    }

    /// Once per instance, learns the stored alarm, and sets one if work was left without any.
    pub async fn recover(&self, store: &Store) -> Result<()> {
        if !self.recovered.get() {
            self.set_for.set(self.storage.get_alarm().await?.map(Instant::from_epoch_ms));
            self.schedule(store.outstanding_work()?).await?;
            self.recovered.set(true);
        }
        Ok(())
    }

    pub async fn schedule(&self, work: Work) -> Result<()> {
        self.schedule_after(work, PUBLISH_DELAY_MS).await
    }

    /// Sets its own retries, since the runtime gives up on a failing alarm after six.
    pub async fn ring(&self, store: &Store) -> Result<()> {
        self.recovered.set(true);
        self.set_for.set(None);
        let delay = match self.work(store).await {
            Ok(more_to_do) => {
                self.failures.set(0);
                if more_to_do { 0 } else { PUBLISH_DELAY_MS }
            }
            Err(_) => {
                let failures = self.failures.replace(self.failures.get() + 1);
                (PUBLISH_DELAY_MS << failures.min(6)).min(MAX_RETRY_DELAY_MS)
            }
        };
        let work = store.outstanding_work().unwrap_or(Work { publish: true, next_expiry: None });
        self.schedule_after(work, delay).await
    }

    /// Says whether a full batch suggests that more is waiting.
    async fn work(&self, store: &Store) -> Result<bool> {
        let (batch, _) = store.transact(|tx| {
            tx.delete_expired_days()?;
            tx.pending_after(&self.last_key.take(), BATCH)
        })?;
        let (attempted, full) = (batch.len(), batch.len() == BATCH);
        if let Some(last) = batch.last().filter(|_| full) {
            self.last_key.replace(last.key.clone());
        }

        let kv = self.app.masks()?;
        let writes = stream::iter(batch).map(|pending| publish(&kv, store, pending));
        let results: Vec<_> = writes.buffer_unordered(WRITES_AT_ONCE).collect().await;
        let published: Vec<_> = results.iter().flatten().collect();
        store.transact(|tx| published.iter().try_for_each(|pending| tx.mark_published(pending)))?;

        if let Some(cause) = results.iter().find_map(|result| result.as_ref().err()) {
            let fields = json!({ "failed": attempted - published.len(), "of": attempted, "cause": cause });
            log::error("kv_publish_failed", fields);
            if published.is_empty() {
                return Err(Error::unavailable("KV took none of a batch"));
            }
        }
        Ok(full)
    }

    async fn schedule_after(&self, work: Work, publish_delay_ms: i64) -> Result<()> {
        let now = now().instant;
        let publish_at = work.publish.then(|| now + publish_delay_ms);
        let overdue = self.set_for.get().is_some_and(|at| now - at > OVERDUE_MS).then_some(now);
        let Some(wanted) = [publish_at, work.next_expiry, overdue].into_iter().flatten().min() else {
            return Ok(());
        };
        let wanted = wanted.max(now);
        if overdue.is_some() || self.set_for.get().is_none_or(|at| wanted < at) {
            self.set_for.set(Some(wanted));
            let stored = self.storage.set_alarm(ScheduledTime::from(wanted - now)).await;
            stored.inspect_err(|_| self.recovered.set(false))?;
        }
        Ok(())
    }
}

/// The value is read just before it is sent, so that a batch holds only a few in memory.
async fn publish(kv: &KvStore, store: &Store, pending: Pending) -> std::result::Result<Pending, String> {
    let written = match store.pending_value(&pending.key).map_err(|error| error.0.detail)? {
        Some(value) => async { kv.put_bytes(&pending.key, value.as_bytes())?.execute().await }.await,
        None => kv.delete(&pending.key).await,
    };
    written.map(|()| pending).map_err(|cause| cause.to_string())
}
