use std::collections::{BTreeMap, BTreeSet};

use daybit_core::{Bitmap, DateRange, DayStatus, History, Mask, MonthMasks, Weekday};

use crate::model::naive_streaks;
use crate::story::{MARKS, date, for_seeds, history};

#[test]
fn days_1_2_3_and_5_are_23() {
    let masks = history("###.#", date("2023-09-05")).month(date("2023-09-05").month());
    assert_eq!((masks.mask, masks.mask.first(), masks.mask.last()), (Mask(23), Some(1), Some(5)));
}

#[test]
fn runs_read_the_same_from_either_end() {
    for_seeds(200, |random| {
        for mask in [Mask(random.u32(..)), Mask(u32::MAX), Mask::EMPTY] {
            let days: Vec<_> = (1..=32).filter(|&day| mask.contains(day)).collect();
            let mut runs: Vec<_> =
                days.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..run[run.len() - 1] + 1).collect();
            assert_eq!(Vec::from_iter(mask.runs()), runs);
            runs.reverse();
            assert_eq!(Vec::from_iter(mask.runs().rev()), runs);
        }
    });
}

#[test]
fn packed_bytes_reach_from_the_first_month_to_the_last() {
    let mut history = History::default();
    history.set(date("1900-01-02"), DayStatus::MadeUp);
    history.set(date("2999-12-31"), DayStatus::Excused);
    let bytes = [[0, 0, 2, 0, 0, 0], [1, 0, 2, 0, 0, 0], [0xaf, 0x9a, 0, 0, 0, 0x40]].concat();
    assert_eq!((history.to_bytes(), History::from_bytes(&bytes)), (bytes, history));
}

#[test]
fn a_week_crosses_the_new_year() {
    let history = history("#######", date("2027-01-03"));
    let start = date("2027-01-01").week_start(Weekday::Monday);
    assert_eq!((start, history.week(start)), (date("2026-12-28"), Mask(127)));
    assert_eq!(history.week(date("2027-01-01").week_start(Weekday::Sunday)), Mask(0b111_1110));
}

#[test]
fn a_bit_past_the_end_of_the_month_is_invalid() {
    let masks = MonthMasks { excused_mask: Mask::of_day(29), ..Default::default() };
    assert_eq!(masks.validate(date("2028-02-01").month()), Ok(()));
    let invalid = masks.validate(date("2027-02-01").month()).unwrap_err();
    assert_eq!(invalid.to_string(), "excused_mask sets day 29, but 2027-02 has 28 days");
}

#[test]
fn a_history_agrees_with_a_plain_set_of_dates() {
    for_seeds(200, |random| {
        let range = DateRange::new(date("2027-11-20"), date("2028-03-10"));
        let (mut history, mut days) = (History::default(), BTreeMap::new());
        for _ in 0..random.usize(..600) {
            let day = range.from + random.i32(0..range.day_count() as i32);
            let (_, status) = MARKS[[0, 0, 0, 0, 0, 1, 2, 3][random.usize(..8)]];
            history.set(day, status);
            days.insert(day, status);
        }
        days.retain(|_, status| *status != DayStatus::None);
        let done: BTreeSet<_> =
            days.iter().filter(|(_, status)| status.is_done()).map(|(&day, _)| day).collect();

        assert_eq!(history.validate(), Ok(()));
        assert_eq!(History::from_bytes(&history.to_bytes()), history);
        assert_eq!(history.streaks(), naive_streaks(&days));
        assert_eq!(history.total() as usize, done.len());
        assert_eq!(
            (history.first_done(), history.last_marked()),
            (done.first().copied(), days.keys().last().copied())
        );
        for day in range.dates() {
            assert_eq!(history.status(day), days.get(&day).copied().unwrap_or(DayStatus::None));
            let week =
                (0..7).filter(|&offset| done.contains(&(day + offset))).map(|offset| 1 << offset).sum();
            assert_eq!(history.week(day), Mask(week));
        }
    });
}

#[test]
fn a_bitmap_agrees_with_a_plain_set() {
    for_seeds(200, |random| {
        let mut set = || -> BTreeSet<u32> {
            let bound = random.u32(1..400);
            (0..random.usize(..200)).map(|_| random.u32(..bound)).collect()
        };
        let (a, b) = (set(), set());
        let bitmap =
            |set: &BTreeSet<u32>| Bitmap::from_bytes(&set.iter().copied().collect::<Bitmap>().to_bytes());
        let combined = |operation: fn(&mut Bitmap, &Bitmap)| {
            let mut result = bitmap(&a);
            operation(&mut result, &bitmap(&b));
            result.iter().collect::<BTreeSet<_>>()
        };
        assert_eq!(combined(|a, b| *a &= b), &a & &b);
        assert_eq!(combined(|a, b| *a |= b), &a | &b);
        assert_eq!(combined(|a, b| *a ^= b), &a ^ &b);
        assert_eq!(bitmap(&a).count_in_both(&bitmap(&b)) as usize, (&a & &b).len());
    });
}
