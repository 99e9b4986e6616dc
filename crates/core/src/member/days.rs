//! How today moves: with time, and with travel.

use super::Member;
use crate::time::{DAY_MS, ZoneOffset};
use crate::{Date, DateRange, DayClock, DayStatus, EntryKind, Excuse, Instant, Now};

/// Moving back reopens a missed day, so it is rationed.
const DAYS_BETWEEN_MOVES_BACK: i64 = 30;

impl Member {
    pub fn day_ends_at(&self, zone_offset: ZoneOffset) -> Instant {
        self.clock.start_of(self.today + 1, zone_offset)
    }

    /// Decides the days that have ended since the last call.
    ///
    /// Entries are dated to the end of their day, so the result is the same however often this runs.
    pub fn settle(&mut self, now: Now) {
        let today = self.clock.today(now);
        if today <= self.today {
            return;
        }
        let streak = self.current_streak();
        for date in DateRange::new(self.today, today - 1).dates().take_while(|_| streak > 0) {
            if self.months.status(date) != DayStatus::None {
                continue;
            }
            let ended_at = self.clock.start_of(date + 1, now.zone_offset);
            if self.freezes == 0 {
                self.record(ended_at, date, EntryKind::StreakBroken, 0).days = Some(streak);
                break;
            }
            self.freezes -= 1;
            self.excuse(ended_at, date, Excuse::Freeze);
        }
        self.today = today;
    }

    /// Changes the zone or the day start. No stored date moves.
    pub fn change_clock(&mut self, clock: DayClock, now: Now) {
        if clock == self.clock {
            return;
        }
        self.settle(now);
        let (old_date, new_date) = (self.clock.today(now), clock.today(now));
        let day_starts_at = clock.day_starts_at;
        self.clock = clock;
        self.record(now.instant, self.today, EntryKind::ZoneChange, 0).day_starts_at = Some(day_starts_at);
        if new_date > self.today {
            self.move_forwards(new_date, now.instant);
        } else if new_date < old_date {
            self.move_back(new_date, now.instant);
        }
    }

    /// The last day on which the streak is alive if the user does nothing more.
    pub fn streak_lasts_through(&self) -> Date {
        let today_is_safe = self.months.status(self.today) != DayStatus::None;
        self.today + i32::from(today_is_safe) + self.freezes as i32
    }

    pub(super) fn move_forwards(&mut self, to: Date, at: Instant) {
        if self.current_streak() > 0 {
            for date in DateRange::new(self.today, to - 1).dates() {
                if self.months.status(date) == DayStatus::None {
                    self.excuse(at, date, Excuse::Travel);
                }
            }
        }
        self.today = to;
    }

    fn move_back(&mut self, to: Date, at: Instant) {
        let Some(last_marked) = self.months.last_marked() else {
            self.today = to;
            return;
        };
        let allowed = self.went_back_at.is_none_or(|then| at - then >= DAYS_BETWEEN_MOVES_BACK * DAY_MS);
        let to = to.max(last_marked);
        if allowed && to < self.today {
            self.today = to;
            self.went_back_at = Some(at);
        }
    }

    pub(super) fn excuse(&mut self, at: Instant, date: Date, excuse: Excuse) {
        self.months.set(date, DayStatus::Excused);
        self.record(at, date, EntryKind::Excused, 0).excuse = Some(excuse);
    }
}
