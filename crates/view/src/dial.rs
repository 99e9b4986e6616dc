//! What the wall clock shows through a day, which may have 23 or 25 hours.

use daybit_core::Instant;
use daybit_core::time::{DAY_MS, HOUR_MS, MINUTE_MS};
use daybit_core::timeline::Span;

const LABEL_EVERY_MS: i64 = 6 * HOUR_MS;

pub struct Dial {
    day: Span,
    /// The clock's offsets from UTC in ms, before and after `changes_at`.
    offsets: [i64; 2],
    /// When the clock is put forward or back. On other days it is the day's end.
    changes_at: Instant,
}

impl Dial {
    pub fn new(day: Span, offset_seconds: &dyn Fn(Instant) -> i32) -> Self {
        let offset = |at| i64::from(offset_seconds(at)) * 1000;
        let offsets = [offset(day.start), offset(day.end - 1)];
        let (mut before, mut changes_at) = (day.start, day.end);
        while offsets[0] != offsets[1] && changes_at - before > 1 {
            let middle = before + (changes_at - before) / 2;
            if offset(middle) == offsets[0] { before = middle } else { changes_at = middle }
        }
        Self { day, offsets, changes_at }
    }

    /// The instants at which the clock shows 0, 6, 12, 18 and 24, each with that hour.
    pub fn hours(&self) -> Vec<(Instant, i64)> {
        let (mut hours, mut at) = (Vec::new(), self.day.start);
        while at <= self.day.end {
            let time = self.time_of_day(at);
            if time % LABEL_EVERY_MS == 0 {
                hours.push((at, time / HOUR_MS));
            }
            at = at + 15 * MINUTE_MS;
        }
        hours
    }

    /// In ms. The midnight that ends the day is 24 hours.
    pub fn time_of_day(&self, at: Instant) -> i64 {
        let offset = self.offsets[usize::from(at >= self.changes_at)];
        let time = (at.epoch_ms() + offset).rem_euclid(DAY_MS);
        if time == 0 && at == self.day.end { DAY_MS } else { time }
    }

    /// Whether the clock shows this instant's time twice, as it is put back.
    pub fn is_repeated(&self, at: Instant) -> bool {
        let put_back = self.offsets[0] - self.offsets[1];
        (-put_back..put_back).contains(&(at - self.changes_at))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A day in Berlin on which the clock goes from `before` to `after` hours ahead, at 01:00 UTC.
    fn berlin(date: &str, before: i64, after: i64) -> Dial {
        let midnight = Instant::utc_midnight(date.parse().unwrap());
        let day = Span::new(midnight - before * HOUR_MS, midnight + (24 - after) * HOUR_MS);
        Dial::new(day, &|at| 3600 * if at < midnight + HOUR_MS { before } else { after } as i32)
    }

    #[test]
    fn the_hours_stand_where_the_clock_shows_them() {
        for (dial, elapsed) in [
            (berlin("2025-10-25", 2, 2), [0, 6, 12, 18, 24]),
            (berlin("2025-10-26", 2, 1), [0, 7, 13, 19, 25]),
            (berlin("2025-03-30", 1, 2), [0, 5, 11, 17, 23]),
        ] {
            let expected =
                elapsed.map(|hours| dial.day.start + hours * HOUR_MS).into_iter().zip([0, 6, 12, 18, 24]);
            assert_eq!(dial.hours(), expected.collect::<Vec<_>>());
        }
    }

    #[test]
    fn only_the_hour_that_comes_twice_is_repeated() {
        let repeated = |dial: Dial| -> Vec<i64> {
            (0..25).filter(|hours| dial.is_repeated(dial.day.start + hours * HOUR_MS)).collect()
        };
        assert_eq!(repeated(berlin("2025-10-26", 2, 1)), [2, 3]);
        assert!(repeated(berlin("2025-03-30", 1, 2)).is_empty());
    }
}
