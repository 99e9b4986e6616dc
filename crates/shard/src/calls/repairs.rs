//! Corrections to a member's days, which neither pay nor cost anything.

use daybit_api::check_ins::Summary;
use daybit_core::member::Repair;
use daybit_core::{Date, Refusal};
use serde::{Deserialize, Serialize};

use super::{Call, Transaction};
use crate::subject::Intent;
use crate::{Participant, Result};

#[derive(Serialize, Deserialize)]
pub struct RepairDay {
    pub who: Participant,
    pub date: Date,
    pub repair: Repair,
    pub note: Option<String>,
}

impl Call for RepairDay {
    type Output = Summary;

    fn run(self, tx: &mut Transaction) -> Result<Summary> {
        let Self { who, date, repair, note } = self;
        let ((), user, stored) = tx.with_member(&who, Intent::Write, |tx, _, stored| {
            Ok(stored.member.repair(&stored.program.rules.calendar(), date, repair, note, tx.now.instant)?)
        })?;
        tx.summarize(user, &stored)
    }
}

/// The day's activities go too, or the next one would check the day in again.
#[derive(Serialize, Deserialize)]
pub struct UndoDay {
    pub who: Participant,
    pub date: Date,
}

impl Call for UndoDay {
    type Output = Summary;

    fn run(self, tx: &mut Transaction) -> Result<Summary> {
        let (by, date) = (&self.who.subject, self.date);
        let ((), user, stored) = tx.with_member(&self.who, Intent::WriteByRule, |tx, user, stored| {
            let (today, has_amount) = (stored.member.today(), tx.amount_on(stored, date)? > 0);
            if by.is_user() {
                by.check_edits(&stored.program)?;
                if date != today {
                    return Err(Refusal::DayChanged { asked: date, today }.into());
                }
                if !has_amount && !stored.member.history().is_done(date) {
                    return Ok(());
                }
                tx.charge_user(by, user)?;
            }
            stored.member.undo(&stored.program.rules.calendar(), date, tx.now.instant);
            if has_amount { tx.set_amount(stored, date, None) } else { Ok(()) }
        })?;
        tx.summarize(user, &stored)
    }
}
