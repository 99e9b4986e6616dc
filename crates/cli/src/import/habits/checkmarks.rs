//! The days of one habit in Loop's export.

use std::io::Cursor;

use anyhow::{Context, Result};
use daybit_core::DayStatus;

use super::Entry;
use super::loop_tracker::Options;
use super::target::{Frequency, Kind, Target};
use crate::table::{Column, Table, cells};
use crate::terminal::quote;

const UNKNOWN: i64 = -1;
const NO: i64 = 0;
/// Not due, because the habit was done often enough on the days around it.
const YES_AUTO: i64 = 1;
const YES_MANUAL: i64 = 2;
const SKIP: i64 = 3;

/// `--at-least` or `--at-most` takes the place of the habit's own target.
pub fn read(bytes: Vec<u8>, kind: Kind, frequency: Frequency, options: &Options) -> Result<Vec<Entry>> {
    let [date, value] = ["Date", "Value"].map(Column::named);
    // Up to Loop 2.3.0, the file has no header.
    let mut table = Table::with_default_header(Cursor::new(bytes), options.text.encoding, &[&date, &value]);
    let (date, value) = (table.header.require(&date)?, table.header.require(&value)?);
    let note = table.header.find(&Column::named("Notes"))?;
    let dates = table.date_reader(date, &options.dates)?;
    let mut rows = Vec::new();
    table.for_each_row(|row| {
        let note = note.map_or("", |column| row.cell(column)).to_owned();
        rows.push((dates.date(row.cell(date))?, read_value(row.cell(value))?, note, row.line));
        Ok(())
    })?;

    let needed = |target: Option<Target>| {
        target.map(Some).context(
            "it records amounts, but the export has no target for them. Pass --at-least or --at-most; \
             with --at-least 0, any amount above 0 is done",
        )
    };
    let given = options.target();
    let target = match kind {
        Kind::Numeric(Some(own)) if given.is_none() => {
            let mut amounts = Vec::from_iter(rows.iter().filter_map(|row| Some((row.0, amount(row.1)?))));
            amounts.sort_by_key(|&(date, _)| date);
            own.check_period(frequency.days, &amounts)?;
            Some(own)
        }
        Kind::Numeric(_) => needed(given)?,
        Kind::Unstated if rows.iter().any(|&(_, value, ..)| value > SKIP) => needed(given)?,
        Kind::Unstated | Kind::YesOrNo => None,
    };
    Ok(rows
        .into_iter()
        .map(|(date, value, note, line)| Entry {
            date,
            status: status(value, target),
            amount: target.and(amount(value)),
            note,
            line,
        })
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
        _ => cells::ascii_digits(text)
            .parse()
            .ok()
            .with_context(|| format!("{} is not one of Loop's values", quote(text)))?,
    })
}

/// The amount that a value of a numeric habit stands for. Loop stores it in thousandths.
fn amount(value: i64) -> Option<f64> {
    (value > UNKNOWN && value != SKIP).then(|| value as f64 / 1000.0)
}

fn status(value: i64, target: Option<Target>) -> DayStatus {
    let is_done = match (value, target) {
        (SKIP, _) | (YES_AUTO, None) => return DayStatus::Excused,
        (_, None) => value >= YES_MANUAL,
        (_, Some(target)) => amount(value).is_some_and(|amount| target.is_met_by(amount)),
    };
    if is_done { DayStatus::CheckedIn } else { DayStatus::None }
}
