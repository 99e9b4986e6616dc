//! Reading the ledger, and granting or spending by id.

use daybit_api::check_ins::{Adjustment, AdjustmentReply};
use daybit_api::{Code, Reference};
use daybit_core::{Entry, EntryKind};
use serde::{Deserialize, Serialize};

use super::{Call, Transaction};
use crate::auth::Participant;
use crate::error::{Error, Result};
pub use crate::shard::store::LedgerRange;

#[derive(Serialize, Deserialize)]
pub struct ReadLedger {
    pub who: Participant,
    pub range: LedgerRange,
}

impl Call for ReadLedger {
    type Output = (Vec<Entry>, Option<i64>);

    fn run(self, tx: &mut Transaction) -> Result<Self::Output> {
        let ((), user, stored) = tx.with_member(&self.who, |_, _, _| Ok(()))?;
        tx.ledger_page(&user, &stored, self.range)
    }
}

#[derive(Serialize, Deserialize)]
pub struct Adjust {
    pub who: Participant,
    pub id: Reference,
    pub adjustment: Adjustment,
}

impl Call for Adjust {
    type Output = AdjustmentReply;

    fn run(self, tx: &mut Transaction) -> Result<AdjustmentReply> {
        let Self { who, id, adjustment: Adjustment { points, note } } = self;
        let (entry, _, stored) = tx.with_member(&who, |tx, user, stored| {
            match tx.entry_for(user, stored, &id, &[EntryKind::Grant, EntryKind::Spend])? {
                None => Ok(stored.member.adjust_points(points, id.as_str(), note, tx.now.instant)?),
                Some(entry) if (entry.points, &entry.note) == (points, &note) => Ok(entry),
                Some(entry) => {
                    let detail = format!("That id was used with another body, for {} points.", entry.points);
                    Err(Error::new(Code::IdReused, detail))
                }
            }
        })?;
        Ok(AdjustmentReply { entry, points: stored.member.points() })
    }
}
