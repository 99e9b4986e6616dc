//! A shard's tables, a file for each. All SQL of a shard is in this module.

mod bitmaps;
mod copies;
mod definitions;
mod leaders;
mod ledger;
mod members;
mod outbox;
mod timelines;
mod users;

use std::cell::RefCell;
use std::rc::Rc;

use daybit_core::{Instant, Now};

pub use bitmaps::CHUNK_USERS;
pub use ledger::LedgerRange;
pub use members::StoredMember;
pub use outbox::Pending;
pub use users::User;

use crate::error::Result;
use crate::platform::now;
use crate::platform::sql::{Database, NONE};
use definitions::Definitions;

const MIGRATIONS: [&str; 1] = [include_str!("schema.sql")];

pub struct Store {
    db: Database,
    /// Loaded on first use, which is also when the schema is brought up to date.
    memory: RefCell<Option<Memory>>,
}

/// What most calls would otherwise read. A transaction works on a copy, which is kept if it commits.
#[derive(Clone)]
struct Memory {
    definitions: Rc<Definitions>,
    recent_chunks: bitmaps::RecentChunks,
    last_number: u32,
    revision_floor: i64,
    failed_publishes: u32,
}

impl Memory {
    fn load(db: &Database) -> Result<Self> {
        let query = "SELECT max(number_floor, coalesce((SELECT max(number) FROM users), 0)), revision_floor,
                     failed_publishes FROM shard";
        let (last_number, revision_floor, failed_publishes) = db.row(query, NONE)?.unwrap_or_default();
        Ok(Self {
            definitions: Rc::new(Definitions::load(db)?),
            recent_chunks: Rc::default(),
            last_number,
            revision_floor,
            failed_publishes,
        })
    }
}

/// What the alarm has to do.
#[derive(Clone, Copy, Default)]
pub struct Work {
    pub next_expiry: Option<Instant>,
    /// How many keys were put in the outbox. For outstanding work, 1 stands for any number.
    pub to_publish: u32,
}

/// One transaction, with its one reading of the clock.
pub struct Transaction<'a> {
    pub now: Now,
    db: &'a Database,
    memory: Memory,
    bit_edits: bitmaps::Edits,
    work: Work,
}

impl Store {
    pub fn new(state: &worker::State) -> Self {
        Self { db: Database::of(state), memory: RefCell::default() }
    }

    /// Commits all that `call` does or, if it fails, nothing.
    pub fn transact<T>(&self, call: impl FnOnce(&mut Transaction) -> Result<T>) -> Result<(T, Work)> {
        let mut tx = Transaction {
            now: now(),
            db: &self.db,
            memory: self.open()?,
            bit_edits: bitmaps::Edits::new(),
            work: Work::default(),
        };
        let output = self.db.transaction(|| {
            let output = call(&mut tx)?;
            tx.write_bit_edits()?;
            Ok(output)
        })?;
        self.memory.replace(Some(tx.memory));
        Ok((output, tx.work))
    }

    pub fn outstanding_work(&self) -> Result<Work> {
        self.open()?;
        let to_publish = self.db.value("SELECT EXISTS (SELECT 1 FROM outbox)", NONE)?;
        Ok(Work { to_publish, next_expiry: timelines::next_expiry(&self.db)? })
    }

    fn open(&self) -> Result<Memory> {
        let mut cached = self.memory.borrow_mut();
        if let Some(memory) = &*cached {
            return Ok(memory.clone());
        }
        self.db.migrate(&MIGRATIONS)?;
        Ok(cached.insert(Memory::load(&self.db)?).clone())
    }
}
