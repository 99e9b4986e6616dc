//! An object's one alarm. Setting it is a billed write, so it is only ever brought forward.

use std::cell::Cell;

use daybit_core::Instant;
use worker::{ScheduledTime, Storage};

use crate::error::Result;
use crate::platform::now;

/// An alarm this late is taken to be lost, and is set again.
const OVERDUE_MS: i64 = 60_000;

pub struct Alarm {
    storage: Storage,
    /// Whether `set_for` mirrors storage.
    is_known: Cell<bool>,
    set_for: Cell<Option<Instant>>,
}

impl Alarm {
    pub fn new(storage: Storage) -> Self {
        Self { storage, is_known: Cell::new(false), set_for: Cell::new(None) }
    }

    /// Once per instance, learns the stored alarm.
    pub async fn recall(&self) -> Result<()> {
        if !self.is_known.get() {
            self.set_for.set(self.storage.get_alarm().await?.map(Instant::from_epoch_ms));
            self.is_known.set(true);
        }
        Ok(())
    }

    pub fn has_rung(&self) {
        self.is_known.set(true);
        self.set_for.set(None);
    }

    /// Makes sure that it rings at that time or earlier.
    pub async fn set_by(&self, wanted: Option<Instant>) -> Result<()> {
        let Some(wanted) = wanted else { return Ok(()) };
        let now = now().instant;
        let wanted = wanted.max(now);
        if self.set_for.get().is_none_or(|at| wanted < at || now - at > OVERDUE_MS) {
            self.set_for.set(Some(wanted));
            let stored = self.storage.set_alarm(ScheduledTime::from(wanted - now)).await;
            stored.inspect_err(|_| self.is_known.set(false))?;
        }
        Ok(())
    }
}
