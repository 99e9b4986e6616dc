//! What a newly done day pays.

use serde::{Deserialize, Serialize};

use super::{Member, Terms};
use crate::rules::{CycleBy, MAX_MAKE_UP_DAYS, Rewards, Thresholds};
use crate::{Date, DateRange, DayStatus, Entry, EntryKind, History, Instant, Prize, Rules, Streak, Weekday};

/// A number that thresholds are set on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Figure {
    Streak,
    WeekTotal,
    MonthTotal,
    Total,
}

impl Figure {
    /// In the order in which they are paid.
    pub const ALL: [Self; 4] = [Self::Streak, Self::WeekTotal, Self::MonthTotal, Self::Total];

    pub fn thresholds(self, rewards: &Rewards) -> &Thresholds {
        match self {
            Self::Streak => &rewards.streak,
            Self::WeekTotal => &rewards.week_total,
            Self::MonthTotal => &rewards.month_total,
            Self::Total => &rewards.total,
        }
    }

    pub fn entry_kind(self) -> EntryKind {
        match self {
            Self::Streak => EntryKind::Streak,
            Self::WeekTotal => EntryKind::WeekTotal,
            Self::MonthTotal => EntryKind::MonthTotal,
            Self::Total => EntryKind::Total,
        }
    }

    /// The week or month within which a threshold pays once. `None` means once ever.
    pub(super) fn period(self, date: Date, week_starts_on: Weekday) -> Option<DateRange> {
        match self {
            Self::WeekTotal => Some(DateRange::week_of(date, week_starts_on)),
            Self::MonthTotal => Some(date.month().range()),
            Self::Streak | Self::Total => None,
        }
    }

    /// `streak` is the length that streak thresholds go by.
    pub(super) fn value(self, history: &History, streak: u32, date: Date, week_starts_on: Weekday) -> u32 {
        match self {
            Self::Streak => streak,
            Self::WeekTotal => history.week(date.week_start(week_starts_on)).count(),
            Self::MonthTotal => history.month(date.month()).mask.count(),
            Self::Total => history.total(),
        }
    }
}

/// A threshold that was paid, and the day that reached it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct Paid {
    pub(super) figure: Figure,
    /// The threshold.
    pub(super) days: u32,
    pub(super) date: Date,
}

/// How the streak that holds `date` grew: the length of the longest of its parts `before`, and its length now.
///
/// Filling the gap between streaks of 4 days and 2 gives (4, 7).
pub(super) fn growth(before: &[Streak], after: &History, date: Date) -> (u32, u32) {
    let Some(joined) = after.streak_alive_on(date) else { return (0, 0) };
    let parts = before.iter().filter(|part| joined.contains(part.start));
    (parts.map(|part| part.length).max().unwrap_or(0), joined.length)
}

