//! How days end, and what that does to a streak.

use super::Member;
use crate::rules::Calendar;
use crate::time::ZoneOffset;
use crate::{Date, DayStatus, EntryKind, Excuse, Instant, Now, StreakLengths};

impl Member {
    /// Decides the days that have ended since the last call.
    ///
    /// Entries are dated to the end of their day, so the result is the same however often this runs.
    pub fn settle(&mut self, calendar: &Calendar, now: Now) {
        // No day ends before the clock says so.
        let on_the_clock = self.clock.today(now);
        while self.today < on_the_clock {
            if self.shift.is_none() && self.streak_at_stake(calendar).is_none() {
                self.today = on_the_clock;
            } else if self.day_ends_at(now.zone_offset) <= now.instant {
                self.end_today(calendar, now.zone_offset);
            } else {
                break;
            }
        }
    }

    /// After a campaign, the streak stays as it was when the last day ended.
    pub fn current_streak(&self, calendar: &Calendar) -> u32 {
        self.months.current_streak(calendar.streak_date(self.today))
    }

    pub fn streak(&self, calendar: &Calendar) -> StreakLengths {
        self.months.streak_lengths(calendar.streak_date(self.today))
    }

    /// When the current streak becomes 0 if the user does nothing more. Until then it keeps its length.
    ///
    /// It is `None` without a streak, and [`Instant::NEVER`] for one that outlasts its campaign.
    pub fn streak_ends_at(&self, calendar: &Calendar, zone_offset: ZoneOffset) -> Option<Instant> {
        if self.current_streak(calendar) == 0 {
            return None;
        }
        if self.shift.is_some() {
            let mut tomorrow = self.clone();
            tomorrow.end_today(calendar, zone_offset);
            let later = tomorrow.streak_ends_at(calendar, zone_offset);
            return later.or_else(|| Some(self.day_ends_at(zone_offset)));
        }
        let (mut date, mut freezes) = (self.today, self.freezes);
        while !calendar.has_ended_by(date) {
            if self.months.status(date) == DayStatus::None {
                if freezes == 0 || !calendar.is_open_on(date) {
                    return Some(self.clock.start_of(date + 1, zone_offset));
                }
                freezes -= 1;
            }
            date = date + 1;
        }
        Some(Instant::NEVER)
    }

    /// The length of the streak, unless there is none or its campaign is over.
    fn streak_at_stake(&self, calendar: &Calendar) -> Option<u32> {
        Some(self.current_streak(calendar)).filter(|&days| days > 0 && !calendar.has_ended_by(self.today))
    }

    /// The length of the streak that would break if today ended as it is.
    fn streak_at_risk(&self, calendar: &Calendar) -> Option<u32> {
        let is_due = calendar.is_open_on(self.today) && self.months.status(self.today) == DayStatus::None;
        self.streak_at_stake(calendar).filter(|_| is_due)
    }

    fn end_today(&mut self, calendar: &Calendar, zone_offset: ZoneOffset) {
        let at = self.day_ends_at(zone_offset);
        self.decide_today(calendar, self.is_cut_short(zone_offset), at);
        self.today = self.today + 1;
        self.shift =
            self.shift.and_then(|shift| shift.next_day(at, self.clock.start_of(self.today, zone_offset)));
    }

    /// Saves the streak from an undone day that is ending, or records that it broke.
    pub(super) fn decide_today(&mut self, calendar: &Calendar, cut_short: bool, at: Instant) {
        let (Some(streak), date) = (self.streak_at_risk(calendar), self.today) else { return };
        if cut_short && self.travel_days_left(date) > 0 {
            self.excuse_for_travel(at, date);
        } else if self.freezes > 0 {
            self.freezes -= 1;
            self.excuse(at, date, Excuse::Freeze);
        } else {
            self.record(at, date, EntryKind::StreakBroken, 0).days = Some(streak);
        }
    }

    pub(super) fn excuse(&mut self, at: Instant, date: Date, excuse: Excuse) {
        self.months.set(date, DayStatus::Excused);
        self.record(at, date, EntryKind::Excused, 0).excuse = Some(excuse);
    }
}
