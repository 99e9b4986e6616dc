//! Reading the ledger, and what is done once for each of the caller's ids: a grant, a spend or a purchase.

use daybit_api::check_ins::{Adjustment, AdjustmentReply, Summary};
use daybit_api::{Code, Reference};
use daybit_core::{Entry, EntryKind, Prize};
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
        let (mut entries, next) = tx.ledger_page(&stored, self.range)?;
        self.who.subject.censor(&mut entries);
        Ok((entries, next))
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
        let Self { who, id, adjustment: Adjustment { points, items, freezes, note } } = self;
        let (mut change, freezes) = (Prize::from(points.unwrap_or(0)), freezes.unwrap_or(0));
        change.items.add(&items, 1);
        let (entry, _, stored) = tx.with_member(&who, Intent::Write, |tx, _, stored| {
            let rules = &stored.program.rules;
            let Some(entry) = tx.entry_for(stored, &id, &[EntryKind::Grant, EntryKind::Spend])? else {
                // An item that the program no longer has can still be spent.
                let mut unheld =
                    items.iter().filter(|&(item, count)| count > 0 || stored.member.items().count(item) == 0);
                unheld.try_for_each(|(item, _)| rules.check_declares(item))?;
                return Ok(stored.member.adjust(
                    rules,
                    change,
                    freezes,
                    id.as_str(),
                    note,
                    tx.now.instant,
                )?);
            };
            let sent_before = (entry.points, &entry.items, entry.freezes.unwrap_or(0), &entry.note);
            if sent_before != (change.points, &change.items, freezes, &note) {
                let detail = format!("That id was used with another body, for {} points.", entry.points);
                return Err(Error::new(Code::IdReused, detail));
            }
            Ok(entry)
        })?;
        let member = &stored.member;
        Ok(AdjustmentReply {
            points: member.points(),
            items: (!entry.items.is_empty()).then(|| member.items().clone()),
            freezes: entry.freezes.map(|_| member.freezes()),
            entry,
        })
    }
}

#[derive(Serialize, Deserialize)]
pub struct BuyFreeze {
    pub who: Participant,
    pub id: Reference,
}

impl Call for BuyFreeze {
    type Output = Summary;

    fn run(self, tx: &mut Transaction) -> Result<Summary> {
        let ((), user, stored) = tx.with_member(&self.who, Intent::Write, |tx, _, stored| {
            if tx.entry_for(stored, &self.id, &[EntryKind::FreezeBought])?.is_none() {
                stored.member.buy_freeze(&stored.program.rules, self.id.as_str(), tx.now.instant)?;
            }
            Ok(())
        })?;
        tx.summarize(user, &stored)
    }
}
