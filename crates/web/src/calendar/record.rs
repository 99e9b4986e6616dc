//! What is known about a user's days, and so how each one looks.

use daybit_api::check_ins::Summary;
use daybit_core::rules::Schedule;
use daybit_core::{Date, DateRange, DayOff, DayStatus, History, Rules, Weekday};
use daybit_view::grid;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    CheckedIn,
    MadeUp,
    /// By a freeze, by travel or by the operator.
    Excused,
    Rest,
    Paused,
    /// Tapped, and not yet confirmed.
    Pending,
    Missed,
    /// Today, until it is done.
    Open,
    Future,
    /// Before the user joined, after the campaign, or off the schedule with no streak alive.
    Outside,
    Unknown,
}

impl Look {
    /// Whether the calendar joins the day to its neighbours, in the band that shows a run of days.
    pub fn continues_run(self) -> bool {
        matches!(
            self,
            Self::CheckedIn | Self::MadeUp | Self::Excused | Self::Rest | Self::Paused | Self::Pending
        )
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
    pub schedule: Option<Schedule>,
    /// The pauses that have days still to come.
    pub pauses: Vec<DateRange>,
    pub pending: Vec<Date>,
    /// The days with a note.
    pub noted: Vec<Date>,
    /// The days that are marked as worth choosing, such as those that can be made up.
    pub offered: Vec<Date>,
}

impl Record {
    /// `history` is taken to be complete. A caller who has only a part of it narrows `known`.
    pub fn new(summary: &Summary, rules: &Rules, history: History) -> Self {
        let today = summary.today;
        Self {
            history,
            today,
            week_starts_on: rules.week_starts_on,
            expected: DateRange::new(summary.first_day.unwrap_or(today), rules.ends_on.unwrap_or(today)),
            known: DateRange::new(Date::from_epoch_days(i32::MIN), today),
            schedule: rules.schedule.clone(),
            pauses: rules
                .paused
                .values()
                .copied()
                .chain(summary.pause)
                .filter(|days| days.to > today)
                .collect(),
            pending: Vec::new(),
            noted: Vec::new(),
            offered: Vec::new(),
        }
    }

    pub fn look(&self, date: Date) -> Look {
        match self.history.status(date) {
            DayStatus::CheckedIn => Look::CheckedIn,
            DayStatus::MadeUp => Look::MadeUp,
            DayStatus::Excused => match self.history.day_off(date) {
                Some(DayOff::Rest) => Look::Rest,
                Some(DayOff::Paused) => Look::Paused,
                None => Look::Excused,
            },
            DayStatus::None if self.pending.contains(&date) => Look::Pending,
            DayStatus::None if date > self.today => {
                if self.pauses.iter().any(|days| days.contains(date)) {
                    Look::Paused
                } else {
                    Look::Future
                }
            }
            DayStatus::None if !self.expected.contains(date) => Look::Outside,
            DayStatus::None if date == self.today => Look::Open,
            DayStatus::None if !self.known.contains(date) => Look::Unknown,
            DayStatus::None if self.schedule.as_ref().is_some_and(|it| !it.includes(date)) => Look::Outside,
            DayStatus::None => Look::Missed,
        }
    }

    /// The looks that the legend explains. Rest days and pauses are among them only for someone who has any.
    pub(super) fn looks(&self) -> Vec<Look> {
        let (mut rests, mut pauses) = (self.schedule.is_some(), !self.pauses.is_empty());
        for (_, masks) in self.history.months() {
            rests |= !masks.rest_mask.is_empty();
            pauses |= !masks.paused_mask.is_empty();
        }
        let mut looks =
            vec![Look::CheckedIn, Look::MadeUp, Look::Excused, Look::Rest, Look::Paused, Look::Missed];
        looks.retain(|&look| (rests || look != Look::Rest) && (pauses || look != Look::Paused));
        looks
    }

    /// `None` while some of the days are not loaded.
    pub fn done_in(&self, range: DateRange) -> Option<u32> {
        let loaded = self.known.from <= range.from.max(self.expected.from);
        loaded.then(|| range.dates().filter(|&date| self.history.is_done(date)).count() as u32)
    }

    /// The days that a calendar can be turned to: from January of the user's first year to the end of this month.
    /// Last month is always among them.
    pub(super) fn reach(&self) -> DateRange {
        let first = self.expected.from.min((self.today.month() - 1).first());
        DateRange::new(grid::year_of(first).from, self.today.month().last())
    }
}
