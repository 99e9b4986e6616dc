//! The three ways to do a day: a check-in, an activity and a make-up.

use daybit_api::check_ins::CheckInReply;
use daybit_api::users::Settings;
use daybit_api::{Code, Reference};
use daybit_core::member::{Activity, Outcome, Terms};
use daybit_core::{Date, EntryKind, Instant};
use serde::{Deserialize, Serialize};

use super::{Call, Transaction};
use crate::store::{StoredMember, User};
use crate::subject::Intent;
use crate::{Error, Participant, Result};

impl Transaction<'_> {
    /// Loads a member who is about to do a day. A user without a zone adopts this one.
    fn arrive(&mut self, who: &Participant, time_zone: &Option<String>) -> Result<(User, StoredMember)> {
        let mut user = self.user(&who.subject)?;
        let program = self.program_for(who, Intent::Write)?;
        if user.settings.time_zone.is_none() && time_zone.is_some() {
            let settings = Settings { time_zone: time_zone.clone(), ..user.settings.clone() };
            match user.number {
                Some(_) => self.change_settings(&who.subject, &mut user, settings)?,
                // They have no member to tell, and are stored with their first.
                None => user.settings = settings,
            }
        }
        let stored = self.member_for(&who.subject, &user, &program)?;
        Ok((user, stored))
    }

    fn reply(
        &mut self,
        Outcome { date, created, rewards }: Outcome,
        user: User,
        stored: &StoredMember,
    ) -> Result<CheckInReply> {
        Ok(CheckInReply {
            date,
            created,
            rewards,
            entries: self.take_added_entries(stored),
            summary: self.summarize(user, stored)?,
        })
    }
}

#[derive(Serialize, Deserialize)]
pub struct CheckIn {
    pub who: Participant,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub date: Option<Date>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time_zone: Option<String>,
    pub pay: bool,
}

impl CheckIn {
    pub(super) fn apply(&self, tx: &mut Transaction) -> Result<(Outcome, User, StoredMember)> {
        let (mut user, mut stored) = tx.arrive(&self.who, &self.time_zone)?;
        let rules = &stored.program.rules;
        let amount = if rules.goal.is_some() { tx.amount_on(&stored, stored.member.today())? } else { 0 };
        let terms = Terms { amount, pay: self.pay, ..user.terms() };
        let outcome = stored.member.check_in(rules, self.date, terms, tx.now.instant)?;
        tx.save_member(&mut user, &mut stored)?;
        Ok((outcome, user, stored))
    }
}

impl Call for CheckIn {
    type Output = CheckInReply;

    fn run(self, tx: &mut Transaction) -> Result<CheckInReply> {
        self.apply(tx).and_then(|(outcome, user, stored)| tx.reply(outcome, user, &stored))
    }

    fn is_created(reply: &CheckInReply) -> bool {
        reply.created
    }
}

#[derive(Serialize, Deserialize)]
pub struct AddActivity {
    /// What a check-in would have.
    pub check_in: CheckIn,
    pub id: Reference,
    pub amount: u32,
    pub at: Option<Instant>,
}

impl AddActivity {
    pub(super) fn apply(&self, tx: &mut Transaction) -> Result<(Outcome, User, StoredMember)> {
        let Self { check_in: CheckIn { ref who, date, ref time_zone, pay }, ref id, amount, at } = *self;
        let (mut user, mut stored) = tx.arrive(who, time_zone)?;
        if let Some(entry) = tx.entry_for(&stored, id, &[EntryKind::Activity])? {
            if (entry.amount, entry.happened_at) != (Some(amount), at) {
                return Err(Error::new(
                    Code::IdReused,
                    "That id was used for an activity with another `amount` or `at`.",
                ));
            }
            tx.save_member(&mut user, &mut stored)?;
            return Ok((Outcome::repeat(entry.date), user, stored));
        }
        let (rules, activity) = (&stored.program.rules, Activity { id: id.as_str(), amount, at });
        let date = stored.member.day_of(rules, activity, date, tx.now)?;
        let amount = tx.amount_on(&stored, date)?.saturating_add(amount);
        let terms = Terms { amount, pay, ..user.terms() };
        let outcome = stored.member.add_activity(rules, activity, date, terms, tx.now.instant);
        tx.charge_user(&who.subject, &mut user)?;
        tx.save_member(&mut user, &mut stored)?;
        tx.set_amount(&stored, date, Some(amount))?;
        Ok((outcome, user, stored))
    }
}

impl Call for AddActivity {
    type Output = CheckInReply;

    fn run(self, tx: &mut Transaction) -> Result<CheckInReply> {
        self.apply(tx).and_then(|(outcome, user, stored)| tx.reply(outcome, user, &stored))
    }

    fn is_created(reply: &CheckInReply) -> bool {
        reply.created
    }
}

#[derive(Serialize, Deserialize)]
pub struct MakeUp {
    pub who: Participant,
    pub date: Date,
}

impl Call for MakeUp {
    type Output = CheckInReply;

    fn run(self, tx: &mut Transaction) -> Result<CheckInReply> {
        let (outcome, user, stored) = tx.with_member(&self.who, Intent::Write, |tx, user, stored| {
            Ok(stored.member.make_up(&stored.program.rules, self.date, user.terms(), tx.now.instant)?)
        })?;
        tx.reply(outcome, user, &stored)
    }

    fn is_created(reply: &CheckInReply) -> bool {
        reply.created
    }
}
