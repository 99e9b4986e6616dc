//! How days end, and what that does to a streak.

use serde::{Deserialize, Serialize};

use super::Member;
use super::walk::{Fate, PastSchedule, Walk};
use crate::time::ZoneOffset;
use crate::{
    Calendar, Date, DateRange, DayClock, DayOff, DayStatus, Entry, EntryKind, Excuse, Instant, Now,
    StreakLengths,
};

/// How this week stands against the schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct WeekProgress {
    /// The done days of this week.
    pub done: u32,
    /// How many the schedule asks for. A pause can make them fewer.
    pub needed: u32,
}

impl Member {
    /// Decides the days that have ended since the last call.
    ///
    /// Entries are dated to the end of their day, so the result is the same however often this runs.
    pub fn settle(&mut self, calendar: &Calendar, now: Now) {
        // No day ends before the clock says so.
        let on_the_clock = self.clock.today(now);
        while self.today < on_the_clock {
            let is_at_stake = self.current_streak(calendar) > 0 && !calendar.has_ended_by(self.today);
            if self.shift.is_none() && !is_at_stake {
                self.mark_pauses(calendar, DateRange::new(self.today, on_the_clock - 1));
                self.today = on_the_clock;
            } else if self.day_ends_at(now.zone_offset) <= now.instant {
                self.end_today(calendar, now.zone_offset);
            } else {
                break;
            }
        }
    }

    /// Applies a change of the program's rules as of `then`, when it was made. `clock` is the member's clock after it.
    pub fn change_calendar(&mut self, before: &Calendar, after: &Calendar, clock: DayClock, then: Now) {
        self.settle(before, then);
        let has_a_past = self.months.last_marked().is_some()
            && self.past_schedules.last().is_none_or(|past| past.until < self.today);
        if before.schedule != after.schedule && has_a_past {
            self.past_schedules.push(PastSchedule { until: self.today, schedule: before.schedule.clone() });
        }
        self.change_clock(after, clock, false, then);
        for &days in after.paused.iter().filter(|days| !before.paused.contains(days)) {
            self.excuse_paused(after, self.since_joining(days), then.instant);
        }
    }

    /// After a campaign, the streak stays as it was when the last day ended.
    pub fn current_streak(&self, calendar: &Calendar) -> u32 {
        self.months.current_streak(calendar.streak_date(self.today))
    }

    pub fn streak(&self, calendar: &Calendar) -> StreakLengths {
        let weeks = calendar.schedule.as_ref().map(|_| self.weeks_kept(calendar));
        StreakLengths { weeks, ..self.months.streak_lengths(calendar.streak_date(self.today)) }
    }

    /// Whether today is neither a rest day, nor paused, nor outside the campaign. Doing it does not change that.
    pub fn is_due_today(&self, calendar: &Calendar) -> bool {
        let is_free = match calendar.schedule {
            Some(_) => Walk::from(self.today, self, calendar).day_off(self).is_some(),
            None => self.pause_on(calendar, self.today).is_some(),
        };
        // Travel or a repair can excuse a day before it has ended.
        calendar.is_open_on(self.today) && !is_free && self.months.status(self.today) != DayStatus::Excused
    }

    /// `None` without a schedule.
    pub fn week_progress(&self, calendar: &Calendar) -> Option<WeekProgress> {
        let (schedule, week) =
            (calendar.schedule.as_ref()?, DateRange::week_of(self.today, calendar.week_starts_on));
        let is_left_out = |date| !calendar.is_open_on(date) || self.pause_on(calendar, date).is_some();
        let possible = week
            .dates()
            .filter(|&date| schedule.includes(date) && (self.months.is_done(date) || !is_left_out(date)));
        let needed = schedule.days_in_a_week().min(possible.count() as u32);
        Some(WeekProgress { done: self.months.week(week.from).count(), needed })
    }

    /// The weeks of the current streak that have as many done days as their schedule asked for.
    fn weeks_kept(&self, calendar: &Calendar) -> u32 {
        let Some(streak) = self.months.streak_alive_on(calendar.streak_date(self.today)) else { return 0 };
        let starts =
            DateRange::new(streak.start.week_start(calendar.week_starts_on), streak.end).dates().step_by(7);
        let needed = |start: Date| self.schedule_on(calendar, start + 6).map_or(7, |it| it.days_in_a_week());
        starts.filter(|&start| self.months.week(start).count() >= needed(start)).count() as u32
    }

    pub(super) fn end_today(&mut self, calendar: &Calendar, zone_offset: ZoneOffset) {
        let at = self.day_ends_at(zone_offset);
        self.decide_today(calendar, self.is_cut_short(zone_offset), at);
        self.today = self.today + 1;
        self.shift =
            self.shift.and_then(|shift| shift.next_day(at, self.clock.start_of(self.today, zone_offset)));
    }

    /// Decides what today's end does to the streak, if today is not done.
    ///
    /// A day off costs nothing. Otherwise travel excuses a day that it `cut_short`, or a freeze is used, or the streak
    /// breaks.
    pub(super) fn decide_today(&mut self, calendar: &Calendar, cut_short: bool, at: Instant) {
        let date = self.today;
        if self.months.status(date) != DayStatus::None {
            return;
        }
        let walk = Walk::from(date, self, calendar);
        match (walk.fate(self), walk.length) {
            (Fate::Off(DayOff::Paused), 0) => self.mark_pauses(calendar, DateRange::new(date, date)),
            (Fate::Off(day_off), 1..) => self.months.set_day_off(date, day_off),
            (Fate::Missed, streak @ 1..) => {
                if cut_short && self.travel_days_left(date) > 0 {
                    self.excuse_for_travel(at, date);
                } else if self.freezes > 0 {
                    self.count_freezes(-1);
                    self.freeze(at, date);
                } else {
                    self.record(at, date, EntryKind::StreakBroken).days = Some(streak);
                }
                self.note_streak(if self.months.status(date) == DayStatus::None { 0 } else { streak });
            }
            _ => {}
        }
    }

    pub(super) fn excuse(&mut self, at: Instant, date: Date, excuse: Excuse) -> &mut Entry {
        self.months.set(date, DayStatus::Excused);
        let entry = self.record(at, date, EntryKind::Excused);
        entry.excuse = Some(excuse);
        entry
    }

    /// The days from `since` on that ended a streak, each with its length.
    pub(super) fn breaks(&self, calendar: &Calendar, since: Date) -> Vec<(Date, u32)> {
        let ends = self.months.streaks_since(since).map(|streak| (streak.end + 1, streak.length));
        ends.filter(|&(date, _)| date < self.today && calendar.is_open_on(date)).collect()
    }

    /// Compares the breaks from `since` on with those from `before` a change to past days. It records a mended
    /// streak for each that is gone, and a broken one for each that is new.
    pub(super) fn record_mending(
        &mut self,
        calendar: &Calendar,
        since: Date,
        before: &[(Date, u32)],
        at: Instant,
    ) {
        let after = self.breaks(calendar, since);
        let lacks = |breaks: &[(Date, u32)], date| breaks.iter().all(|&(other, _)| other != date);
        for &(date, _) in before.iter().rev().filter(|&&(date, _)| lacks(&after, date)) {
            let length = self.months.current_streak(date);
            self.record(at, date, EntryKind::StreakMended).days = Some(length);
        }
        for &(date, length) in after.iter().rev().filter(|&&(date, _)| lacks(before, date)) {
            self.record(at, date, EntryKind::StreakBroken).days = Some(length);
        }
    }
}
