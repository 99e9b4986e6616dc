//! A shard as its host sees it.

use std::cell::RefCell;

use daybit_core::time::ZoneOffset;
use daybit_core::{Instant, Now};

use crate::calls::{self, Answer};
use crate::published::PublishMode;
use crate::sql::Database;
use crate::store::{Memory, Transaction};
use crate::{Error, Result};

/// Fills its argument with bytes that nobody can guess.
pub type FillRandom = dyn Fn(&mut [u8]);

/// All that a shard needs from outside, but for the time.
pub struct Platform {
    pub db: Database,
    pub zone_offset: ZoneOffset,
    pub random: Box<FillRandom>,
    pub publish_mode: PublishMode,
}

pub struct Shard {
    platform: Platform,
    /// Loaded on first use, which is also when the tables are brought up to date.
    memory: RefCell<Option<Memory>>,
}

impl Shard {
    pub fn new(platform: Platform) -> Self {
        Self { platform, memory: RefCell::default() }
    }

    /// Runs the [call](calls) that has this name, and takes and gives JSON.
    ///
    /// `None` means that the answer waits for background work, of which a piece is now done. Let other calls
    /// in, and ask again.
    pub fn answer(&self, name: &str, input: &str, now: Instant) -> Result<Option<Answer>> {
        // One piece is nearly always enough.
        for _ in 0..2 {
            match self.transact(now, |tx| calls::dispatch(tx, name, input)) {
                Err(Error::WaitsFor(backlog)) => self.transact(now, |tx| backlog.reduce(tx))?,
                answer => return answer.map(Some),
            }
        }
        Ok(None)
    }

    /// Commits all that `work` does or, if it fails, nothing.
    pub(crate) fn transact<T>(
        &self,
        now: Instant,
        work: impl FnOnce(&mut Transaction) -> Result<T>,
    ) -> Result<T> {
        let mut tx = self.begin(now)?;
        let jobs_before = tx.memory.jobs;
        let output = self.platform.db.transaction(|| {
            let output = work(&mut tx)?;
            tx.save_jobs(&jobs_before).map(|()| output)
        })?;
        self.memory.replace(Some(tx.memory));
        Ok(output)
    }

    /// Looks, or changes only what is not stored.
    pub(crate) fn in_memory<T>(&self, now: Instant, work: impl FnOnce(&mut Transaction) -> T) -> Result<T> {
        let mut tx = self.begin(now)?;
        let output = work(&mut tx);
        self.memory.replace(Some(tx.memory));
        Ok(output)
    }

    fn begin(&self, now: Instant) -> Result<Transaction<'_>> {
        let now = Now { instant: now, zone_offset: self.platform.zone_offset };
        let mut loaded = self.memory.borrow_mut();
        let memory = match &*loaded {
            Some(memory) => memory,
            None => loaded.insert(Memory::load(&self.platform, now)?),
        };
        Ok(Transaction::new(&self.platform, memory.clone(), now))
    }
}
