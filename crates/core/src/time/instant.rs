use std::fmt;
use std::ops::{Add, Sub};
use std::str::FromStr;

use chrono::{DateTime, Datelike, SecondsFormat};

use super::{Date, YEARS};
use crate::text::Expected;

pub const MINUTE_MS: i64 = 60_000;
pub const HOUR_MS: i64 = 60 * MINUTE_MS;
pub const DAY_MS: i64 = 24 * HOUR_MS;

/// A moment, to the millisecond. Adding and subtracting are in milliseconds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Instant(i64);

crate::json_string!(
    Instant,
    "An instant, in RFC 3339.",
    r"^[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-9]{2}(\.[0-9]+)?(Z|[+-][0-9]{2}:[0-9]{2})$",
    "2026-09-17T08:30:00Z"
);

impl Instant {
    /// Later than anything that happens, and still readable as text.
    pub const NEVER: Self = Self::utc_midnight(Date::LATEST);

    pub const fn from_epoch_ms(ms: i64) -> Self {
        Self(ms)
    }

    pub const fn epoch_ms(self) -> i64 {
        self.0
    }

    pub const fn utc_midnight(date: Date) -> Self {
        Self(date.epoch_days() as i64 * DAY_MS)
    }

    pub const fn utc_date(self) -> Date {
        Date::from_epoch_days(self.0.div_euclid(DAY_MS) as i32)
    }

    /// The latest date that has begun anywhere, which is at UTC+14.
    pub fn latest_date(self) -> Date {
        (self + 14 * HOUR_MS).utc_date()
    }
}

impl Add<i64> for Instant {
    type Output = Self;

    fn add(self, ms: i64) -> Self {
        Self(self.0 + ms)
    }
}

impl Sub<i64> for Instant {
    type Output = Self;

    fn sub(self, ms: i64) -> Self {
        Self(self.0 - ms)
    }
}

impl Sub for Instant {
    type Output = i64;

    fn sub(self, earlier: Self) -> i64 {
        self.0 - earlier.0
    }
}

impl fmt::Display for Instant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let time = DateTime::from_timestamp_millis(self.0).unwrap_or_default();
        f.write_str(&time.to_rfc3339_opts(SecondsFormat::AutoSi, true))
    }
}

impl fmt::Debug for Instant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Instant {
    type Err = Expected;

    fn from_str(text: &str) -> Result<Self, Expected> {
        DateTime::parse_from_rfc3339(text)
            .ok()
            // The first and last dates begin and end just outside those years.
            .filter(|time| (YEARS.start() - 1..=YEARS.end() + 1).contains(&time.naive_utc().year()))
            .map(|time| Self(time.timestamp_millis()))
            .ok_or(Expected("an RFC 3339 instant such as 2026-09-17T08:30:00Z, in the years 1900 to 2999"))
    }
}
