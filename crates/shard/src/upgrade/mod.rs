//! From format 1 to 2, while the shard answers.
//!
//! [`begin`] sets the old tables aside. From then on a user's members are moved when they are first touched, with
//! the newest entries of their ledgers. The job `upgrade` does the rest, a transaction at a time: the outbox, the
//! other users, and the older entries. The bitmaps are made anew from the members. The old rows are dropped with
//! their tables at the end, since deleting one is a billed write.

mod definitions;
mod members;

use daybit_core::Instant;

pub use members::move_older_entries;

use crate::jobs::{Backlog, Job};
use crate::published::Key;
use crate::sql::{Database, NONE};
use crate::store::{MemberId, Program, SCHEMA, Transaction};
use crate::{Error, Result};

/// The job's position is the number of the next user to move and, from here on, the next member with a ledger.
const FIRST_MEMBER: MemberId = MemberId::new(Program::FIRST_ID, 0);

const KEYS_IN_A_STEP: usize = 100;
/// About what a step reads: a member counts for as much as ten entries.
const ENTRIES_IN_A_STEP: usize = 5000;
const ENTRIES_LIKE_A_MEMBER: usize = 10;

pub fn begin(db: &Database) -> Result<()> {
    db.run(include_str!("set_aside.sql"), NONE)?;
    db.run(SCHEMA, NONE)?;
    definitions::convert(db)?;
    db.run("INSERT INTO jobs (name, position, failures) VALUES (?, 0, 0)", (Job::Upgrade.name(),))
}

pub fn step(tx: &mut Transaction) -> Result<()> {
    let Some(position) = tx.position(Job::Upgrade) else { return Ok(()) };
    if move_outbox(tx)? > 0 {
        return Ok(());
    }
    let next = if position < FIRST_MEMBER.0 {
        move_users(tx, position)?
    } else {
        move_ledgers(tx, MemberId(position))?
    };
    tx.set_position(Job::Upgrade, next);
    if next.is_none() {
        for table in ["members_1", "zone_changes_1", "ledger", "bitmaps", "outbox"] {
            tx.db.run(&format!("DROP TABLE {table}"), NONE)?;
        }
    }
    Ok(())
}

/// Any of its keys may stand for a revocation or a deletion, so each becomes an ending.
fn move_outbox(tx: &mut Transaction) -> Result<usize> {
    let take = "DELETE FROM outbox WHERE key IN (SELECT key FROM outbox LIMIT +?) RETURNING key";
    let keys: Vec<String> = tx.db.column(take, (KEYS_IN_A_STEP,))?;
    for key in &keys {
        let key = key.parse().map_err(Error::failed)?;
        let mut revision = tx.memory.revision_floor + 1;
        if let Key::Masks(program, user) = &key
            && let Some(user) = tx.find_user(user)?
            && let Some(stored) = tx.find_member(&user, &tx.program(program)?)?
        {
            revision = stored.revision;
        }
        tx.end_copies(&key, revision)?;
    }
    Ok(keys.len())
}

fn move_users(tx: &mut Transaction, from: i64) -> Result<Option<i64>> {
    let query = "SELECT DISTINCT user FROM members_1 WHERE user >= ? ORDER BY user LIMIT +?";
    let users: Vec<u32> = tx.db.column(query, (from, ENTRIES_IN_A_STEP / ENTRIES_LIKE_A_MEMBER))?;
    let last = within_a_step(users, |user| members::move_user(tx, user))?;
    Ok(Some(last.map_or(FIRST_MEMBER.0, |user| i64::from(user) + 1)))
}

fn move_ledgers(tx: &mut Transaction, from: MemberId) -> Result<Option<i64>> {
    let query = "SELECT id FROM members WHERE id >= ? ORDER BY id LIMIT +?";
    let members: Vec<MemberId> = tx.db.column(query, (from, ENTRIES_IN_A_STEP / ENTRIES_LIKE_A_MEMBER))?;
    let mut moved = 0;
    let last = within_a_step(members, |member| {
        moved = move_older_entries(tx, member)?;
        Ok(if moved == members::OLDER_ENTRIES { ENTRIES_IN_A_STEP } else { moved })
    })?;
    // The last one may have more.
    Ok(last.map(|member| member.0 + i64::from(moved < members::OLDER_ENTRIES)))
}

/// Works through the items until a step's worth of entries is moved, and gives the last one.
fn within_a_step<T: Copy>(
    items: Vec<T>,
    mut entries_moved: impl FnMut(T) -> Result<usize>,
) -> Result<Option<T>> {
    let (mut moved, mut last) = (0, None);
    for item in items {
        moved += entries_moved(item)?;
        last = Some(item);
        if moved >= ENTRIES_IN_A_STEP {
            break;
        }
    }
    Ok(last)
}

impl Transaction<'_> {
    pub(crate) fn is_upgrading(&self) -> bool {
        self.position(Job::Upgrade).is_some()
    }

    /// For what reads all members at once.
    pub(crate) fn require_upgraded_members(&self) -> Result<()> {
        match self.position(Job::Upgrade) {
            Some(position) if position < FIRST_MEMBER.0 => Err(Error::WaitsFor(Backlog::UpgradeOfMembers)),
            _ => Ok(()),
        }
    }

    pub(crate) fn upgrade_user(&mut self, user: u32) -> Result<()> {
        if self.position(Job::Upgrade).is_some_and(|next| next <= i64::from(user)) {
            members::move_user(self, user)?;
        }
        Ok(())
    }

    pub(crate) fn upgrade_badge_owner(&mut self, secret: &str) -> Result<()> {
        if !self.is_upgrading() {
            return Ok(());
        }
        let owner = self.db.column("SELECT user FROM members_1 WHERE badge = ?", (secret,))?.pop();
        owner.map_or(Ok(()), |user| self.upgrade_user(user))
    }

    pub(crate) fn delete_from_format_1(&self, user: u32) -> Result<()> {
        if self.is_upgrading() {
            self.db.run("DELETE FROM members_1 WHERE user = ?", (user,))?;
            self.db.run("DELETE FROM ledger WHERE user = ?", (user,))?;
        }
        Ok(())
    }

    /// How many keys it still has, and since when the oldest has waited.
    pub(crate) fn format_1_outbox(&self) -> Result<(u32, Option<Instant>)> {
        let row = self.is_upgrading().then(|| self.db.row("SELECT count(*), min(since) FROM outbox", NONE));
        Ok(row.transpose()?.flatten().unwrap_or_default())
    }
}
