//! Between positions on a strip, slots and instants.

use daybit_api::timelines::SlotDay;
use daybit_core::time::MINUTE_MS;
use daybit_core::timeline::Span;
use daybit_core::{Date, Instant};

/// The slots of one day from `anchor` to `head`, in either order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Selection {
    pub date: Date,
    pub anchor: usize,
    pub head: usize,
}

impl Selection {
    pub fn first(self) -> usize {
        self.anchor.min(self.head)
    }

    pub fn last(self) -> usize {
        self.anchor.max(self.head)
    }
}

#[derive(Clone, Copy)]
pub struct Slots {
    pub day: Span,
    width_ms: i64,
    now: Instant,
}

impl Slots {
    pub fn of(day: &SlotDay, now: Instant) -> Self {
        let width_ms = i64::from(day.slot_minutes.max(1)) * MINUTE_MS;
        Self { day: Span::new(day.starts_at, day.ends_at), width_ms, now }
    }

    /// The last slot that has begun, and so can be marked.
    pub fn latest(self) -> usize {
        self.holding(self.now.min(self.day.end - 1))
    }

    /// The slot at `x` on a strip that is `width` wide.
    pub fn at(self, x: i32, width: i32) -> usize {
        let elapsed = (self.day.end - self.day.start) * i64::from(x) / i64::from(width.max(1));
        self.holding(self.day.start + elapsed).min(self.latest())
    }

    pub fn span(self, first: usize, last: usize) -> Span {
        let edge = |slot: usize| (self.day.start + slot as i64 * self.width_ms).min(self.day.end);
        Span::new(edge(first), edge(last + 1))
    }

    /// The span to send for a selection. It touches the same slots, and does not reach into the future.
    pub fn to_mark(self, selection: Selection) -> Span {
        let span = self.span(selection.first(), selection.last());
        Span::new(span.start, span.end.min(self.now.max(span.start) + 1))
    }

    pub fn still_to_come(self) -> Option<Span> {
        self.day.overlap(Span::new(self.now, self.day.end))
    }

    /// How far along the strip an instant is, as a CSS length.
    pub fn position(self, at: Instant) -> String {
        format!("calc(100% * {} / {})", at - self.day.start, self.day.end - self.day.start)
    }

    fn holding(self, at: Instant) -> usize {
        ((at - self.day.start) / self.width_ms).max(0) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn berlin_long_day(now: &str) -> Slots {
        let day = Span::new("2025-10-25T22:00:00Z".parse().unwrap(), "2025-10-26T23:00:00Z".parse().unwrap());
        Slots { day, width_ms: 15 * MINUTE_MS, now: now.parse().unwrap() }
    }

    #[test]
    fn a_25_hour_strip_has_100_slots() {
        let slots = berlin_long_day("2025-10-28T00:00:00Z");
        assert_eq!([-5, 500, 1000, 2000].map(|x| slots.at(x, 1000)), [0, 50, 99, 99]);
    }

    #[test]
    fn a_mark_stops_at_the_present() {
        let slots = berlin_long_day("2025-10-26T00:20:00Z");
        let selection = Selection { date: slots.now.utc_date(), anchor: slots.at(999, 1000), head: 8 };
        assert_eq!(
            slots.to_mark(selection),
            Span::new("2025-10-26T00:00:00Z".parse().unwrap(), slots.now + 1)
        );
    }
}
