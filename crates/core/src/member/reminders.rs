//! When a member is reminded that today is still to be done.

use std::fmt;
use std::str::FromStr;

use super::Member;
use super::walk::{Fate, Walk};
use crate::text::Expected;
use crate::time::{MINUTE_MS, ZoneOffset};
use crate::{Calendar, Date, DayClock, DayStart, Instant, Now};

/// Someone without a streak is reminded for this many days after their last done day.
const DAYS_REMEMBERED: i32 = 7;
/// A day that ends before its reminder is due, as a change of the clocks can make it, gets one this long before.
const LAST_CALL_MS: i64 = 30 * MINUTE_MS;

/// What a user chose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RemindAt {
    Off,
    Time(DayStart),
}

crate::json_string!(
    RemindAt,
    "A wall-clock time, or `off`.",
    "^(([01][0-9]|2[0-3]):[0-5][0-9]|off)$",
    "20:00"
);

impl fmt::Display for RemindAt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Off => f.write_str("off"),
            Self::Time(time) => time.fmt(f),
        }
    }
}

impl FromStr for RemindAt {
    type Err = Expected;

    fn from_str(text: &str) -> Result<Self, Expected> {
        let time = || text.parse().map(Self::Time).map_err(|_| Expected("a time as HH:MM, or off"));
        if text == "off" { Ok(Self::Off) } else { time() }
    }
}

/// The user's settings that reminders go by.
#[derive(Clone, Copy, Default)]
pub struct ReminderSettings<'a> {
    pub remind_at: Option<RemindAt>,
    /// It counts even in a program whose days all turn in one zone.
    pub time_zone: Option<&'a str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reminder {
    pub date: Date,
    /// Whether the streak ends with today, unless today is done.
    pub would_break: bool,
}

impl Member {
    /// Gives today's reminder once its time has come, and never again.
    pub fn take_reminder(
        &mut self,
        calendar: &Calendar,
        settings: ReminderSettings,
        now: Now,
    ) -> Option<Reminder> {
        let (date, at) = self.next_reminder(calendar, settings, now.zone_offset)?;
        if date != self.today || now.instant < at {
            return None;
        }
        self.reminded_on = Some(date);
        Some(Reminder { date, would_break: self.would_break_today(calendar, now.zone_offset) })
    }

    /// When to ask [`Member::take_reminder`] next. Ask this again once a day has used a freeze or broken the streak.
    pub fn remind_at(
        &self,
        calendar: &Calendar,
        settings: ReminderSettings,
        zone_offset: ZoneOffset,
    ) -> Option<Instant> {
        let (date, at) = self.next_reminder(calendar, settings, zone_offset)?;
        // While the user travels, tomorrow begins when today ends, whatever the clock says.
        Some(if date > self.today && self.shift.is_some() { self.day_ends_at(zone_offset) } else { at })
    }

    fn next_reminder(
        &self,
        calendar: &Calendar,
        settings: ReminderSettings,
        zone_offset: ZoneOffset,
    ) -> Option<(Date, Instant)> {
        let (time, days_remembered) = match settings.remind_at {
            Some(RemindAt::Off) => return None,
            Some(RemindAt::Time(time)) => (time, DAYS_REMEMBERED),
            None => (calendar.remind_at?, 0),
        };
        let date = self.next_day_to_remind_of(calendar, self.months.last_done()? + days_remembered)?;
        let time_zone = settings.time_zone.unwrap_or(&self.clock.time_zone).to_owned();
        // A clock whose days start at that time already knows what daylight saving does to it.
        let alarm = DayClock { time_zone, day_starts_at: time };
        let (start, end) = (self.clock.start_of(date, zone_offset), self.end_of(date, zone_offset));
        // If that time comes twice in the day, take the second: the first is yesterday's, moved by daylight saving.
        let last = alarm.start_of(alarm.date_at(end - 1, zone_offset), zone_offset);
        Some((date, if last >= start { last } else { end - LAST_CALL_MS }))
    }

    fn next_day_to_remind_of(&self, calendar: &Calendar, remembered_until: Date) -> Option<Date> {
        let mut walk = Walk::from(self.today, self, calendar);
        while !calendar.has_ended_by(walk.date) {
            let (date, fate) = (walk.date, walk.fate(self));
            if walk.length == 0 && date > remembered_until {
                break;
            }
            // A check-in that was undone still shows that the user came.
            if fate == Fate::Missed
                && self.reminded_on < Some(date)
                && !self.last_check_ins.contains_key(&date)
            {
                return Some(date);
            }
            walk.pass(fate);
        }
        None
    }
}
