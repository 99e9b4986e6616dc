//! Keeps the dates in the OpenAPI document's examples recent, since an old make-up or mark is refused.

use daybit_core::{Date, Month};
use serde_json::Value;

/// Examples are written as if this were yesterday: 2026-09-17.
const WRITTEN_FOR: Date = Date::from_epoch_days(20_713);

pub fn move_examples(document: &mut Value, yesterday: Date) {
    visit(document, false, yesterday);
}

fn visit(value: &mut Value, in_example: bool, yesterday: Date) {
    match value {
        Value::Object(fields) => {
            for (name, field) in fields {
                visit(field, in_example || name == "example" || name == "examples", yesterday);
            }
        }
        Value::Array(items) => items.iter_mut().for_each(|item| visit(item, in_example, yesterday)),
        Value::String(text) if in_example => {
            if let Some(moved) = moved(text, yesterday) {
                *text = moved;
            }
        }
        _ => {}
    }
}

/// `None` unless it is a month, a date or an instant.
fn moved(text: &str, yesterday: Date) -> Option<String> {
    if let Ok(month) = text.parse::<Month>() {
        return Some((yesterday.month() + (month - WRITTEN_FOR.month())).to_string());
    }
    let (date, time) = text.split_at_checked("YYYY-MM-DD".len())?;
    Some(format!("{}{time}", yesterday + (date.parse::<Date>().ok()? - WRITTEN_FOR)))
}
