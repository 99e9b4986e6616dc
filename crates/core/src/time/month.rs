use std::fmt;
use std::ops::{Add, Sub};
use std::str::FromStr;

use chrono::NaiveDate;

use super::{Date, DateRange};
use crate::text::{Expected, digit_groups, write_digit_groups};

/// A month of one year.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Month(i32);

crate::json_string!(Month, "A month.", "^(19|2[0-9])[0-9]{2}-(0[1-9]|1[0-2])$", "2026-09");

impl Month {
    /// `None` for a month outside 1 to 12, or a year outside 1900 to 2999.
    pub fn new(year: i32, month: u32) -> Option<Self> {
        Date::new(year, month, 1).map(|_| Self::from_parts(year, month))
    }

    /// The number of the month whose English name starts with these three or more letters, in any case.
    ///
    /// ```
    /// # use daybit_core::Month;
    /// assert_eq!(["Sept", "MAY", "ma", "marker"].map(Month::number_named), [Some(9), Some(5), None, None]);
    /// ```
    pub fn number_named(letters: &str) -> Option<u32> {
        let month: chrono::Month = letters.get(..3)?.parse().ok()?;
        month.name().get(..letters.len())?.eq_ignore_ascii_case(letters).then(|| month.number_from_month())
    }

    pub(super) fn from_parts(year: i32, month: u32) -> Self {
        Self(year * 12 + month as i32 - 1)
    }

    pub fn year(self) -> i32 {
        self.0.div_euclid(12)
    }

    /// 1 for January.
    pub fn number(self) -> u32 {
        self.0.rem_euclid(12) as u32 + 1
    }

    pub fn first(self) -> Date {
        Date::from_naive(NaiveDate::from_ymd_opt(self.year(), self.number(), 1).unwrap_or_default())
    }

    pub fn last(self) -> Date {
        (self + 1).first() - 1
    }

    /// The date of a day of this month, counted from 1.
    pub fn date(self, day: u32) -> Date {
        self.first() + (day as i32 - 1)
    }

    pub fn range(self) -> DateRange {
        DateRange::new(self.first(), self.last())
    }

    pub fn day_count(self) -> u32 {
        self.range().day_count()
    }
}

impl Add<i32> for Month {
    type Output = Self;

    fn add(self, months: i32) -> Self {
        Self(self.0 + months)
    }
}

impl Sub<i32> for Month {
    type Output = Self;

    fn sub(self, months: i32) -> Self {
        Self(self.0 - months)
    }
}

impl Sub for Month {
    type Output = i32;

    fn sub(self, earlier: Self) -> i32 {
        self.0 - earlier.0
    }
}

impl fmt::Display for Month {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_digit_groups(f, *b"0000-00", &[self.year() as u32, self.number()])
    }
}

impl fmt::Debug for Month {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Month {
    type Err = Expected;

    fn from_str(text: &str) -> Result<Self, Expected> {
        digit_groups(text, '-', [4, 2])
            .and_then(|[year, month]| Self::new(year as i32, month))
            .ok_or(Expected("a month as YYYY-MM, in the years 1900 to 2999"))
    }
}
