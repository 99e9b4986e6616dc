//! The days of one habit in Loop's export.

use std::io::Cursor;

use anyhow::{Context, Result};
use daybit_core::DayStatus;

use super::Entry;
use crate::table::{self, Column, Table};
use crate::terminal::quote;

const UNKNOWN: i64 = -1;
const NO: i64 = 0;
/// Not due, because the habit was done often enough on the days around it.
const YES_AUTO: i64 = 1;
const YES_MANUAL: i64 = 2;
const SKIP: i64 = 3;

#[derive(Clone, Copy)]
pub enum Kind {
    YesOrNo,
    Numeric(Option<Target>),
    /// Older exports give neither a habit's type nor its target.
    Unstated,
}

#[derive(Clone, Copy)]
pub enum Target {
    AtLeast(f64),
    AtMost(f64),
}

/// `given` takes the place of a numeric habit's own target.
pub fn read(
    bytes: Vec<u8>,
    kind: Kind,
    given: Option<Target>,
    options: &table::Options,
) -> Result<Vec<Entry>> {
    let [date, value] = ["Date", "Value"].map(Column::named);
    // Up to Loop 2.3.0, the file has no header.
    let mut table = Table::with_default_header(Cursor::new(bytes), options.encoding, &[&date, &value]);
    let (date, value) = (table.header.require(&date)?, table.header.require(&value)?);
    let dates = table.date_reader(date, options)?;
    let mut rows = Vec::new();
    table.for_each_row(|row| {
        rows.push((dates.date(row.cell(date))?, read_value(row.cell(value))?, row.line));
        Ok(())
    })?;

    let needed = |target: Option<Target>| {
        target.map(Some).context(
            "it records amounts, but the export has no target for them. Pass --at-least or --at-most; \
             with --at-least 0, any amount above 0 is done",
        )
    };
    let target = match kind {
        Kind::Numeric(own) => needed(given.or(own))?,
        Kind::Unstated if rows.iter().any(|&(_, value, _)| value > SKIP) => needed(given)?,
        Kind::Unstated | Kind::YesOrNo => None,
    };
    Ok(rows
        .into_iter()
        .map(|(date, value, line)| Entry { date, status: status(value, target), line })
        .collect())
}

/// Loop writes these words for numeric habits too: there, `NO` is the amount 0.
fn read_value(text: &str) -> Result<i64> {
    Ok(match text {
        "UNKNOWN" => UNKNOWN,
        "NO" => NO,
        "YES_AUTO" => YES_AUTO,
        "YES_MANUAL" => YES_MANUAL,
        "SKIP" => SKIP,
        _ => text.parse().ok().with_context(|| format!("{} is not one of Loop's values", quote(text)))?,
    })
}

/// As in Loop's own streaks, each day's amount is held against the whole target.
fn status(value: i64, target: Option<Target>) -> DayStatus {
    let amount = value as f64 / 1000.0;
    let is_done = match (value, target) {
        (SKIP, _) | (YES_AUTO, None) => return DayStatus::Excused,
        (..=UNKNOWN, _) => false,
        (_, None) => value >= YES_MANUAL,
        (_, Some(Target::AtLeast(target))) => amount > 0.0 && amount >= target,
        (_, Some(Target::AtMost(target))) => amount <= target,
    };
    if is_done { DayStatus::CheckedIn } else { DayStatus::None }
}
