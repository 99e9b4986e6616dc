//! A member's days: load, apply one rule of the core, save.

use daybit_api::Reference;
use daybit_api::check_ins::{CheckInReply, MonthView, Summary};
use daybit_api::users::Settings;
use daybit_core::member::{Outcome, Repair};
use daybit_core::{Date, EntryKind};
use serde::{Deserialize, Serialize};

use super::{Call, Transaction};
use crate::published::Badge;
use crate::store::{StoredMember, User};
use crate::subject::Intent;
use crate::{Participant, Result};

impl Transaction<'_> {
    /// Runs `act` on a member, and saves what it and the passing of time changed.
    pub(super) fn with_member<T>(
        &mut self,
        who: &Participant,
        intent: Intent,
        act: impl FnOnce(&mut Self, &mut User, &mut StoredMember) -> Result<T>,
    ) -> Result<(T, User, StoredMember)> {
        let mut user = self.user(&who.subject)?;
        let mut stored = self.member(&user, &self.program_for(who, intent)?)?;
        let output = act(self, &mut user, &mut stored)?;
        self.save_member(&mut user, &mut stored)?;
        Ok((output, user, stored))
    }

    /// Saves what the passing of time changed.
    pub(super) fn read_member(&mut self, who: &Participant) -> Result<(User, StoredMember)> {
        self.with_member(who, Intent::Read, |_, _, _| Ok(())).map(|((), user, stored)| (user, stored))
    }

    pub(super) fn summarize(&self, user: User, stored: &StoredMember) -> Summary {
        let (member, rules) = (&stored.member, &stored.program.rules);
        let (history, today, calendar) = (member.history(), member.today(), rules.calendar());
        Summary {
            user: user.id,
            program: stored.program.name.clone(),
            revision: stored.revision,
            history_revision: stored.history_revision(),
            now: self.now.instant,
            today,
            open: rules.check_open_on(today).is_ok(),
            time_zone: member.clock().time_zone.clone(),
            day_ends_at: member.day_ends_at(self.now.zone_offset),
            checked_in_today: history.is_done(today),
            streak: member.streak(&calendar),
            streak_ends_at: member.streak_ends_at(&calendar, self.now.zone_offset),
            total_days: history.total(),
            first_day: history.first_done(),
            month: MonthView::of(history, today.month()),
            points: member.points(),
            freezes: member.freezes(),
            make_ups_left: member.make_ups_left(rules),
            next_reward: member.next_reward(rules),
            rescue: member.rescue(rules),
            badge: stored.badge.as_deref().map(Badge::path),
        }
    }

    fn reply(
        &mut self,
        Outcome { date, created, rewards }: Outcome,
        user: User,
        stored: &StoredMember,
    ) -> CheckInReply {
        CheckInReply {
            date,
            created,
            rewards,
            entries: self.take_added_entries(stored),
            summary: self.summarize(user, stored),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct ReadSummary(pub Participant);

impl Call for ReadSummary {
    type Output = Summary;

    fn run(self, tx: &mut Transaction) -> Result<Summary> {
        let (user, stored) = tx.read_member(&self.0)?;
        Ok(tx.summarize(user, &stored))
    }
}

#[derive(Serialize, Deserialize)]
pub struct CheckIn {
    pub who: Participant,
    pub date: Option<Date>,
    pub time_zone: Option<String>,
}

impl Call for CheckIn {
    type Output = CheckInReply;

    fn run(self, tx: &mut Transaction) -> Result<CheckInReply> {
        let mut user = tx.user(&self.who.subject)?;
        let program = tx.program_for(&self.who, Intent::Write)?;
        if user.settings.time_zone.is_none() {
            let settings = Settings { time_zone: self.time_zone, ..user.settings.clone() };
            tx.change_settings(&self.who.subject, &mut user, settings)?;
        }
        let mut stored = tx.member(&user, &program)?;
        let outcome = stored.member.check_in(&program.rules, self.date, tx.now.instant)?;
        tx.save_member(&mut user, &mut stored)?;
        Ok(tx.reply(outcome, user, &stored))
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
        let (outcome, user, stored) = tx.with_member(&self.who, Intent::Write, |tx, _, stored| {
            Ok(stored.member.make_up(&stored.program.rules, self.date, tx.now.instant)?)
        })?;
        Ok(tx.reply(outcome, user, &stored))
    }

    fn is_created(reply: &CheckInReply) -> bool {
        reply.created
    }
}

/// The changes that are answered with a summary.
#[derive(Serialize, Deserialize)]
pub enum Action {
    Repair(Date, Repair),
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
        let ((), user, stored) = tx.with_member(&self.who, Intent::Write, |tx, _, stored| {
            let at = tx.now.instant;
            match self.action {
                Action::Repair(date, repair) => {
                    stored.member.repair(&stored.program.rules, date, repair, at)?
                }
                Action::Undo(date) => stored.member.undo(date, at),
                Action::BuyFreeze(id) => {
                    if tx.entry_for(stored, &id, &[EntryKind::FreezeBought])?.is_none() {
                        stored.member.buy_freeze(&stored.program.rules, id.as_str(), at)?;
                    }
                }
            }
            Ok(())
        })?;
        Ok(tx.summarize(user, &stored))
    }
}
