use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{DAY_MS, Date, Instant, MINUTE_MS};
use crate::text::{Expected, digit_groups, write_digit_groups};

/// How many seconds a zone's wall clock is ahead of UTC at an instant.
///
/// The caller supplies it, since a zone table compiled into the core would go out of date.
pub type ZoneOffset = fn(zone: &str, at: Instant) -> i32;

/// The seconds of the offset that ends a text from JavaScript's `Intl`, with its `longOffset` option.
///
/// ```
/// # use daybit_core::time::long_offset;
/// assert_eq!(long_offset("1/15/2025, GMT"), Some(0));
/// assert_eq!(long_offset("1/15/2025, GMT+05:45"), Some(20_700));
/// assert_eq!(long_offset("6/1/2025, GMT-02:30"), Some(-9000));
/// assert_eq!(long_offset("1/15/1971, GMT-00:44:30"), Some(-2670));
/// assert_eq!(long_offset("1/15/2025, PST"), None);
/// ```
pub fn long_offset(text: &str) -> Option<i32> {
    let offset = text.rsplit_once('G')?.1.strip_prefix("MT")?;
    let Some((sign, digits)) = offset.split_at_checked(1) else { return offset.is_empty().then_some(0) };
    let without_seconds = digit_groups(digits, ':', [2, 2]).map(|[hours, minutes]| [hours, minutes, 0]);
    let [hours, minutes, seconds] = without_seconds.or_else(|| digit_groups(digits, ':', [2, 2, 2]))?;
    let seconds = (hours * 3600 + minutes * 60 + seconds) as i32;
    Some(if sign == "-" { -seconds } else { seconds })
}

/// One reading of the clock, with the means to place it in a zone.
#[derive(Clone, Copy)]
pub struct Now {
    pub instant: Instant,
    pub zone_offset: ZoneOffset,
}

/// The wall-clock time at which a user's day begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DayStart {
    minutes: u32,
}

crate::json_string!(DayStart, "A wall-clock time.", "^([01][0-9]|2[0-3]):[0-5][0-9]$", "04:00");

impl fmt::Display for DayStart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_digit_groups(f, *b"00:00", &[self.minutes / 60, self.minutes % 60])
    }
}

impl FromStr for DayStart {
    type Err = Expected;

    fn from_str(text: &str) -> Result<Self, Expected> {
        digit_groups(text, ':', [2, 2])
            .filter(|&[hour, minute]| hour < 24 && minute < 60)
            .map(|[hour, minute]| Self { minutes: hour * 60 + minute })
            .ok_or(Expected("a time as HH:MM, from 00:00 to 23:59"))
    }
}

/// Decides which day an instant belongs to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct DayClock {
    /// An IANA name.
    pub time_zone: String,
    pub day_starts_at: DayStart,
}

impl DayClock {
    pub fn midnight(time_zone: &str) -> Self {
        Self { time_zone: time_zone.to_owned(), day_starts_at: DayStart::default() }
    }

    /// The last day that has begun. A repeated hour does not take it back.
    pub fn date_at(&self, at: Instant, zone_offset: ZoneOffset) -> Date {
        let on_the_wall = (at + self.offset_ms(at, zone_offset) - self.day_start_ms()).utc_date();
        let next = on_the_wall + 1;
        if self.start_of(next, zone_offset) <= at { next } else { on_the_wall }
    }

    pub fn today(&self, now: Now) -> Date {
        self.date_at(now.instant, now.zone_offset)
    }

    /// The first instant at which the wall clock reaches or passes this date's day start.
    pub fn start_of(&self, date: Date, zone_offset: ZoneOffset) -> Instant {
        let offset = |at| self.offset_ms(at, zone_offset);
        let wall = Instant::utc_midnight(date) + self.day_start_ms();

        // No zone changes its offset twice in two days, so one of these two applies.
        let (before, after) = (offset(wall - DAY_MS), offset(wall + DAY_MS));
        if before == after || offset(wall - before) == before {
            return wall - before;
        }
        if offset(wall - after) == after {
            return wall - after;
        }

        // The clocks jump over that time, so the day begins with the jump.
        let (mut early, mut late) = (wall - after, wall - before);
        while late - early > 1 {
            let middle = early + (late - early) / 2;
            if offset(middle) == before {
                early = middle;
            } else {
                late = middle;
            }
        }
        late
    }

    fn offset_ms(&self, at: Instant, zone_offset: ZoneOffset) -> i64 {
        i64::from(zone_offset(&self.time_zone, at)) * 1000
    }

    fn day_start_ms(&self) -> i64 {
        i64::from(self.day_starts_at.minutes) * MINUTE_MS
    }
}
