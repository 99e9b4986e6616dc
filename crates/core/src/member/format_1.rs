//! For the upgrade: a change of a program's zone that was made under format 1 keeps that release's rules.

use super::Member;
use crate::time::DAY_MS;
use crate::{Calendar, DateRange, DayClock, DayStatus, EntryKind, Excuse, Now};

const DAYS_BETWEEN_MOVES_BACK: i64 = 30;

impl Member {
    /// Today moves to the new clock's date at once: east over excused days, and west at most once in 30 days.
    pub fn change_clock_as_format_1(&mut self, calendar: &Calendar, clock: DayClock, now: Now) {
        if clock == self.clock {
            return;
        }
        self.settle(calendar, now);
        let (at, old_date, new_date) = (now.instant, self.clock.today(now), clock.today(now));
        self.clock = clock;
        self.record(at, self.today, EntryKind::ZoneChange).day_starts_at = Some(self.clock.day_starts_at);

        let may_go_back = self.went_back_at.is_none_or(|then| at - then >= DAYS_BETWEEN_MOVES_BACK * DAY_MS);
        match self.months.last_marked() {
            _ if new_date > self.today => {
                let has_streak = self.current_streak(calendar) > 0;
                for date in DateRange::new(self.today, new_date - 1).dates() {
                    if has_streak && calendar.is_open_on(date) && self.months.status(date) == DayStatus::None
                    {
                        self.excuse(at, date, Excuse::Travel);
                    }
                }
                self.today = new_date;
            }
            None if new_date < old_date => self.today = new_date,
            Some(last) if new_date < old_date && may_go_back && last < self.today => {
                (self.today, self.went_back_at) = (new_date.max(last), Some(at));
            }
            _ => {}
        }
    }
}
