//! All that a shard can be asked. A call is a value that runs inside one transaction.

pub mod backup;
pub mod badges;
pub mod batches;
pub mod calendar;
pub mod check_ins;
pub mod days;
pub mod events;
pub mod imports;
pub mod ledger;
pub mod maintenance;
pub mod members;
mod output;
pub mod overwrites;
pub mod pauses;
pub mod repairs;
pub mod restore;
pub mod shares;
pub mod stats;
pub mod timelines;
pub mod users;
pub mod webhooks;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use output::{JsonLines, Output};

use crate::store::Transaction;
use crate::{Error, Result};

pub trait Call: Named + Serialize + DeserializeOwned {
    type Output: Output;

    fn run(self, tx: &mut Transaction) -> Result<Self::Output>;

    /// Whether HTTP says 201 for this.
    fn is_created(_: &Self::Output) -> bool {
        false
    }
}

/// A call's output, ready to be sent on as it is.
pub struct Answer {
    pub body: Vec<u8>,
    pub created: bool,
    /// Whether the call ended a copy in KV. An alarm can be a minute late, so the host should take a step of
    /// [`Job::Report`](crate::jobs::Job::Report) before it replies.
    pub needs_report: bool,
}

/// Comes from the table below, so that a call that is missing from it does not compile.
pub trait Named {
    const NAME: &str;
}

macro_rules! calls {
    ($($module:ident: $($call:ident),+;)+) => {
        $($(impl Named for $module::$call {
            const NAME: &str = stringify!($call);
        })+)+

        pub(crate) fn dispatch(tx: &mut Transaction, name: &str, input: &str) -> Result<Answer> {
            match name {
                $($(stringify!($call) => run::<$module::$call>(tx, input),)+)+
                _ => Err(Error::failed(format_args!("this release has no call {name}"))),
            }
        }
    };
}

calls! {
    users: SignUp, SignIn, Admit, Revoke, ReplaceRecoveryKey, ReadSettings, ChangeSettings, Delete, ReadListing,
        Search, Subscribe, Unsubscribe;
    members: ReadSummary;
    check_ins: CheckIn, AddActivity, MakeUp;
    repairs: RepairDay, UndoDay;
    batches: ReadSummaries, CheckInMany;
    days: ReadDay, ReadDetails, WriteNote;
    pauses: ReadPauses, Pause, EndPause;
    events: ReadEvents, FindEnd;
    webhooks: ReadStatus, ReadFailures, SendAgain;
    calendar: ReadHistory;
    badges: ShowBadge, HideBadge, ReadBadge;
    imports: Import;
    ledger: ReadLedger, Adjust, BuyFreeze;
    stats: CountDays, CountActive, CountRetained, ReadDates, CountStandings, SumPayouts, FindSegment, FindLeaders, ReadStanding;
    timelines: MarkSpan, ReadDays, Combine, FindOn;
    backup: ReadPage, Export;
    restore: FindExisting, Restore, Withdraw;
    overwrites: FindUsed, FindLosses;
    maintenance: Define, ReadHealth, Wake;
}

fn run<C: Call>(tx: &mut Transaction, input: &str) -> Result<Answer> {
    let output = serde_json::from_str::<C>(input)?.run(tx)?;
    let needs_report = tx.has_ended_copies;
    Ok(Answer { created: C::is_created(&output), body: output.into_bytes()?, needs_report })
}
