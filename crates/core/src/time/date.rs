use std::fmt;
use std::ops::{Add, Sub};
use std::str::FromStr;

use chrono::{Datelike, NaiveDate};
use serde::{Deserialize, Serialize};

use super::{Month, YEARS};
use crate::text::{Expected, digit_groups, write_digit_groups};

/// A day on the calendar, in no zone.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Date(i32);

crate::json_string!(Date, "A date.", "^(19|2[0-9])[0-9]{2}-[0-9]{2}-[0-9]{2}$", "2026-09-17");

impl Date {
    /// The first date that can be read back from text: 1900-01-01.
    pub const EARLIEST: Self = Self(-25_567);
    /// And the last: 2999-12-31.
    pub const LATEST: Self = Self(376_199);

    /// `None` for a day that does not exist, or a year outside 1900 to 2999.
    ///
    /// ```
    /// # use daybit_core::Date;
    /// assert!(Date::new(2028, 2, 29).is_some());
    /// assert!(Date::new(2100, 2, 29).is_none());
    /// ```
    pub fn new(year: i32, month: u32, day: u32) -> Option<Self> {
        NaiveDate::from_ymd_opt(year, month, day).filter(|_| YEARS.contains(&year)).map(Self::from_naive)
    }

    pub const fn from_epoch_days(days: i32) -> Self {
        Self(days)
    }

    /// Days since 1970-01-01.
    pub const fn epoch_days(self) -> i32 {
        self.0
    }

    pub fn month(self) -> Month {
        let date = self.naive();
        Month::from_parts(date.year(), date.month())
    }

    /// The day of the month, from 1.
    pub fn day(self) -> u32 {
        self.naive().day()
    }

    /// The first day of the week that holds this date.
    pub fn week_start(self, week_starts_on: Weekday) -> Self {
        const EPOCH: Weekday = Weekday::Thursday;
        self - (self.0 + EPOCH as i32 - week_starts_on as i32).rem_euclid(7)
    }

    pub(super) fn from_naive(date: NaiveDate) -> Self {
        Self(date.to_epoch_days())
    }

    fn naive(self) -> NaiveDate {
        NaiveDate::from_epoch_days(self.0).unwrap_or_default()
    }
}

impl Add<i32> for Date {
    type Output = Self;

    fn add(self, days: i32) -> Self {
        Self(self.0 + days)
    }
}

impl Sub<i32> for Date {
    type Output = Self;

    fn sub(self, days: i32) -> Self {
        Self(self.0 - days)
    }
}

impl Sub for Date {
    type Output = i32;

    fn sub(self, earlier: Self) -> i32 {
        self.0 - earlier.0
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let date = self.naive();
        write_digit_groups(f, *b"0000-00-00", &[date.year() as u32, date.month(), date.day()])
    }
}

impl fmt::Debug for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Date {
    type Err = Expected;

    fn from_str(text: &str) -> Result<Self, Expected> {
        digit_groups(text, '-', [4, 2, 2])
            .and_then(|[year, month, day]| Self::new(year as i32, month, day))
            .ok_or(Expected("a real date as YYYY-MM-DD, in the years 1900 to 2999"))
    }
}

/// The dates from `from` to `to`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "strict", serde(deny_unknown_fields))]
pub struct DateRange {
    /// The first day.
    pub from: Date,
    /// The last day.
    pub to: Date,
}

impl DateRange {
    pub const fn new(from: Date, to: Date) -> Self {
        Self { from, to }
    }

    pub fn week_of(date: Date, week_starts_on: Weekday) -> Self {
        let from = date.week_start(week_starts_on);
        Self { from, to: from + 6 }
    }

    /// 0 when `to` is before `from`.
    pub fn day_count(self) -> u32 {
        (self.to - self.from + 1).max(0) as u32
    }

    pub fn contains(self, date: Date) -> bool {
        (self.from..=self.to).contains(&date)
    }

    /// The dates that are in both.
    #[must_use]
    pub fn within(self, other: Self) -> Self {
        Self { from: self.from.max(other.from), to: self.to.min(other.to) }
    }

    pub fn dates(self) -> impl DoubleEndedIterator<Item = Date> {
        (self.from.0..=self.to.0).map(Date)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Weekday {
    #[default]
    Monday,
    Tuesday,
    Wednesday,
    Thursday,
    Friday,
    Saturday,
    Sunday,
}
