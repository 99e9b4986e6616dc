//! Going through a member's days in order. It is the one place that says whether a day is due.

use serde::{Deserialize, Serialize};

use super::Member;
use crate::rules::Schedule;
use crate::{Calendar, Date, DateRange, DayOff, DayStatus};

/// The schedule that the days before a change of it were decided by.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct PastSchedule {
    /// The first day of the next schedule.
    pub(super) until: Date,
    /// Without one, every day was due.
    pub(super) schedule: Option<Schedule>,
}

/// What a day is to a streak, or will be if it ends as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fate {
    Done,
    Excused,
    Off(DayOff),
    Missed,
    /// Outside the campaign.
    Closed,
}

/// Where a streak stands when a day begins.
#[derive(Clone, Copy)]
pub(super) struct Walk<'a> {
    calendar: &'a Calendar,
    pub(super) date: Date,
    /// The streak's done days so far. 0 is no streak.
    pub(super) length: u32,
    /// Its rest days so far in this week.
    rested: u32,
}

impl<'a> Walk<'a> {
    pub(super) fn from(date: Date, member: &Member, calendar: &'a Calendar) -> Self {
        let months = &member.months;
        let Some(streak) = months.streaks_since(date).find(|streak| streak.contains(date - 1)) else {
            return Self { calendar, date, length: 0, rested: 0 };
        };
        let this_week = DateRange::new(streak.start.max(date.week_start(calendar.week_starts_on)), date - 1);
        Self {
            calendar,
            date,
            length: streak.length - months.count_in(DateRange::new(date, streak.end), |masks| masks.mask),
            rested: months.count_in(this_week, |masks| masks.rest_mask),
        }
    }

    /// Why the day need not be done, whether or not it is.
    pub(super) fn day_off(&self, member: &Member) -> Option<DayOff> {
        if member.pause_on(self.calendar, self.date).is_some() {
            return Some(DayOff::Paused);
        }
        let rested = (self.length > 0).then_some(self.rested);
        member.schedule_on(self.calendar, self.date)?.allows_rest(self.date, rested).then_some(DayOff::Rest)
    }

    pub(super) fn fate(&self, member: &Member) -> Fate {
        match member.months.status(self.date) {
            DayStatus::CheckedIn | DayStatus::MadeUp => Fate::Done,
            DayStatus::Excused => member.months.day_off(self.date).map_or(Fate::Excused, Fate::Off),
            DayStatus::None if !self.calendar.is_open_on(self.date) => Fate::Closed,
            DayStatus::None => self.day_off(member).map_or(Fate::Missed, Fate::Off),
        }
    }

    /// Moves on to the next day, after one with this fate.
    pub(super) fn pass(&mut self, fate: Fate) {
        match fate {
            Fate::Done => self.length += 1,
            Fate::Off(DayOff::Rest) if self.length > 0 => self.rested += 1,
            Fate::Off(_) | Fate::Excused => {}
            Fate::Missed | Fate::Closed => (self.length, self.rested) = (0, 0),
        }
        self.date = self.date + 1;
        if self.date.week_start(self.calendar.week_starts_on) == self.date {
            self.rested = 0;
        }
    }
}

impl Member {
    pub(super) fn schedule_on<'a>(&'a self, calendar: &'a Calendar, date: Date) -> Option<&'a Schedule> {
        let past = self.past_schedules.iter().find(|past| date < past.until);
        past.map_or(&calendar.schedule, |past| &past.schedule).as_ref()
    }

    /// After these past days have changed, excuses the rest days and paused days that a streak now runs into.
    ///
    /// Making up a missed Friday, say, carries the streak over the weekend that was not due.
    pub(super) fn bridge(&mut self, calendar: &Calendar, changed: DateRange) {
        let has_schedule = calendar.schedule.is_some() || !self.past_schedules.is_empty();
        if !has_schedule && calendar.paused.is_empty() && self.pauses.is_empty() {
            return;
        }
        let mut walk = Walk::from(changed.from, self, calendar);
        while walk.date < self.today && (walk.date <= changed.to || walk.length > 0) {
            let fate = walk.fate(self);
            if let (Fate::Off(day_off), 1..) = (fate, walk.length) {
                self.months.set_day_off(walk.date, day_off);
            }
            walk.pass(fate);
        }
    }
}
