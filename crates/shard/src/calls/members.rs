//! What the calls about one member share: load, apply a rule of the core, save, and say where they stand.

use daybit_api::check_ins::{MonthView, Summary};
use daybit_api::days::Progress;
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
