//! Statistics over day bitmaps, in which each user of a shard is one bit.

mod histogram;
mod month_bitmaps;
mod payouts;
mod retention;
mod segment;
mod series;

use std::collections::BTreeMap;

pub use histogram::Histogram;
pub use month_bitmaps::MonthBitmaps;
pub use payouts::Payouts;
pub use retention::{MAX_COHORTS, Unit, retention};
pub use segment::{DatePair, MAX_QUERY_DAYS, MAX_STANDING_DAYS, MAX_STANDING_TERMS, Query, StandingTerm};
pub use series::{Flip, Series, flips};

use crate::{Bitmap, Date, DateRange, Invalid};

/// Three years.
pub const MAX_RANGE_DAYS: u32 = 1096;

/// Fails for a range that runs backwards or is too long.
pub fn validate_range(range: DateRange, field: &str) -> Result<(), Invalid> {
    let DateRange { from, to } = range;
    Invalid::unless(from <= to, field, format_args!("ends the range on {to}, before its start on {from}"))?;
    let days = range.day_count();
    let reason = format_args!("makes a range of {days} days, and the most is {MAX_RANGE_DAYS}");
    Invalid::unless(days <= MAX_RANGE_DAYS, field, reason)
}

/// One series' bitmaps by date. A date without one has no users.
#[derive(Clone, Debug, Default)]
pub struct DayBitmaps(pub BTreeMap<Date, Bitmap>);

impl DayBitmaps {
    /// The users of at least one of these days.
    pub fn any(&self, range: DateRange) -> Bitmap {
        let mut users = Bitmap::default();
        range.dates().filter_map(|date| self.0.get(&date)).for_each(|day| users |= day);
        users
    }

    /// The users of all of these days.
    pub fn every(&self, range: DateRange) -> Bitmap {
        let nobody = Bitmap::default();
        let mut days = range.dates().map(|date| self.0.get(&date).unwrap_or(&nobody));
        let mut users = days.next().cloned().unwrap_or_default();
        days.for_each(|day| users &= day);
        users
    }
}
