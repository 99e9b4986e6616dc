//! The amounts and notes of a member's days.

use daybit_api::check_ins::DayView;
use daybit_api::days::DayDetail;
use daybit_core::{Date, DateRange, Invalid};
use serde::{Deserialize, Serialize};

use super::{Call, Transaction};
use crate::store::StoredMember;
use crate::subject::Intent;
use crate::{Participant, Result};

fn view(stored: &StoredMember, DayDetail { date, amount, note }: DayDetail) -> DayView {
    DayView { date, status: stored.member.history().status(date), amount, note }
}

#[derive(Serialize, Deserialize)]
pub struct ReadDay {
    pub who: Participant,
    pub date: Date,
}

impl Call for ReadDay {
    type Output = DayView;

    fn run(self, tx: &mut Transaction) -> Result<DayView> {
        let (_, stored) = tx.read_member(&self.who)?;
        Ok(view(&stored, tx.detail_on(&stored, self.date)?))
    }
}

#[derive(Serialize, Deserialize)]
pub struct ReadDetails {
    pub who: Participant,
    pub range: DateRange,
}

impl Call for ReadDetails {
    type Output = Vec<DayDetail>;

    fn run(self, tx: &mut Transaction) -> Result<Vec<DayDetail>> {
        let (_, stored) = tx.read_member(&self.who)?;
        tx.details(&stored, self.range, self.range.day_count())
    }
}

#[derive(Serialize, Deserialize)]
pub struct WriteNote {
    pub who: Participant,
    pub date: Date,
    /// `None` removes it.
    pub note: Option<String>,
}

impl Call for WriteNote {
    type Output = DayView;

    fn run(self, tx: &mut Transaction) -> Result<DayView> {
        let Self { who, date, note } = self;
        let (detail, _, stored) = tx.with_member(&who, Intent::WriteByRule, |tx, user, stored| {
            let (old, today) = (tx.detail_on(stored, date)?, stored.member.today());
            // Users can always take down what they wrote.
            if note.is_some() {
                who.subject.check_edits(&stored.program)?;
                Invalid::unless(
                    date <= today,
                    "date",
                    format_args!("must not be after today, which is {today}"),
                )?;
            }
            if old.note == note {
                return Ok(old);
            }
            if note.is_some() {
                tx.charge_user(&who.subject, user)?;
            }
            tx.store_member_if_new(user, stored)?;
            let detail = DayDetail { note, ..old };
            tx.set_detail(stored, &detail).map(|()| detail)
        })?;
        Ok(view(&stored, detail))
    }
}
