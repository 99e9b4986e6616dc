use serde::de::DeserializeOwned;
use serde_json::json;

use super::{parse_object, parse_query, refuse_unknown_field};
use crate::check_ins::{Adjustment, LedgerParams, MakeUp, RepairDay};
use crate::imports::Import;
use crate::stats::{RangeParams, SegmentRequest};
use crate::users::TokenRequest;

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
