//! Dates, instants, and the clock that turns one into the other.

mod clock;
mod date;
mod instant;
mod month;

pub use clock::{DayClock, DayStart, Now, ZoneOffset, long_offset};
pub use date::{Date, DateRange, Weekday};
pub use instant::{DAY_MS, HOUR_MS, Instant, MINUTE_MS};
pub use month::Month;

/// How far a caller's clock may be ahead of the server's.
pub(crate) const MAX_CLOCK_SKEW_MS: i64 = 5 * MINUTE_MS;

/// The years that input may name. Arithmetic near them cannot overflow.
const YEARS: std::ops::RangeInclusive<i32> = 1900..=2999;
