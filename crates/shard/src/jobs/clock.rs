//! The job `clock`: it ends the days of members who are away, and reminds those who are due.
//!
//! Each member's row says when it is next due. The job scans for those, since an index would add a billed write to
//! every check-in. It keeps the earliest of those times, and reports that to the catalog, which wakes the shard
//! then. The shard's own alarm would have to be set again after each one that it rings for publishing.

use daybit_core::Instant;

use super::Job;
use crate::Result;
use crate::sql::NONE;
use crate::store::{MemberId, Transaction};

/// Between two steps, so that a crowd who are due at once leave the shard to those who check in.
pub const PAUSE_MS: i64 = 2500;
/// However many are due, a pass takes no more steps than this, which is under four minutes.
const MOST_STEPS: usize = 80;
const FEWEST_IN_A_STEP: usize = 40;

/// How many members each step of the present pass takes.
pub type Pace = Option<usize>;

impl Transaction<'_> {
    /// After a member's row has been given this time.
    pub(crate) fn expect_due(&mut self, due_at: Option<Instant>) {
        let earliest = &mut self.memory.jobs[Job::Clock].stored.starts_at;
        if due_at.is_some_and(|at| earliest.is_none_or(|known| at < known)) {
            *earliest = due_at;
            self.outdate_report();
        }
    }

    /// `None` while nobody will be due, or while the shard is at work on those who are.
    pub(crate) fn next_wake(&self) -> Option<Instant> {
        self.memory.jobs[Job::Clock].stored.starts_at.filter(|_| !self.is_clock_due())
    }

    pub(crate) fn is_clock_due(&self) -> bool {
        self.memory.jobs[Job::Clock].stored.starts_at.is_some_and(|at| at <= self.now.instant)
    }

    pub(super) fn wake_clock_if_due(&mut self) {
        if self.is_clock_due() && self.memory.jobs[Job::Clock].due_at.is_none() {
            self.wake(Job::Clock, self.now.instant);
        }
    }

    /// For a reader of the feed, who then need not wait for the alarm. A pass that is under way keeps its pace.
    pub(crate) fn begin_clock_if_due(&mut self) -> Result<()> {
        if self.position(Job::Clock).is_none() { step(self) } else { Ok(()) }
    }
}

/// The job's position is the last member of the present pass.
pub fn step(tx: &mut Transaction) -> Result<()> {
    if !tx.is_clock_due() {
        return Ok(());
    }
    let (now, after) = (tx.now.instant, tx.position(Job::Clock).unwrap_or_default());
    let pace = match tx.memory.jobs.pace {
        Some(pace) => pace,
        None => {
            let due: usize = tx.db.value("SELECT count(*) FROM members WHERE due_at <= ?", (now,))?;
            FEWEST_IN_A_STEP.max(due.div_ceil(MOST_STEPS))
        }
    };
    let query = "SELECT id FROM members WHERE id > ? AND due_at <= ? ORDER BY id LIMIT +?";
    let due: Vec<MemberId> = tx.db.column(query, (after, now, pace))?;
    due.iter().try_for_each(|&member| attend_to(tx, member))?;

    let last = due.get(pace - 1).map(|member| member.0);
    tx.set_position(Job::Clock, last);
    tx.memory.jobs.pace = last.map(|_| pace);
    if last.is_none() {
        tx.memory.jobs[Job::Clock].stored.starts_at = tx.db.value("SELECT min(due_at) FROM members", NONE)?;
        tx.outdate_report();
    }
    Ok(())
}

fn attend_to(tx: &mut Transaction, member: MemberId) -> Result<()> {
    let Some((mut user, mut stored)) = tx.member_by_id(member)? else {
        // Their program has been deleted.
        return tx.db.run("UPDATE members SET due_at = NULL WHERE id = ?", (member,));
    };
    let calendar = stored.program.rules.calendar();
    let Some(reminder) = stored.member.take_reminder(&calendar, user.reminder_settings(), tx.now) else {
        return tx.catch_up_member(&mut user, &mut stored);
    };
    tx.save_reminder(&mut user, &mut stored, reminder)?;
    if stored.program.rules.user_access.can_read() { tx.queue_pushes(member, reminder.date) } else { Ok(()) }
}
