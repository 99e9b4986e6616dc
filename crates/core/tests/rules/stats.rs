use std::collections::BTreeMap;

use daybit_core::stats::{DatePair, Flip, MonthBitmaps, Query, Series, Unit, flips};
use daybit_core::{Date, DateRange, DayStatus, History, Weekday};

use crate::story::{MARKS, date, for_seeds};

#[test]
fn bitmaps_follow_any_sequence_of_changes() {
    for_seeds(30, |random| {
        let range = DateRange::new(date("2025-01-25"), date("2025-02-05"));
        let users = [7, 600, 16_383];
        let (mut histories, mut stored) = (users.map(|_| History::default()), BTreeMap::<_, Vec<u8>>::new());
        for _ in 0..60 {
            let which = random.usize(..users.len());
            let (user, history) = (users[which], &mut histories[which]);
            let before = history.clone();
            history.set(range.from + random.i32(0..12), MARKS[random.usize(..4)].1);
            for flip in Flip::from_bytes(&Flip::to_bytes(&flips(&before, history))) {
                assert!(!flip.days.is_empty(), "no flip is needless");
                let key = (flip.series, flip.month);
                let mut bitmaps = MonthBitmaps::from_bytes(stored.remove(&key).unwrap_or_default());
                bitmaps.flip(user, flip.days);
                stored.insert(key, bitmaps.into_bytes());
            }

            let has = |series, date: Date| {
                let bytes = stored.get(&(series, date.month())).cloned().unwrap_or_default();
                MonthBitmaps::from_bytes(bytes).day(date.day()).contains(user)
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
