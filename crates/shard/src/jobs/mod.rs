//! Background work. Each job has its own position, next time and count of failures, and works in bounded steps.
//!
//! The host keeps one alarm set for [`Shard::next_alarm`]. When it rings, the host [starts](Shard::start) each of
//! the [due jobs](Shard::due_jobs), runs the errands that they hand back, and [reports](Shard::finish) on those.
//! Any step may be taken early, late or twice.

mod fold;
mod publish;
mod refresh;
mod schedule;
mod state;
mod withdraw;

use daybit_api::Name;
use daybit_core::Instant;

pub(crate) use state::Jobs;

use crate::published::Key;
use crate::report::Report;
use crate::store::{MemberId, Transaction};
use crate::{Result, upgrade};

/// KV takes one write a second to a key. The wait also lets one alarm serve many changes.
pub(crate) const KV_DELAY_MS: i64 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Job {
    /// Sends changes to KV as they come.
    Publish,
    /// Sends those that could wait: of an import or a restore and, on demand, of a whole month.
    Sweep,
    /// Replaces or deletes the copies in KV that must no longer be served, and makes sure that it took.
    Withdraw,
    /// Tells the catalog which copies those are.
    Report,
    /// Brings the day bitmaps up to date with the journal.
    Fold,
    /// Deletes expired timeline days.
    Expire,
    /// Brings leaderboards and badges up to date with a change of a program's zone or dates.
    Refresh,
    /// Moves what format 1 stored.
    Upgrade,
}

impl Job {
    pub const ALL: [Self; 8] = [
        Self::Publish,
        Self::Sweep,
        Self::Withdraw,
        Self::Report,
        Self::Fold,
        Self::Expire,
        Self::Refresh,
        Self::Upgrade,
    ];
    pub(crate) const ON_KV: [Self; 3] = [Self::Publish, Self::Sweep, Self::Withdraw];

    /// In the table `jobs`, in health and in logs.
    pub fn name(self) -> &'static str {
        match self {
            Self::Publish => "publish",
            Self::Sweep => "sweep",
            Self::Withdraw => "withdraw",
            Self::Report => "report",
            Self::Fold => "fold",
            Self::Expire => "expire",
            Self::Refresh => "refresh",
            Self::Upgrade => "upgrade",
        }
    }

    /// When it next has work, by what is stored.
    fn next_work(self, tx: &Transaction) -> Result<Option<Instant>> {
        let now_if = |has_work: bool| has_work.then_some(tx.now.instant);
        Ok(match self {
            Self::Publish => now_if(tx.position(self).is_some_and(|position| position < tx.memory.last_row)),
            Self::Sweep => publish::next_sweep(tx),
            Self::Withdraw => withdraw::next_work(tx)?,
            Self::Report | Self::Fold => tx.memory.jobs[self].stored.starts_at.map(|_| tx.now.instant),
            Self::Expire => tx.next_expiry()?,
            Self::Refresh => now_if(tx.programs().any(|program| program.refresh_from.is_some())),
            Self::Upgrade => now_if(tx.is_upgrading()),
        })
    }

    /// Takes a step, or plans one that needs the network.
    fn step(self, tx: &mut Transaction) -> Result<Option<Step>> {
        match self {
            Self::Publish | Self::Sweep => return publish::plan(tx, self),
            Self::Withdraw => return withdraw::plan(tx).map(Some),
            Self::Report => return withdraw::plan_report(tx).map(Some),
            Self::Fold => fold::step(tx)?,
            Self::Expire => tx.delete_expired_days()?,
            Self::Refresh => refresh::step(tx, None)?,
            Self::Upgrade => upgrade::step(tx)?,
        }
        Ok(None)
    }
}

/// What a job needs of the network.
#[derive(Clone, Debug)]
pub enum Errand {
    /// Put [`Shard::copy_for`](crate::Shard::copy_for) the key in KV or, if there is none, delete the key.
    Write(Key),
    /// Get the key's value from KV.
    Read(Key),
    /// Give it to the catalog, which keeps the shard's report with the highest number.
    Report(i64, Report),
}

/// What an errand read, if anything, or why it failed.
pub type Outcome = std::result::Result<Option<String>, String>;

fn all_failed(outcomes: &[Outcome]) -> bool {
    !outcomes.is_empty() && outcomes.iter().all(Outcome::is_err)
}

/// A step that waits for its errands.
pub struct Step {
    pub job: Job,
    pub errands: Vec<Errand>,
    plan: Plan,
    /// When the oldest of them fell due, if that was before now. A failure counts from then.
    due_since: Option<Instant>,
}

/// What it takes to record a step's outcomes.
enum Plan {
    Publish(publish::Batch),
    /// The revision of each errand's ending.
    Withdraw(Vec<i64>),
    /// The report's number.
    Report(i64),
}

/// Background work that an answer depends on.
#[derive(Clone, Debug)]
pub enum Backlog {
    Fold,
    Refresh(Name),
    UpgradeOfMembers,
    UpgradeOfLedger(MemberId),
}

impl Backlog {
    /// Takes one step.
    pub(crate) fn reduce(self, tx: &mut Transaction) -> Result<()> {
        match self {
            Self::Fold => fold::step(tx),
            Self::Refresh(program) => refresh::step(tx, Some(&program)),
            Self::UpgradeOfMembers => upgrade::step(tx),
            Self::UpgradeOfLedger(member) => upgrade::move_older_entries(tx, member).map(drop),
        }
    }
}