impl Member {
    /// Marks a day as done, and returns the rewards that this paid.
    pub(super) fn complete(
        &mut self,
        rules: &Rules,
        date: Date,
        status: DayStatus,
        terms: Terms,
        at: Instant,
    ) -> Vec<Entry> {
        if !terms.pay {
            self.undone.insert(date);
        }
        let (no_rewards, calendar) = (Rewards::default(), rules.calendar());
        let rewards = rules.rewards.as_ref().unwrap_or(&no_rewards);
        let figures = |history: &History, streak| {
            Figure::ALL.map(|figure| figure.value(history, streak, date, rules.week_starts_on))
        };
        let (longest, nearby) =
            (self.months.longest_streak(), Vec::from_iter(self.months.streaks_since(date)));
        let mut figures_before = figures(&self.months, longest);
        let places_before = self.places(rules, rewards.cycle_by, date);
        let freezes_before = self.freezes_deserved(rules, date);

        let mut late = None;
        if status == DayStatus::CheckedIn && date < self.today {
            late = Some((self.breaks(&calendar, date), self.fill_late(rules, &calendar, date)));
        } else {
            self.months.set(date, status);
            self.bridge(&calendar, DateRange::new(date, date));
        }

        let (part, joined) = growth(&nearby, &self.months, date);
        let mut figures_after = figures(&self.months, longest.max(joined));
        if rewards.streak_repeats {
            // The first figure is the streak. Where its prizes repeat, this day's streak counts, and not the longest.
            (figures_before[0], figures_after[0]) = (part, joined);
        }
        let is_first_time = !self.undone.contains(&date);
        let daily = is_first_time.then(|| self.pay_cycle(rules, rewards, date, &places_before, terms, at));
        let mut paid = Vec::from_iter(daily.flatten());

        let mut due = Vec::new();
        if status == DayStatus::CheckedIn && terms.pay {
            due = self.owed(rewards, rules.week_starts_on);
            self.unpaid_rises.clear();
        }
        for ((figure, before), after) in Figure::ALL.into_iter().zip(figures_before).zip(figures_after) {
            let crossed =
                figure.thresholds(rewards).iter().filter(|&(&days, _)| before < days && days <= after);
            due.extend(crossed.map(|(&days, prize)| (Paid { figure, days, date }, prize)));
        }
        due.sort_by_key(|(threshold, _)| (threshold.figure, threshold.days));
        for (threshold, prize) in due {
            if !self.has_paid(rewards, threshold, rules.week_starts_on) {
                self.note_paid(threshold);
                paid.extend(terms.pay.then(|| self.pay(threshold, prize, at)));
            }
        }

        if let Some((breaks, freeze_changes)) = late {
            self.record_freeze_changes(freeze_changes, date, at);
            self.record_mending(&calendar, date, &breaks, at);
        } else if let Some(freezes) = &rules.freezes
            && is_first_time
            && self.freezes_deserved(rules, date) > freezes_before
        {
            self.earn_freeze(freezes, date, at);
        }
        paid
    }

    /// Whether this threshold was paid within the week, month or streak of its date or, if it pays once, ever.
    pub(super) fn has_paid(&self, rewards: &Rewards, threshold: Paid, week_starts_on: Weekday) -> bool {
        let Paid { figure, days, date } = threshold;
        let period = if figure == Figure::Streak && rewards.streak_repeats {
            let streak = self.months.streak_alive_on(date).map_or((date, date), |it| (it.start, it.end));
            // The day that was paid may since have been undone.
            Some(DateRange::new(streak.0 - 1, streak.1 + 1))
        } else {
            figure.period(date, week_starts_on)
        };
        let is_same = |paid: &Paid| (paid.figure, paid.days) == (figure, days);
        self.paid.iter().any(|paid| is_same(paid) && period.is_none_or(|period| period.contains(paid.date)))
    }

    fn note_paid(&mut self, paid: Paid) {
        // No make-up reaches a week, month or streak this old, so it cannot pay again.
        let out_of_reach = self.today - (MAX_MAKE_UP_DAYS as i32 + 40);
        let is_for_good = |old: &Paid| {
            matches!(old.figure, Figure::Streak | Figure::Total)
                && (old.figure, old.days) != (paid.figure, paid.days)
        };
        self.paid.retain(|old| is_for_good(old) || old.date > out_of_reach);
        self.paid.push(paid);
    }

    fn pay(&mut self, paid: Paid, prize: &Prize, at: Instant) -> Entry {
        let entry = self.record_prize(at, paid.date, paid.figure.entry_kind(), prize.clone());
        entry.days = Some(paid.days);
        entry.clone()
    }

    /// How many freezes the streaks from `since` on have earned, at one for each `earn_every` days of a streak.
    fn freezes_deserved(&self, rules: &Rules, since: Date) -> u32 {
        let Some(every) = rules.freezes.as_ref().and_then(|freezes| freezes.earn_every) else { return 0 };
        self.runs(rules, CycleBy::Streak, since)
            .iter()
            .filter_map(|(_, length)| length.checked_div(every))
            .sum()
    }
}
