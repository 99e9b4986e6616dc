//! The arithmetic of the retention table.

use daybit_api::stats::Cohort;
use daybit_core::stats::Unit;
use daybit_core::{DateRange, Weekday};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Share {
    pub retained: u64,
    pub size: u64,
}

impl Share {
    pub fn of(cohort: &Cohort, later: usize) -> Option<Self> {
        let retained = *cohort.retained.get(later).filter(|_| cohort.size > 0)?;
        Some(Self { retained: retained.into(), size: cohort.size.into() })
    }

    /// All cohorts together, leaving out the `unfinished` periods that each row ends with.
    pub fn overall(cohorts: &[Cohort], later: usize, unfinished: usize) -> Option<Self> {
        let finished = cohorts.iter().filter(|cohort| later + unfinished < cohort.retained.len());
        let shares = finished.filter_map(|cohort| Self::of(cohort, later));
        shares.reduce(|sum, one| Self { retained: sum.retained + one.retained, size: sum.size + one.size })
    }

    /// Rounded, but 0 only for nobody and 100 only for everybody.
    pub fn percent(self) -> u64 {
        let rounded = (200 * self.retained + self.size) / (2 * self.size);
        rounded.clamp(u64::from(self.retained > 0), 99 + u64::from(self.retained == self.size))
    }
}

/// Whether the range ends within its last period.
pub fn is_cut_short(unit: Unit, range: DateRange, week_starts_on: Weekday) -> bool {
    unit.periods(DateRange::new(range.to, range.to + 1), week_starts_on).len() == 1
}

/// How many of the last periods are still running for somebody, or are cut short.
pub fn unfinished(cohorts: &[Cohort], is_cut_short: bool) -> usize {
    cohorts.iter().filter(|cohort| !cohort.over).count().max(is_cut_short.into())
}

#[cfg(test)]
mod tests {
    use daybit_core::Date;

    use super::*;

    fn date(text: &str) -> Date {
        text.parse().unwrap()
    }

    #[test]
    fn the_overall_share_is_weighted_and_leaves_out_what_is_unfinished() {
        let cohort = |retained: &[u32]| Cohort {
            start: date("2025-06-02"),
            size: retained[0],
            retained: retained.into(),
            over: true,
        };
        let cohorts = [cohort(&[90, 45, 30, 3]), cohort(&[10, 10, 1]), cohort(&[50, 2]), cohort(&[7])];
        assert_eq!(Share::overall(&cohorts, 1, 1), Some(Share { retained: 55, size: 100 }));
        assert_eq!(Share::overall(&cohorts, 1, 0), Some(Share { retained: 57, size: 150 }));
        assert_eq!(Share::overall(&cohorts, 3, 1), None);
        assert_eq!(Share::overall(&cohorts, 1, 2), Some(Share { retained: 45, size: 90 }));
    }

    #[test]
    fn rounding_hides_nobody() {
        assert_eq!(
            [0, 1, 125, 999, 1000].map(|retained| Share { retained, size: 1000 }.percent()),
            [0, 1, 13, 99, 100]
        );
    }

    #[test]
    fn a_week_is_cut_short_before_its_last_day() {
        let cut =
            |to| is_cut_short(Unit::Week, DateRange::new(date("2025-06-02"), date(to)), Weekday::Monday);
        assert_eq!(["2025-06-14", "2025-06-15"].map(cut), [true, false]);
    }
}
