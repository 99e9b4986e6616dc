//! A member's days: load, apply one rule of the core, save.

use daybit_api::check_ins::{CheckInReply, MonthView, Summary};
use daybit_api::days::Progress;
use daybit_api::users::Settings;
use daybit_api::{Code, Reference};
use daybit_core::member::{Activity, Outcome, Repair, Terms};
use daybit_core::{Date, EntryKind, Instant, Refusal};
use serde::{Deserialize, Serialize};

use super::{Call, Transaction};
use crate::published::Badge;
use crate::store::{StoredMember, User};
use crate::subject::Intent;
use crate::{Error, Participant, Result, Subject};

impl Transaction<'_> {
    /// Runs `act` on a member, and saves what it and the passing of time changed.
    pub(super) fn with_member<T>(
        &mut self,
        who: &Participant,
        intent: Intent,
        act: impl FnOnce(&mut Self, &mut User, &mut StoredMember) -> Result<T>,
    ) -> Result<(T, User, StoredMember)> {
        let mut user = self.user(&who.subject)?;
        let mut stored = self.member_for(&who.subject, &user, &self.program_for(who, intent)?)?;
        let output = act(self, &mut user, &mut stored)?;
        self.save_member(&mut user, &mut stored)?;
        Ok((output, user, stored))
    }

    /// Saves what the passing of time changed.
    pub(super) fn read_member(&mut self, who: &Participant) -> Result<(User, StoredMember)> {
        self.with_member(who, Intent::Read, |_, _, _| Ok(())).map(|((), user, stored)| (user, stored))
    }

    pub(super) fn summarize(&self, user: User, stored: &StoredMember) -> Result<Summary> {
        let (member, rules) = (&stored.member, &stored.program.rules);
        let (history, today, calendar) = (member.history(), member.today(), rules.calendar());
        let progress = |goal| self.amount_on(stored, today).map(|amount| Progress { amount, goal });
        let has_cycle = rules.rewards.as_ref().is_some_and(|rewards| rewards.daily.len() > 1);
        Ok(Summary {
            program: stored.program.name.clone(),
            revision: stored.revision,
            history_revision: stored.history_revision(),
            now: self.now.instant,
            today,
            open: rules.check_open_on(today).is_ok(),
            time_zone: member.clock().time_zone.clone(),
            day_ends_at: member.day_ends_at(self.now.zone_offset),
            checked_in_today: history.is_done(today),
            due_today: member.is_due_today(&calendar),
            week: member.week_progress(&calendar),
            progress: rules.goal.as_ref().map(|goal| progress(goal.amount)).transpose()?,
            pause: member.pause_on(&calendar, today),
            pause_days_left: member.pause_days_left(rules),
            streak: member.streak(&calendar),
            streak_ends_at: member.streak_ends_at(&calendar, self.now.zone_offset),
            total_days: history.total(),
            first_day: history.first_done(),
            month: MonthView::of(history, today.month()),
            points: member.points(),
            items: (!rules.items.is_empty() || !member.items().is_empty()).then(|| member.items().clone()),
            cycle_day: has_cycle.then(|| member.cycle_day(rules)).flatten(),
            boosts: rules.boosts_on(today, &user.settings.tags).cloned().collect(),
            freezes: member.freezes(),
            make_ups_left: member.make_ups_left(rules),
            next_reward: member.next_reward(rules, &user.settings.tags),
            rescue: member.rescue(rules),
            badge: stored.badge.as_deref().map(Badge::path),
            user: user.id,
        })
    }

    /// Loads a member who is about to do a day. A user without a zone adopts this one.
    fn arrive(&mut self, who: &Participant, time_zone: Option<String>) -> Result<(User, StoredMember)> {
        let mut user = self.user(&who.subject)?;
        let program = self.program_for(who, Intent::Write)?;
        if user.settings.time_zone.is_none() && time_zone.is_some() {
            let settings = Settings { time_zone, ..user.settings.clone() };
            self.change_settings(&who.subject, &mut user, settings)?;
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
pub struct ReadSummary(pub Participant);

impl Call for ReadSummary {
    type Output = Summary;

    fn run(self, tx: &mut Transaction) -> Result<Summary> {
        let (user, stored) = tx.read_member(&self.0)?;
        tx.summarize(user, &stored)
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct CheckIn {
    pub who: Participant,
    pub date: Option<Date>,
    pub time_zone: Option<String>,
    pub pay: bool,
}

impl CheckIn {
    pub(super) fn apply(self, tx: &mut Transaction) -> Result<(Outcome, User, StoredMember)> {
        let (mut user, mut stored) = tx.arrive(&self.who, self.time_zone)?;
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

#[derive(Clone, Serialize, Deserialize)]
pub struct AddActivity {
    /// What a check-in would have.
    pub check_in: CheckIn,
    pub id: Reference,
    pub amount: u32,
    pub at: Option<Instant>,
}

impl AddActivity {
    pub(super) fn apply(self, tx: &mut Transaction) -> Result<(Outcome, User, StoredMember)> {
        let Self { check_in: CheckIn { who, date, time_zone, pay }, id, amount, at } = self;
        let (mut user, mut stored) = tx.arrive(&who, time_zone)?;
        if let Some(entry) = tx.entry_for(&stored, &id, &[EntryKind::Activity])? {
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

/// The changes that are answered with a summary.
#[derive(Serialize, Deserialize)]
pub enum Action {
    Repair(Date, Repair, Option<String>),
    Undo(Date),
    BuyFreeze(Reference),
}

#[derive(Serialize, Deserialize)]
pub struct Change {
    pub who: Participant,
    pub action: Action,
}

impl Call for Change {
    type Output = Summary;

    fn run(self, tx: &mut Transaction) -> Result<Summary> {
        let intent = if matches!(self.action, Action::Undo(_)) { Intent::WriteByRule } else { Intent::Write };
        let ((), user, stored) = tx.with_member(&self.who, intent, |tx, user, stored| {
            let at = tx.now.instant;
            match self.action {
                Action::Repair(date, repair, note) => {
                    stored.member.repair(&stored.program.rules.calendar(), date, repair, note, at)?
                }
                Action::Undo(date) => undo(tx, &self.who.subject, user, stored, date)?,
                Action::BuyFreeze(id) => {
                    if tx.entry_for(stored, &id, &[EntryKind::FreezeBought])?.is_none() {
                        stored.member.buy_freeze(&stored.program.rules, id.as_str(), at)?;
                    }
                }
            }
            Ok(())
        })?;
        tx.summarize(user, &stored)
    }
}

/// The day's activities go too, or the next would check it in again.
fn undo(
    tx: &mut Transaction,
    by: &Subject,
    user: &mut User,
    stored: &mut StoredMember,
    date: Date,
) -> Result<()> {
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
}
