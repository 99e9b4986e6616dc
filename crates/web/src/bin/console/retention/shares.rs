//! The arithmetic of the retention table.

use daybit_api::stats::Cohort;
use daybit_core::stats::Unit;
use daybit_core::{Date, DateRange, Weekday};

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

    /// All cohorts together, leaving out the period that each row ends with if it is unfinished.
    pub fn overall(cohorts: &[Cohort], later: usize, ends_unfinished: bool) -> Option<Self> {
        let finished =
            cohorts.iter().filter(|cohort| later + usize::from(ends_unfinished) < cohort.retained.len());
        let shares = finished.filter_map(|cohort| Self::of(cohort, later));
        shares.reduce(|sum, one| Self { retained: sum.retained + one.retained, size: sum.size + one.size })
    }

    /// Rounded, but 0 only for nobody and 100 only for everybody.
    pub fn percent(self) -> u64 {
        let rounded = (200 * self.retained + self.size) / (2 * self.size);
        rounded.clamp(u64::from(self.retained > 0), 99 + u64::from(self.retained == self.size))
    }
}

/// Whether the last period is still running, or is cut short by the range.
pub fn ends_unfinished(unit: Unit, range: DateRange, today: Date, week_starts_on: Weekday) -> bool {
    let next_day_starts_a_period =
        unit.periods(DateRange::new(range.to, range.to + 1), week_starts_on).len() == 2;
    range.to >= today || !next_day_starts_a_period
}

#[cfg(test)]
mod tests {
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
        };
        let cohorts = [cohort(&[90, 45, 30, 3]), cohort(&[10, 10, 1]), cohort(&[50, 2]), cohort(&[7])];
        assert_eq!(Share::overall(&cohorts, 1, true), Some(Share { retained: 55, size: 100 }));
        assert_eq!(Share::overall(&cohorts, 1, false), Some(Share { retained: 57, size: 150 }));
        assert_eq!(Share::overall(&cohorts, 3, true), None);
    }

    #[test]
    fn rounding_hides_nobody() {
        assert_eq!(
            [0, 1, 125, 999, 1000].map(|retained| Share { retained, size: 1000 }.percent()),
            [0, 1, 13, 99, 100]
        );
    }

    #[test]
    fn a_week_is_finished_once_its_last_day_has_passed() {
        let unfinished = |to, today| {
            ends_unfinished(
                Unit::Week,
                DateRange::new(date("2025-06-02"), date(to)),
                date(today),
                Weekday::Monday,
            )
        };
        assert!(unfinished("2025-06-14", "2025-07-01"));
        assert!(unfinished("2025-06-15", "2025-06-15"));
        assert!(!unfinished("2025-06-15", "2025-06-16"));
    }
}
