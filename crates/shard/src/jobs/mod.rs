//! Background work. Each job has its own position, next time and count of failures, and works in bounded steps.
//!
//! The host keeps one alarm set for [`Shard::next_alarm`]. When it rings, the host [starts](Shard::start) each of
//! the [due jobs](Shard::due_jobs), runs the errands that they hand back, and [reports](Shard::finish) on those.
//! Any step may be taken early, late or twice.

mod clock;
mod fold;
mod publish;
mod purge;
mod push;
mod refresh;
mod schedule;
mod state;
mod webhook;
mod withdraw;

use std::rc::Rc;

use daybit_api::Name;
use daybit_api::limits::MAX_WEBHOOKS;
use daybit_core::Instant;

pub use push::Push;
pub(crate) use state::Jobs;
pub use webhook::Letter;

use crate::published::Key;
use crate::report::Report;
pub use crate::store::Webhook;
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
    /// Brings leaderboards and badges up to date with a change of a program's calendar.
    Refresh,
    /// Moves what format 1 stored.
    Upgrade,
    /// Ends the days of members who are away, and reminds those who are due.
    Clock,
    /// Sends reminders to browsers.
    Push,
    /// Deletes what deleted programs and timelines have left in the tables and in KV.
    Purge,
    /// Sends events to the webhook in this slot.
    Webhook(u8),
}

impl Job {
    const FIXED: [Self; 11] = [
        Self::Publish,
        Self::Sweep,
        Self::Withdraw,
        Self::Report,
        Self::Fold,
        Self::Expire,
        Self::Refresh,
        Self::Upgrade,
        Self::Clock,
        Self::Push,
        Self::Purge,
    ];
    const COUNT: usize = Self::FIXED.len() + MAX_WEBHOOKS;
    pub(crate) const ON_KV: [Self; 3] = [Self::Publish, Self::Sweep, Self::Withdraw];

    fn all() -> impl Iterator<Item = Self> {
        Self::FIXED.into_iter().chain((0..MAX_WEBHOOKS as u8).map(Self::Webhook))
    }

    /// Its place among [`Job::all`].
    fn index(self) -> usize {
        match self {
            Self::Webhook(slot) => Self::FIXED.len() + usize::from(slot),
            fixed => Self::FIXED.iter().position(|&job| job == fixed).unwrap_or_default(),
        }
    }

    /// Whether its errands go to servers that are not the deployment's, which may be slow or gone.
    pub fn goes_outside(self) -> bool {
        matches!(self, Self::Push | Self::Webhook(_))
    }

    /// In the table `jobs`, in health and in logs.
    pub fn name(self) -> String {
        let name = match self {
            Self::Publish => "publish",
            Self::Sweep => "sweep",
            Self::Withdraw => "withdraw",
            Self::Report => "report",
            Self::Fold => "fold",
            Self::Expire => "expire",
            Self::Refresh => "refresh",
            Self::Upgrade => "upgrade",
            Self::Clock => "clock",
            Self::Push => "push",
            Self::Purge => "purge",
            Self::Webhook(slot) => return format!("webhook-{slot}"),
        };
        name.to_owned()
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
            Self::Clock => now_if(tx.is_clock_due()),
            Self::Push => push::next_work(tx)?,
            Self::Purge => now_if(purge::has_work(tx)?),
            Self::Webhook(slot) => webhook::next_work(tx, slot)?,
        })
    }

    /// Takes a step, or plans one that needs the network. One that goes outside makes at most this many requests.
    fn step(self, tx: &mut Transaction, requests: usize) -> Result<Option<Step>> {
        match self {
            Self::Publish | Self::Sweep => return publish::plan(tx, self),
            Self::Withdraw => return withdraw::plan(tx).map(Some),
            Self::Report => return withdraw::plan_report(tx).map(Some),
            Self::Push => return push::plan(tx, requests),
            Self::Webhook(slot) => return webhook::plan(tx, slot, requests),
            Self::Purge => return purge::plan(tx),
            Self::Clock => clock::step(tx)?,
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
    /// Send one user's events to a webhook, each only after the one before was taken.
    Deliver(Rc<Webhook>, Vec<Letter>),
    Push(Push),
}

/// What an errand read, if anything, or why it failed.
pub type Outcome = std::result::Result<Option<String>, Failure>;

#[derive(Clone, Debug, Default)]
pub struct Failure {
    /// `None` if the step's time ran out before the next request was begun.
    pub cause: Option<String>,
    /// How many of a delivery's events had been taken by then.
    pub delivered: usize,
    /// Whether the push service said that the subscription has ended.
    pub is_gone: bool,
}

impl From<String> for Failure {
    fn from(cause: String) -> Self {
        Self { cause: Some(cause), ..Self::default() }
    }
}

fn all_failed(outcomes: &[Outcome]) -> bool {
    !outcomes.is_empty() && outcomes.iter().all(|it| it.as_ref().is_err_and(|failure| failure.delivered == 0))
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
    Webhook(webhook::Batch),
    /// The row of each errand.
    Push(Vec<i64>),
    /// The member whom each errand is for.
    Purge(Vec<MemberId>),
}

/// Background work that an answer depends on.
#[derive(Clone, Debug)]
pub enum Backlog {
    Fold,
    Refresh(Name),
    EndedDays(Name),
    UpgradeOfMembers,
    UpgradeOfLedger(MemberId),
}

impl Backlog {
    /// Takes one step.
    pub(crate) fn reduce(self, tx: &mut Transaction) -> Result<()> {
        match self {
            Self::Fold => fold::step(tx),
            Self::Refresh(program) => refresh::step(tx, Some(&program)),
            Self::EndedDays(program) => tx.decide_ended_days(&*tx.program(&program)?),
            Self::UpgradeOfMembers => upgrade::step(tx),
            Self::UpgradeOfLedger(member) => upgrade::move_older_entries(tx, member).map(drop),
        }
    }
}
