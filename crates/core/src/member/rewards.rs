//! What a newly done day pays.

use serde::{Deserialize, Serialize};

use super::Member;
use crate::rules::{FreezeRules, MAX_MAKE_UP_DAYS, Rewards, Thresholds};
use crate::{Date, DateRange, DayStatus, Entry, EntryKind, History, Instant, Rules, Streak, Weekday};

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

    pub(super) fn value(
        self,
        history: &History,
        longest_streak: u32,
        date: Date,
        week_starts_on: Weekday,
    ) -> u32 {
        match self {
            Self::Streak => longest_streak,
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

/// The streak that a newly done day is in, and the streaks that it was made from.
struct Join {
    length: u32,
    parts: Vec<u32>,
}

impl Join {
    fn at(date: Date, before: &[Streak], after: &History) -> Option<Self> {
        let joined = after.streaks_since(date).find(|streak| streak.contains(date))?;
        let parts = before.iter().filter(|part| joined.contains(part.start)).map(|part| part.length);
        Some(Self { length: joined.length, parts: parts.collect() })
    }

    /// How much more the joined streak is worth than its parts were.
    fn gain(&self, worth: impl Fn(u32) -> i64) -> i64 {
        worth(self.length) - self.parts.iter().map(|&part| worth(part)).sum::<i64>()
    }
}

impl Member {
    /// Marks a day as done, and returns the rewards that this paid.
    pub(super) fn complete(
        &mut self,
        rules: &Rules,
        date: Date,
        status: DayStatus,
        at: Instant,
    ) -> Vec<Entry> {
        let measure = |history: &History, longest| {
            Figure::ALL.map(|figure| figure.value(history, longest, date, rules.week_starts_on))
        };
        let (longest, nearby) =
            (self.months.longest_streak(), Vec::from_iter(self.months.streaks_since(date)));
        let figures_before = measure(&self.months, longest);
        self.months.set(date, status);
        let join = Join::at(date, &nearby, &self.months);
        let figures_after =
            measure(&self.months, join.as_ref().map_or(longest, |join| join.length.max(longest)));
        let first_time = join.filter(|_| !self.undone.contains(&date));

        let mut paid = Vec::new();
        if let Some(rewards) = &rules.rewards {
            let daily = first_time.as_ref().map_or(0, |join| join.gain(|length| rewards.cycle_total(length)));
            if daily > 0 {
                paid.push(self.record(at, date, EntryKind::Daily, daily).clone());
            }
            let mut due = if status == DayStatus::CheckedIn {
                self.owed(rewards, rules.week_starts_on)
            } else {
                Vec::new()
            };
            for ((figure, before), after) in Figure::ALL.into_iter().zip(figures_before).zip(figures_after) {
                let crossed =
                    figure.thresholds(rewards).iter().filter(|&(&days, _)| before < days && days <= after);
                due.extend(crossed.map(|(&days, &points)| (Paid { figure, days, date }, points)));
            }
            due.sort_by_key(|(threshold, _)| (threshold.figure, threshold.days));
            for (threshold @ Paid { figure, days, date }, points) in due {
                if !self.has_paid(figure, days, date, rules.week_starts_on) {
                    paid.push(self.pay(threshold, points, at));
                }
            }
        }
        if status == DayStatus::CheckedIn {
            self.unpaid_rises.clear();
        }
        if let (Some(freezes), Some(join)) = (rules.freezes, first_time) {
            self.earn_freeze(freezes, &join, date, at);
        }
        paid
    }

    pub(super) fn has_paid(&self, figure: Figure, days: u32, date: Date, week_starts_on: Weekday) -> bool {
        let period = figure.period(date, week_starts_on);
        self.paid.iter().any(|paid| {
            (paid.figure, paid.days) == (figure, days)
                && period.is_none_or(|period| period.contains(paid.date))
        })
    }

    fn pay(&mut self, paid: Paid, points: i64, at: Instant) -> Entry {
        // No make-up reaches a week or month this old, so it cannot pay again.
        let out_of_reach = self.today - (MAX_MAKE_UP_DAYS as i32 + 40);
        self.paid
            .retain(|old| matches!(old.figure, Figure::Streak | Figure::Total) || old.date > out_of_reach);
        self.paid.push(paid);
        let entry = self.record(at, paid.date, paid.figure.entry_kind(), points);
        entry.days = Some(paid.days);
        entry.clone()
    }

    fn earn_freeze(&mut self, rules: FreezeRules, join: &Join, date: Date, at: Instant) {
        let multiples =
            |length: u32| rules.earn_every.and_then(|every| length.checked_div(every)).unwrap_or(0);
        if join.gain(|length| multiples(length).into()) <= 0 {
            return;
        }
        let has_room = self.freezes < rules.max_held;
        self.freezes += u32::from(has_room);
        self.record(at, date, if has_room { EntryKind::FreezeEarned } else { EntryKind::FreezeLost }, 0);
    }
}
