//! Of those who came in one period, how many came in each later one.

use serde::{Deserialize, Serialize};

use super::DayBitmaps;
use crate::{Bitmap, Date, DateRange, Weekday};

/// A table's size is the square of this.
pub const MAX_COHORTS: usize = 400;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Unit {
    #[default]
    Day,
    Week,
    Month,
}

impl Unit {
    /// The days, weeks or months that cover a range. The first is whole, and the last stops with the range.
    pub fn periods(self, range: DateRange, week_starts_on: Weekday) -> Vec<DateRange> {
        let period_of = |date| match self {
            Self::Day => DateRange::new(date, date),
            Self::Week => DateRange::week_of(date, week_starts_on),
            Self::Month => date.month().range(),
        };
        std::iter::successors(Some(period_of(range.from)), |period| Some(period_of(period.to + 1)))
            .take_while(|period| period.from <= range.to)
            .map(|period| DateRange::new(period.from.max(Date::EARLIEST), period.to.min(range.to)))
            .collect()
    }
}

/// For each period, how many of its cohort were active 0, 1, 2… periods later.
///
/// A cohort is active in its own period, so each row starts with the cohort's size.
pub fn retention(periods: &[DateRange], cohorts: &DayBitmaps, active: &DayBitmaps) -> Vec<Vec<u32>> {
    let active: Vec<Bitmap> = periods.iter().map(|&period| active.any(period)).collect();
    let row = |(index, &period): (usize, &DateRange)| {
        let cohort = cohorts.any(period);
        active[index..].iter().map(|later| cohort.count_in_both(later)).collect()
    };
    periods.iter().enumerate().map(row).collect()
}
