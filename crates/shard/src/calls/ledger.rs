//! Reading the ledger, and granting or spending by id.

use daybit_api::check_ins::{Adjustment, AdjustmentReply};
use daybit_api::{Code, Reference};
use daybit_core::{Entry, EntryKind};
use serde::{Deserialize, Serialize};

use super::{Call, Transaction};
use crate::Participant;
pub use crate::store::{LedgerPosition, LedgerRange};
use crate::subject::Intent;
use crate::{Error, Result};

#[derive(Serialize, Deserialize)]
pub struct ReadLedger {
    pub who: Participant,
    pub range: LedgerRange,
}

impl Call for ReadLedger {
    type Output = (Vec<Entry>, Option<LedgerPosition>);

    fn run(self, tx: &mut Transaction) -> Result<Self::Output> {
        let (_, stored) = tx.read_member(&self.who)?;
        tx.ledger_page(&stored, self.range)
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
        let (entry, _, stored) = tx.with_member(&who, Intent::Write, |tx, _, stored| {
            match tx.entry_for(stored, &id, &[EntryKind::Grant, EntryKind::Spend])? {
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
