//! A shard's tables, a file for each.

mod allowance;
mod bitmaps;
mod clocks;
mod copies;
mod days;
mod definitions;
mod deliveries;
mod endings;
mod entries;
mod events;
mod journal;
mod leaders;
mod ledger;
mod members;
mod payouts;
mod presence;
mod read_ahead;
mod removals;
mod search;
mod standings;
mod subscriptions;
mod timelines;
mod users;
mod webhooks;

use std::rc::Rc;

use daybit_core::{Entry, Now};

pub use bitmaps::CHUNK_USERS;
pub use definitions::Program;
pub(crate) use events::PLACES;
pub use events::{EventFilter, Placed};
pub use journal::Publish;
pub use ledger::{LedgerPosition, LedgerRange};
pub use members::{MemberId, StoredMember};
pub use standings::StandingCounts;
pub use subscriptions::Subscriber;
pub use users::User;
pub use webhooks::Webhook;

use crate::jobs::Jobs;
use crate::published::PublishMode;
use crate::sql::{Database, NONE};
use crate::{FillRandom, Platform, Result, upgrade};
use definitions::{CalendarChange, Definitions};
use read_ahead::ReadAhead;

const FORMAT: u32 = 2;
pub const SCHEMA: &str = include_str!("schema.sql");

/// What most calls would otherwise read. A transaction works on a copy, which is kept if it commits.
#[derive(Clone)]
pub struct Memory {
    definitions: Rc<Definitions>,
    last_number: u32,
    pub last_row: i64,
    pub revision_floor: i64,
    pub jobs: Jobs,
    clocks: Rc<clocks::KnownClocks>,
}

impl Memory {
    pub fn load(platform: &Platform, now: Now) -> Result<Self> {
        let db = &platform.db;
        db.migrate(FORMAT, |stored| if stored == 0 { db.run(SCHEMA, NONE) } else { upgrade::begin(db) })?;
        let query = "SELECT max(number_floor, coalesce((SELECT max(number) FROM users), 0)), revision_floor,
                     max(row_floor, coalesce((SELECT max(id) FROM journal), 0)) FROM shard";
        let (last_number, revision_floor, last_row) = db.row(query, NONE)?.unwrap_or_default();
        let jobs = Jobs::load(db)?;
        let definitions = Rc::new(Definitions::load(db)?);
        let mut tx = Transaction::new(
            platform,
            Self { definitions, last_number, last_row, revision_floor, jobs, clocks: Rc::default() },
            now,
        );
        tx.find_outstanding_work()?;
        Ok(tx.memory)
    }
}

/// One transaction, with its one reading of the clock.
pub struct Transaction<'a> {
    pub(crate) now: Now,
    pub(crate) db: &'a Database,
    pub(crate) memory: Memory,
    pub(crate) publish_mode: PublishMode,
    random: &'a FillRandom,
    read_ahead: ReadAhead,
    /// The ledger entries that it has made, oldest first.
    added: Vec<(MemberId, Vec<Entry>)>,
    /// Whether it has ended a copy in KV.
    pub(crate) has_ended_copies: bool,
}

impl<'a> Transaction<'a> {
    pub(crate) fn new(platform: &'a Platform, memory: Memory, now: Now) -> Self {
        let Platform { db, random, publish_mode, .. } = platform;
        Self {
            now,
            db,
            memory,
            publish_mode: *publish_mode,
            random,
            read_ahead: ReadAhead::default(),
            added: Vec::new(),
            has_ended_copies: false,
        }
    }

    /// If `work` fails, the rest of the transaction goes on as if it had not run.
    pub(crate) fn all_or_nothing<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let (db, memory, added) = (self.db, self.memory.clone(), self.added.clone());
        db.transaction(|| work(self)).inspect_err(|_| (self.memory, self.added) = (memory, added))
    }

    pub(crate) fn random_bytes<const N: usize>(&self) -> [u8; N] {
        let mut bytes = [0; N];
        (self.random)(&mut bytes);
        bytes
    }

    pub(crate) fn random_number(&self) -> u64 {
        u64::from_le_bytes(self.random_bytes())
    }
}
