//! All that a shard can be asked. A call is a value that runs inside one transaction.

pub mod backup;
pub mod check_ins;
pub mod ledger;
pub mod maintenance;
pub mod restore;
pub mod stats;
pub mod timelines;
pub mod users;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::store::Transaction;
use crate::error::Result;
use crate::platform::object::unknown_operation;

pub trait Call: Named + Serialize + DeserializeOwned {
    type Output: Serialize + DeserializeOwned;

    fn run(self, tx: &mut Transaction) -> Result<Self::Output>;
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

        pub(super) fn dispatch(tx: &mut Transaction, operation: &str, input: &str) -> Result<String> {
            match operation {
                $($(stringify!($call) => run::<$module::$call>(tx, input),)+)+
                _ => Err(unknown_operation(operation)),
            }
        }
    };
}

calls! {
    users: SignUp, SignIn, Admit, Revoke, ReplaceRecoveryKey, ChangeSettings, Delete, ReadListing;
    check_ins: CheckIn, MakeUp, Change, ReadHistory, ReadBadge, Import;
    ledger: ReadLedger, Adjust;
    stats: CountDays, CountActive, CountRetained, FindSegment, FindLeaders;
    timelines: MarkSpan, ReadDays, Combine, CountOn;
    backup: ReadPage, Export;
    restore: FindExisting, Restore;
    maintenance: Define, ReadKvLag;
}

fn run<C: Call>(tx: &mut Transaction, input: &str) -> Result<String> {
    Ok(serde_json::to_string(&serde_json::from_str::<C>(input)?.run(tx)?)?)
}
