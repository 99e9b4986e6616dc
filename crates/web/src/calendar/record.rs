//! What is known about a user's days, and so how each one looks.

use daybit_api::check_ins::Summary;
use daybit_core::{Date, DateRange, DayStatus, History, Rules, Weekday};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    CheckedIn,
    MadeUp,
    Excused,
    /// Tapped, and not yet confirmed.
    Pending,
    Missed,
    /// Today, until it is done.
    Open,
    Future,
    /// Before the user joined, or after the campaign.
    Outside,
    Unknown,
}

impl Look {
    /// Whether the day is part of a band.
    pub fn continues_run(self) -> bool {
        matches!(self, Self::CheckedIn | Self::MadeUp | Self::Excused | Self::Pending)
    }
}

#[derive(Clone, PartialEq)]
pub struct Record {
    pub history: History,
    pub today: Date,
    pub week_starts_on: Weekday,
    /// The days on which the user could have come.
    pub expected: DateRange,
    /// The days for which an empty bit in `history` means a miss.
    pub known: DateRange,
    pub pending: Vec<Date>,
    /// The days that invite the user to choose them.
    pub offered: Vec<Date>,
}

impl Record {
    /// With the user's whole history.
    pub fn new(summary: &Summary, rules: &Rules, history: History) -> Self {
        let today = summary.today;
        Self {
            history,
            today,
            week_starts_on: rules.week_starts_on,
            expected: DateRange::new(summary.first_day.unwrap_or(today), rules.ends_on.unwrap_or(today)),
            known: DateRange::new(Date::from_epoch_days(i32::MIN), today),
            pending: Vec::new(),
            offered: Vec::new(),
        }
    }

    pub fn look(&self, date: Date) -> Look {
        match self.history.status(date) {
            DayStatus::CheckedIn => Look::CheckedIn,
            DayStatus::MadeUp => Look::MadeUp,
            DayStatus::Excused => Look::Excused,
            DayStatus::None if self.pending.contains(&date) => Look::Pending,
            DayStatus::None if date > self.today => Look::Future,
            DayStatus::None if !self.expected.contains(date) => Look::Outside,
            DayStatus::None if date == self.today => Look::Open,
            DayStatus::None if self.known.contains(date) => Look::Missed,
            DayStatus::None => Look::Unknown,
        }
    }

    /// `None` while some of the days are not loaded.
    pub fn done_in(&self, range: DateRange) -> Option<u32> {
        let loaded = self.known.from <= range.from.max(self.expected.from);
        loaded.then(|| range.dates().filter(|&date| self.history.is_done(date)).count() as u32)
    }

    /// The days that a calendar can be turned to: whole years, from that of the first day or last month.
    pub(super) fn reach(&self) -> DateRange {
        let first = self.expected.from.min((self.today.month() - 1).first());
        DateRange::new(super::grid::year_of(first).from, self.today.month().last())
    }
}
