//! What the core reads from text, JSON and bytes, on seeded random input.

use std::collections::BTreeMap;

use daybit_core::member::RemindAt;
use daybit_core::stats::{DayBitmaps, Query};
use daybit_core::{Bitmap, Date, DayOff, History, Prize};
use fastrand::Rng;
use serde_json::{Value, json};

use crate::story::{MARKS, date, for_seeds, fuzz_seeds};

#[test]
fn fuzz_a_reminders_time_is_read_in_one_spelling_only() {
    for_seeds(fuzz_seeds(1000), |random| {
        let (hour, minute) = (random.u32(..30), random.u32(..70));
        let time = format!("{hour:02}:{minute:02}");
        assert_eq!(time.parse::<RemindAt>().is_ok(), hour < 24 && minute < 60, "{time}");

        let mut text = if random.u8(..4) == 0 { "off".to_owned() } else { time };
        let start = random.usize(..text.len());
        let pieces = ["", "0", "9", ":", "+", "-", " ", "O", "f", "٣", "：", "\0"];
        text.replace_range(start..start + random.usize(..2), pieces[random.usize(..pieces.len())]);
        if let Ok(read) = text.parse::<RemindAt>() {
            assert_eq!(read.to_string(), text);
        }
    });
}

#[test]
fn fuzz_a_packed_history_keeps_every_kind_of_day() {
    for_seeds(fuzz_seeds(300), |random| {
        let mut history = History::default();
        let first = Date::EARLIEST + random.i32(0..=Date::LATEST - Date::EARLIEST - 100);
        for _ in 0..random.usize(..200) {
            let day = first + random.i32(0..=100);
            match random.usize(..6) {
                4 => history.set_day_off(day, DayOff::Rest),
                5 => history.set_day_off(day, DayOff::Paused),
                mark => history.set(day, MARKS[mark].1),
            }
        }
        assert_eq!(History::from_bytes(&history.to_bytes()), history);

        // Whatever the bytes, no day comes out as both done and excused.
        let noise = Vec::from_iter((0..random.usize(..60)).map(|_| random.u8(..8)));
        assert!(History::from_bytes(&noise).months().all(|(_, it)| (it.mask & it.excused_mask).is_empty()));
    });
}

#[test]
fn fuzz_a_prize_is_a_whole_number_or_an_object_of_them() {
    let whole = [json!(0), json!(-7), json!(i64::MAX)];
    let other = [json!(u64::MAX), json!(1.5), json!("5"), json!(null), json!([1]), json!(true)];
    for_seeds(fuzz_seeds(300), |random| {
        let mut value = || {
            let values = if random.u8(..4) == 0 { &other[..] } else { &whole };
            values[random.usize(..values.len())].clone()
        };
        let (points, cards) = (value(), value());
        let read = |json: &Value| serde_json::from_value::<Prize>(json.clone()).ok();
        assert_eq!(read(&points), points.as_i64().map(Prize::from));

        let object = json!({ "points": points, "items": { "card": cards } });
        let written_back = read(&object).map(|prize| json!(prize));
        assert_eq!(written_back, (points.is_i64() && cards.is_i64()).then_some(object));
    });
}

/// A query over six days from `first`, and the users from 0 to 63 whom it matches, as bits.
///
/// A user came on the nth day if their number has the nth bit, so there is one for each combination of days.
fn random_query(random: &mut Rng, first: Date, depth: u32) -> (Value, u64) {
    let (name, join): (_, fn(u64, u64) -> u64) = match random.u8(..if depth == 0 { 1 } else { 5 }) {
        0 => {
            let day = random.i32(0..6);
            return (json!({ "on": first + day }), users_of(day).map(|user| 1 << user).sum());
        }
        1 => {
            let (part, users) = random_query(random, first, depth - 1);
            return (json!({ "not": part }), !users);
        }
        2 => ("and", |a, b| a & b),
        3 => ("or", |a, b| a | b),
        _ => ("xor", |a, b| a ^ b),
    };
    let (parts, users): (Vec<_>, Vec<_>) =
        (0..random.usize(1..4)).map(|_| random_query(random, first, depth - 1)).unzip();
    (json!({ name: parts }), users.into_iter().reduce(join).expect("a part"))
}

fn users_of(day: i32) -> impl Iterator<Item = u32> {
    (0..64).filter(move |user| user >> day & 1 == 1)
}

#[test]
fn fuzz_a_formula_agrees_with_its_truth_table() {
    let first = date("2025-01-29");
    let days = DayBitmaps((0..6).map(|day| (first + day, users_of(day).collect())).collect());
    for_seeds(fuzz_seeds(300), |random| {
        let (json, users) = random_query(random, first, 4);
        let query: Query = serde_json::from_value(json).expect("a query");
        assert_eq!(query.validate(), Ok(()));
        let found = query.evaluate(&days, &BTreeMap::new(), &(0..64).collect());
        assert_eq!(found, Bitmap::from_bytes(&users.to_le_bytes()), "{query:?}");
    });
}
