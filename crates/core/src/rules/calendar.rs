//! The part of the rules that the passing of time depends on.

use serde::{Deserialize, Serialize};

use super::{Rules, Schedule};
use crate::{Date, DateRange, DayClock, DayStart, Invalid, Weekday};

/// Three years.
pub const MAX_PAUSE_DAYS: u32 = 1096;

/// Whose clock counts, which dates do, which of those are due, and when users are reminded of them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Calendar {
    pub time_zone: String,
    pub user_time_zones: bool,
    #[serde(default)]
    pub week_starts_on: Weekday,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub starts_on: Option<Date>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ends_on: Option<Date>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub schedule: Option<Schedule>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub remind_at: Option<DayStart>,
    /// For everyone.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub paused: Vec<DateRange>,
}

impl Rules {
    pub fn calendar(&self) -> Calendar {
        let Self { user_time_zones, week_starts_on, starts_on, ends_on, .. } = *self;
        Calendar {
            time_zone: self.time_zone.clone(),
            user_time_zones,
            week_starts_on,
            starts_on,
            ends_on,
            schedule: self.schedule.clone(),
            remind_at: self.reminders.map(|reminders| reminders.at),
            paused: self.paused.values().copied().collect(),
        }
    }
}

impl Calendar {
    pub fn is_open_on(&self, date: Date) -> bool {
        self.starts_on.is_none_or(|start| start <= date) && !self.has_ended_by(date)
    }

    pub fn has_ended_by(&self, date: Date) -> bool {
        self.ends_on.is_some_and(|end| end < date)
    }

    /// The date on which streaks are read: today, or at most the day after a campaign.
    pub fn streak_date(&self, today: Date) -> Date {
        self.ends_on.map_or(today, |end| today.min(end + 1))
    }

    pub fn clock_for(&self, user_zone: Option<&str>, day_starts_at: DayStart) -> DayClock {
        if self.user_time_zones {
            DayClock { time_zone: user_zone.unwrap_or(&self.time_zone).to_owned(), day_starts_at }
        } else {
            DayClock::midnight(&self.time_zone)
        }
    }
}

pub fn validate_pause(days: DateRange) -> Result<(), Invalid> {
    Invalid::unless(days.from <= days.to, "to", "must not be before `from`")?;
    let reason = format_args!("makes a pause of {} days, and the most is {MAX_PAUSE_DAYS}", days.day_count());
    Invalid::unless(days.day_count() <= MAX_PAUSE_DAYS, "to", reason)
}
