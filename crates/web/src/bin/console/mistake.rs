//! What is wrong in a form. The core decides that, and this says it in the operator's language.

use std::str::FromStr;

use daybit_core::Invalid;
use daybit_core::rules::{
    MAX_CYCLE_DAYS, MAX_FREEZES, MAX_MAKE_UP_DAYS, MAX_MAKE_UPS_PER_MONTH, MAX_NAME_CHARS, MAX_POINTS,
    MAX_THRESHOLD_DAYS, MAX_THRESHOLDS,
};
use daybit_core::timeline::MAX_KEEP_DAYS;
use daybit_web::{format, tr};

/// The field of a new program's or timeline's name in the API.
pub const ID: &str = "id";

#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    /// A path such as `make_ups.cost`. It may go on, as in `rewards.daily[2]`.
    pub field: String,
    pub message: String,
}

impl Mistake {
    pub fn new(field: &str, message: String) -> Self {
        Self { field: field.to_owned(), message }
    }

    /// Says what the field allows.
    pub fn at(field: &str) -> Self {
        Invalid::new(field, "is not valid").into()
    }

    pub fn id_taken() -> Self {
        Self::new(ID, tr!("That id is already in use.", "该 ID 已被使用。"))
    }
}

impl From<Invalid> for Mistake {
    fn from(invalid: Invalid) -> Self {
        Self::new(&invalid.field, allowed_in(&invalid.field).unwrap_or_else(|| invalid.to_string()))
    }
}

pub fn required<T: FromStr>(typed: &str, field: &str) -> Result<T, Mistake> {
    typed.trim().parse().map_err(|_| Mistake::at(field))
}

pub fn optional<T: FromStr>(typed: &str, field: &str) -> Result<Option<T>, Mistake> {
    (!typed.trim().is_empty()).then(|| required(typed, field)).transpose()
}

fn allowed_in(field: &str) -> Option<String> {
    let most_points = format::number(MAX_POINTS);
    let whole = |least: i64, most: i64| {
        let most = format::number(most);
        tr!("Use a whole number from {least} to {most}.", "请输入 {least} 到 {most} 的整数。")
    };
    let thresholds = |most_days: u32| {
        let most_days = format::number(most_days.into());
        tr!(
            "Each of at most {MAX_THRESHOLDS} rows needs 1 to {most_days} days and 0 to {most_points} points.",
            "最多 {MAX_THRESHOLDS} 行，每行天数为 1 到 {most_days}，积分为 0 到 {most_points}。"
        )
    };
    let path: Vec<_> = field.split(['.', '[']).collect();
    Some(match path[..] {
        [ID] => tr!("Use 1 to 64 of a-z, 0-9 and -.", "请使用 1 到 64 个字符，限 a-z、0-9 和 -。"),
        ["name"] => tr!("Use at most {MAX_NAME_CHARS} characters.", "最多 {MAX_NAME_CHARS} 个字符。"),
        ["starts_on"] => tr!("Use a date from 1900 to 2999.", "请输入 1900 至 2999 年之间的日期。"),
        ["ends_on"] => {
            tr!("Use a date from the first day to 2999.", "请输入不早于开始日期、不晚于 2999 年的日期。")
        }
        ["rewards", "daily", ..] => tr!(
            "List at most {MAX_CYCLE_DAYS} whole numbers from 0 to {most_points}, such as 10, 10, 1000.",
            "最多 {MAX_CYCLE_DAYS} 个整数，每个为 0 到 {most_points}，例如 10, 10, 1000。"
        ),
        ["rewards", "week_total", ..] => thresholds(7),
        ["rewards", "month_total", ..] => thresholds(31),
        ["rewards", ..] => thresholds(MAX_THRESHOLD_DAYS),
        [_, "cost"] => whole(0, MAX_POINTS),
        ["make_ups", "within_days"] => whole(1, MAX_MAKE_UP_DAYS.into()),
        ["make_ups", "per_month"] => whole(1, MAX_MAKE_UPS_PER_MONTH.into()),
        ["freezes", "earn_every"] => whole(1, MAX_THRESHOLD_DAYS.into()),
        ["freezes", "max_held"] => whole(1, MAX_FREEZES.into()),
        ["keep_days"] => whole(1, MAX_KEEP_DAYS.into()),
        _ => return None,
    })
}
