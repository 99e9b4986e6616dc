use serde::de::DeserializeOwned;
use serde_json::json;

use super::{parse_object, parse_query, refuse_unknown_field};
use crate::check_ins::{Adjustment, LedgerParams, MakeUp, RepairDay};
use crate::imports::Import;
use crate::stats::{RangeParams, SegmentRequest};
use crate::users::TokenRequest;
use crate::{Code, Problem};

fn body_error<T: DeserializeOwned>(json: &str) -> String {
    parse_object::<T>(json.as_bytes()).err().expect("the body is refused").detail
}

fn query_error<T: DeserializeOwned>(query: &str) -> String {
    parse_query::<T>(query).err().expect("the query is refused").detail
}

#[test]
fn a_missing_field_is_named_by_its_whole_path() {
    assert_eq!(body_error::<MakeUp>("{}"), "`date` is required.");
    assert_eq!(body_error::<Import>(r#"{"days":[{"user":"a"}]}"#), "`days[0].date` is required.");
    assert_eq!(query_error::<RangeParams>("from=2025-06-01"), "`to` is required.");
}

#[test]
fn a_repeated_field_is_named() {
    assert_eq!(body_error::<Adjustment>(r#"{"points":1,"points":2}"#), "`points` is given twice.");
    assert_eq!(query_error::<LedgerParams>("limit=1&limit=2"), "`limit` is given twice.");
}

#[test]
fn an_unknown_field_is_told_from_a_wrong_value() {
    let is_unknown = |part| refuse_unknown_field::<MakeUp>(part).is_err();
    assert!(is_unknown(json!({ "day": null })));
    assert!(!is_unknown(json!({ "date": null })));
}

#[test]
fn numbers_are_described_without_the_names_of_their_types() {
    assert_eq!(
        body_error::<TokenRequest>(r#"{"expires_in":-1}"#),
        "`expires_in` is not valid: invalid value: integer `-1`, expected a whole number from 0 to 4294967295."
    );
    assert_eq!(
        body_error::<Adjustment>(r#"{"points":true}"#),
        "`points` is not valid: invalid type: boolean `true`, expected a whole number."
    );
    assert!(body_error::<Adjustment>(r#"{"freezes":true}"#).ends_with("from -2147483648 to 2147483647."));
    assert_eq!(query_error::<LedgerParams>("limit=ten"), "`limit` must be a whole number, 0 or more.");
}

#[test]
fn a_choice_of_the_wrong_shape_is_told_the_right_one() {
    let shape = "must be a string for a choice, or an object with exactly one key for a query.";
    assert_eq!(body_error::<RepairDay>(r#"{"status":1}"#), format!("`status` {shape}"));
    assert_eq!(body_error::<SegmentRequest>(r#"{"query":{}}"#), format!("`query` {shape}"));
}

#[test]
fn deep_nesting_names_the_outermost_field() {
    let body = format!(r#"{{"query":{}1{}"#, r#"{"not":"#.repeat(200), "}".repeat(201));
    assert_eq!(body_error::<SegmentRequest>(&body), "`query` is nested too deeply.");
}

#[test]
fn the_apis_own_reasons_lose_the_line_and_column() {
    assert_eq!(
        body_error::<TokenRequest>(r#"{"programs":["A"]}"#),
        "`programs[0]` must be 1 to 64 of the characters a-z, 0-9 and -."
    );
}

#[test]
fn an_unreadable_key_names_its_object() {
    let detail = body_error::<daybit_core::Rules>(r#"{"rewards":{"streak":{"seven":1}}}"#);
    assert!(detail.starts_with("`rewards.streak` "), "{detail}");
}

#[test]
fn long_input_is_not_quoted_whole() {
    let body = json!({ "x".repeat(10_000): 1 }).to_string();
    assert!(body_error::<MakeUp>(&body).len() < 1000);
}

/// The text with a few bytes removed, repeated or replaced.
fn damaged(text: &str, random: &mut fastrand::Rng) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..random.usize(1..4) {
        let at = random.usize(..bytes.len());
        match random.u8(..4) {
            0 => drop(bytes.remove(at)),
            1 => bytes.insert(at, bytes[at]),
            2 => bytes[at] = random.choice(*b"{}[]\":,\\%&=-09e").unwrap(),
            _ => bytes[at] = random.u8(..),
        }
    }
    bytes
}

fn assert_taken_or_refused(sample: &str, read: impl Fn(&[u8]) -> Option<Problem>) {
    let rounds = std::env::var("FUZZ_ROUNDS").map_or(1000, |rounds| rounds.parse().unwrap());
    let refusals: Vec<_> =
        (0..rounds).filter_map(|seed| read(&damaged(sample, &mut fastrand::Rng::with_seed(seed)))).collect();
    for problem in &refusals {
        let names_a_field = problem.code == Code::InvalidInput && problem.field.is_some();
        assert!(names_a_field || problem.code == Code::MalformedBody, "{problem:?}");
    }
    assert!(
        (1..rounds as usize).contains(&refusals.len()),
        "{} of {rounds} refused: {sample}",
        refusals.len()
    );
}

#[test]
fn fuzz_damaged_input_is_taken_or_refused_with_its_cause() {
    let import = r#"{"months":[{"user":"用户-42","month":"2025-06","mask":23}]}"#;
    assert_taken_or_refused(import, |bytes| parse_object::<Import>(bytes).err());
    let segment = r#"{"query":{"and":[{"on":"2025-06-01"},{"not":{"on":"2025-06-02"}}]},"limit":100}"#;
    assert_taken_or_refused(segment, |bytes| parse_object::<SegmentRequest>(bytes).err());
    assert_taken_or_refused("limit=10&date=2025-06-01", |bytes| {
        parse_query::<LedgerParams>(&String::from_utf8_lossy(bytes)).err()
    });
}
