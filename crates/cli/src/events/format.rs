//! An event as a line of text.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;

const COLUMNS: [&str; 11] = [
    "id",
    "type",
    "timestamp",
    "user",
    "program",
    "date",
    "streak",
    "points",
    "points_change",
    "would_break",
    "entries",
];

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Jsonl,
    Csv,
}

impl Format {
    pub fn of_file(path: Option<&Path>) -> Self {
        let is_csv = path.and_then(Path::extension).is_some_and(|ending| ending.eq_ignore_ascii_case("csv"));
        if is_csv { Self::Csv } else { Self::Jsonl }
    }

    /// What a new file starts with.
    pub fn header(self) -> String {
        match self {
            Self::Jsonl => String::new(),
            Self::Csv => COLUMNS.join(",") + "\n",
        }
    }

    pub fn line(self, event: &Value) -> String {
        match self {
            Self::Jsonl => format!("{event}\n"),
            Self::Csv => COLUMNS.map(|column| csv_cell(event, column)).join(",") + "\n",
        }
    }
}

/// Text is always in quotes and a missing value never is, which is how a warehouse tells the two apart.
fn csv_cell(event: &Value, column: &str) -> String {
    let data = &event["data"];
    if column == "points_change" {
        let entries = data["entries"].as_array().into_iter().flatten();
        return entries
            .filter_map(|entry| entry["points"].as_i64())
            .map(i128::from)
            .sum::<i128>()
            .to_string();
    }
    match event.get(column).unwrap_or(&data[column]) {
        Value::Null => String::new(),
        Value::String(text) => quoted(text),
        plain @ (Value::Bool(_) | Value::Number(_)) => plain.to_string(),
        nested => quoted(&nested.to_string()),
    }
}

/// An apostrophe keeps a spreadsheet from running text as a formula. Text that starts with an apostrophe gets
/// another, so that taking one off always gives the text back.
fn quoted(text: &str) -> String {
    let needs_apostrophe =
        text.starts_with(|c: char| c.is_whitespace() || c.is_control() || "=+-@＝＋－＠'".contains(c));
    format!("\"{}{}\"", if needs_apostrophe { "'" } else { "" }, text.replace('"', "\"\""))
}
