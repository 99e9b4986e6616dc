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
    /// The time of the alarm that rang last, if that is known.
    rang_for: Cell<Option<Instant>>,
}

impl Alarm {
    pub fn new(storage: Storage) -> Self {
        Self { storage, is_known: Cell::new(false), set_for: Cell::new(None), rang_for: Cell::new(None) }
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
        self.rang_for.set(self.set_for.take());
    }

    /// Makes sure that it rings by that time, or a moment later if that time has come.
    pub async fn set_by(&self, wanted: Option<Instant>) -> Result<()> {
        let Some(wanted) = wanted else { return Ok(()) };
        let now = now().instant;
        // The runtime takes the time of the alarm that is ringing for no change, and would never ring again.
        let wanted = wanted.max(now + 1);
        let wanted = if self.rang_for.get() == Some(wanted) { wanted + 1 } else { wanted };
        if self.set_for.get().is_none_or(|at| wanted < at || now - at > OVERDUE_MS) {
            self.set_for.set(Some(wanted));
            let stored = self.storage.set_alarm(ScheduledTime::from(wanted - now)).await;
            stored.inspect_err(|_| self.is_known.set(false))?;
        }
        Ok(())
    }
}
