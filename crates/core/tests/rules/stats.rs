use std::collections::BTreeMap;

use daybit_core::stats::{DatePair, DayBitmaps, Query, Series, Unit, changes};
use daybit_core::{DateRange, DayStatus, History, Weekday};

use crate::story::{MARKS, date, for_seeds};

#[test]
fn bitmaps_follow_any_sequence_of_changes() {
    for_seeds(100, |random| {
        let range = DateRange::new(date("2025-01-25"), date("2025-02-05"));
        let (mut history, mut series) = (History::default(), BTreeMap::<Series, DayBitmaps>::new());
        for _ in 0..60 {
            let before = history.clone();
            history.set(range.from + random.i32(0..12), MARKS[random.usize(..4)].1);
            for change in changes(&before, &history) {
                let bitmap = series.entry(change.series).or_default().0.entry(change.date).or_default();
                assert!(bitmap.set(7, change.present), "no change is needless");
            }

            let has = |which, day| {
                series.get(&which).is_some_and(|days| days.any(DateRange::new(day, day)).contains(7))
            };
            let first = range.dates().find(|&day| history.status(day) == DayStatus::CheckedIn);
            for day in range.dates() {
                assert_eq!(has(Series::CheckedIn, day), history.status(day) == DayStatus::CheckedIn);
                assert_eq!(has(Series::MadeUp, day), history.status(day) == DayStatus::MadeUp);
                assert_eq!(has(Series::New, day), first == Some(day));
            }
            assert_eq!(has(Series::Everyone, Series::UNDATED), history.total() > 0);
        }
    });
}

#[test]
fn periods_start_whole_and_stop_with_the_range() {
    let range = DateRange::new(date("2026-12-30"), date("2027-01-05"));
    let periods = |unit: Unit| -> Vec<_> {
        unit.periods(range, Weekday::Monday)
            .iter()
            .map(|period| format!("{} {}", period.from, period.to))
            .collect()
    };
    assert_eq!(periods(Unit::Week), ["2026-12-28 2027-01-03", "2027-01-04 2027-01-05"]);
    assert_eq!(periods(Unit::Month), ["2026-12-01 2026-12-31", "2027-01-01 2027-01-05"]);
}

#[test]
fn a_year_of_days_is_within_the_limits_and_a_deep_query_is_not() {
    let year = date("2028-01-01");
    assert_eq!(Query::Or((0..366).map(|day| Query::On(year + day)).collect()).validate(), Ok(()));
    let deep = (0..16).fold(Query::On(year), |query, _| Query::Not(Box::new(query)));
    assert_eq!(deep.validate().unwrap_err().to_string(), "query must be at most 16 levels deep");
    assert!(Query::Any(DatePair([year, year - 1])).validate().is_err());
    assert!(Query::And(vec![]).validate().is_err());
}
