//! Keeps a shard's one alarm set for the earliest of its background jobs.

use std::cell::Cell;

use daybit_core::Instant;
use worker::{ScheduledTime, Storage};

use super::publisher::{self, Publisher};
use super::store::{Store, Work};
use crate::error::Result;
use crate::platform::now;

/// An alarm this late is taken to be lost, and is set again.
const OVERDUE_MS: i64 = 60_000;
/// The wait after the shard's own storage or configuration has failed.
const RETRY_MS: i64 = 30_000;

pub struct Alarm {
    storage: Storage,
    /// Whether `set_for` mirrors storage, which saves a billed write on most calls.
    recovered: Cell<bool>,
    set_for: Cell<Option<Instant>>,
}

impl Alarm {
    pub fn new(storage: Storage) -> Self {
        Self { storage, recovered: Cell::new(false), set_for: Cell::new(None) }
    }

    /// Once per instance, learns the stored alarm, and sets one if work was left without any.
    pub async fn recover(&self, store: &Store) -> Result<()> {
        if !self.recovered.get() {
            self.set_for.set(self.storage.get_alarm().await?.map(Instant::from_epoch_ms));
            if self.set_for.get().is_none() {
                self.schedule(store.outstanding_work()?).await?;
            }
            self.recovered.set(true);
        }
        Ok(())
    }

    pub async fn schedule(&self, work: Work) -> Result<()> {
        self.schedule_after(work, publisher::DELAY_MS).await
    }

    /// Sets its own retries, since the runtime gives up on a failing alarm after six.
    pub async fn ring(&self, store: &Store, publisher: &Publisher) -> Result<()> {
        self.recovered.set(true);
        self.set_for.set(None);
        let next = async {
            store.transact(|tx| tx.delete_expired_days())?;
            let delay_ms = publisher.publish_batch(store).await?;
            store.outstanding_work().map(|work| (work, delay_ms))
        };
        let (work, delay_ms) = next.await.unwrap_or((Work { to_publish: 1, next_expiry: None }, RETRY_MS));
        self.schedule_after(work, delay_ms).await
    }

    async fn schedule_after(&self, work: Work, publish_delay_ms: i64) -> Result<()> {
        let now = now().instant;
        let publish_at = (work.to_publish > 0).then(|| now + publish_delay_ms);
        let overdue = self.set_for.get().is_some_and(|at| now - at > OVERDUE_MS).then_some(now);
        let earliest = [publish_at, work.next_expiry, overdue].into_iter().flatten().min();
        let Some(wanted) = earliest.map(|at| at.max(now)) else { return Ok(()) };
        if overdue.is_some() || self.set_for.get().is_none_or(|at| wanted < at) {
            self.set_for.set(Some(wanted));
            let stored = self.storage.set_alarm(ScheduledTime::from(wanted - now)).await;
            stored.inspect_err(|_| self.recovered.set(false))?;
        }
        Ok(())
    }
}
