//! A member's days: load, apply one rule of the core, save.

use daybit_api::check_ins::{CheckInReply, MonthView, Summary};
use daybit_api::imports::ImportReply;
use daybit_api::users::Settings;
use daybit_api::{Name, Reference, UserId};
use daybit_core::member::{Outcome, Repair};
use daybit_core::{Date, Entry, EntryKind, History, Now, Weekday};
use serde::{Deserialize, Serialize};

use super::{Call, Transaction};
use crate::auth::{Participant, Subject};
use crate::badge::{self, Badge};
use crate::error::Result;
use crate::shard::store::{StoredMember, User};

impl Transaction<'_> {
    /// Runs `act` on a member, and saves what it and the passing of time changed.
    pub(super) fn with_member<T>(
        &mut self,
        who: &Participant,
        act: impl FnOnce(&Self, &User, &mut StoredMember) -> Result<T>,
    ) -> Result<(T, User, StoredMember)> {
        let mut user = self.user(&who.subject)?;
        let mut stored = self.member(&user, &who.program)?;
        let output = act(self, &user, &mut stored)?;
        self.save_member(&mut user, &mut stored)?;
        Ok((output, user, stored))
    }
}

fn summarize(user: User, stored: StoredMember, now: Now) -> Summary {
    let (member, rules) = (&stored.member, &stored.program.rules);
    let (history, today, calendar) = (member.history(), member.today(), rules.calendar());
    Summary {
        user: user.id,
        revision: stored.revision,
        history_revision: stored.revision,
        now: now.instant,
        today,
        time_zone: member.clock().time_zone.clone(),
        day_ends_at: member.day_ends_at(now.zone_offset),
        open: rules.check_open_on(today).is_ok(),
        checked_in_today: history.is_done(today),
        streak: member.streak(&calendar),
        streak_ends_at: member.streak_ends_at(&calendar, now.zone_offset),
        total_days: history.total(),
        first_day: history.first_done(),
        month: MonthView::of(history, today.month()),
        points: member.points(),
        freezes: member.freezes(),
        make_ups_left: member.make_ups_left(rules),
        next_reward: member.next_reward(rules),
        rescue: member.rescue(rules),
        badge: stored.badge.as_deref().map(badge::path),
        program: stored.name,
    }
}

fn reply(Outcome { date, created, rewards }: Outcome, entries: Vec<Entry>, summary: Summary) -> CheckInReply {
    CheckInReply { date, created, rewards, entries, summary }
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
        if user.settings.time_zone.is_none() {
            let settings = Settings { time_zone: self.time_zone, ..user.settings.clone() };
            tx.change_settings(&mut user, settings)?;
        }
        let mut stored = tx.member(&user, &self.who.program)?;
        let outcome = stored.member.check_in(&stored.program.rules, self.date, tx.now.instant)?;
        let entries = stored.member.clone().take_entries();
        tx.save_member(&mut user, &mut stored)?;
        Ok(reply(outcome, entries, summarize(user, stored, tx.now)))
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
        let ((outcome, entries), user, stored) = tx.with_member(&self.who, |tx, _, stored| {
            let outcome = stored.member.make_up(&stored.program.rules, self.date, tx.now.instant)?;
            Ok((outcome, stored.member.clone().take_entries()))
        })?;
        Ok(reply(outcome, entries, summarize(user, stored, tx.now)))
    }
}

/// The actions that are answered with a summary.
#[derive(Serialize, Deserialize)]
pub enum Action {
    Look,
    Repair(Date, Repair),
    Undo(Date),
    BuyFreeze(Reference),
    /// With the secret to use if the badge is off.
    ShowBadge(String),
    HideBadge,
}

#[derive(Serialize, Deserialize)]
pub struct Change {
    pub who: Participant,
    pub action: Action,
}

impl Call for Change {
    type Output = Summary;

    fn run(self, tx: &mut Transaction) -> Result<Summary> {
        let ((), user, stored) = tx.with_member(&self.who, |tx, user, stored| {
            let at = tx.now.instant;
            match self.action {
                Action::Look => {}
                Action::Repair(date, repair) => {
                    stored.member.repair(&stored.program.rules, date, repair, at)?
                }
                Action::Undo(date) => stored.member.undo(date, at),
                Action::BuyFreeze(id) => {
                    if tx.entry_for(user, stored, &id, &[EntryKind::FreezeBought])?.is_none() {
                        stored.member.buy_freeze(&stored.program.rules, id.as_str(), at)?;
                    }
                }
                Action::ShowBadge(secret) => stored.badge = stored.badge.take().or(Some(secret)),
                Action::HideBadge => stored.badge = None,
            }
            Ok(())
        })?;
        Ok(summarize(user, stored, tx.now))
    }
}

#[derive(Serialize, Deserialize)]
pub struct ReadHistory(pub Participant);

#[derive(Serialize, Deserialize)]
pub struct CurrentHistory {
    pub revision: i64,
    pub months: History,
    pub week_starts_on: Weekday,
}

impl Call for ReadHistory {
    type Output = CurrentHistory;

    fn run(self, tx: &mut Transaction) -> Result<CurrentHistory> {
        let (months, _, stored) =
            tx.with_member(&self.0, |_, _, stored| Ok(stored.member.history().clone()))?;
        Ok(CurrentHistory {
            revision: stored.revision,
            months,
            week_starts_on: stored.program.rules.week_starts_on,
        })
    }
}

#[derive(Serialize, Deserialize)]
pub struct ReadBadge {
    pub secret: String,
}

impl Call for ReadBadge {
    type Output = Option<(Badge, History)>;

    fn run(self, tx: &mut Transaction) -> Result<Self::Output> {
        let Some((user, program)) = tx.badge_owner(&self.secret)? else { return Ok(None) };
        let StoredMember { member, program, .. } = tx.member(&user, &program)?;
        Ok(Some((Badge::of(&member, &program.rules.calendar(), &self.secret), member.history().clone())))
    }
}

#[derive(Serialize, Deserialize)]
pub struct Import {
    pub program: Name,
    pub users: Vec<(UserId, History)>,
}

impl Call for Import {
    type Output = ImportReply;

    fn run(self, tx: &mut Transaction) -> Result<ImportReply> {
        let mut total = ImportReply::default();
        for (id, days) in self.users {
            let who = Participant { subject: Subject::trusted(id), program: self.program.clone() };
            let (counts, ..) = tx.with_member(&who, |tx, _, stored| {
                let had_days = stored.member.history().last_marked().is_some();
                let days_added =
                    stored.member.import(&stored.program.rules.calendar(), &days, tx.now.instant);
                Ok(ImportReply {
                    days_added,
                    days_present: days.months().map(|(_, masks)| masks.marked().count()).sum::<u32>()
                        - days_added,
                    users_added: u32::from(!had_days && days_added > 0),
                    users_present: u32::from(had_days),
                })
            })?;
            total += counts;
        }
        Ok(total)
    }
}
