//! Times of day, in words.

use daybit_core::Instant;
use daybit_core::time::DAY_MS;
use daybit_core::timeline::Span;
use daybit_view::dial::Dial;

use crate::format::Formatter;
use crate::zone;

/// Times of day in one zone, in words that cannot be mistaken for another time of the same day.
pub struct Times {
    zone: String,
    plain: Formatter,
    with_offset: Formatter,
}

impl Times {
    pub fn new(zone: &str) -> Self {
        let fields = [
            ("hour", "2-digit"),
            ("minute", "2-digit"),
            ("hourCycle", "h23"),
            ("timeZoneName", "shortOffset"),
        ];
        Self {
            zone: zone.to_owned(),
            plain: Formatter::of_24_hours(zone),
            with_offset: Formatter::new(zone, &fields),
        }
    }

    pub fn dial(&self, day: Span) -> Dial {
        Dial::new(day, &|at| zone::offset(&self.zone, at))
    }

    /// "21:30", "24:00" or "02:30 GMT+2"
    pub fn say(&self, dial: &Dial, at: Instant) -> String {
        if dial.time_of_day(at) == DAY_MS {
            "24:00".to_owned()
        } else if dial.is_repeated(at) {
            self.with_offset.instant(at)
        } else {
            self.plain.instant(at)
        }
    }
}
