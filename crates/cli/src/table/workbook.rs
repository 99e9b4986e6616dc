//! An .xlsx workbook. A sheet is written out as CSV, a line for each row, and then read like any other table.

use std::collections::HashSet;
use std::fs::File;
use std::io::{BufReader, BufWriter, Write};

use anyhow::{Context, Result, bail, ensure};
use calamine::{DataRef, ExcelDateTime, Reader, SheetType, Xlsx};

use super::ids::DIGITS_KEPT;
use super::{Column, Table};
use crate::terminal::{quote, quote_each};

/// The size of a sheet.
const ROWS: u32 = 1 << 20;
const COLUMNS: u32 = 1 << 14;

/// Unicode's "next line".
const LINE_END: &str = "\u{85}";

type Workbook = Xlsx<BufReader<File>>;

/// The sheet that is `wanted`, or else the only one with the `required` columns.
pub fn table(file: File, wanted: Option<&str>, required: &[&Column]) -> Result<Table<File>> {
    let mut workbook = Workbook::new(BufReader::new(file))
        .ok()
        .context("it is a zip file, but no whole .xlsx workbook. Save the table as .xlsx or CSV")?;
    let sheets = workbook.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let names: Vec<String> = sheets.map(|sheet| sheet.name.clone()).collect();

    let (mut found, mut first_error) = (Vec::new(), None);
    for name in names.iter().filter(|name| wanted.is_none_or(|wanted| wanted == *name)) {
        let sheet = || format!("sheet {}", quote(name));
        match Table::new(as_csv(&mut workbook, name).with_context(sheet)?, None, required) {
            Ok(table) => found.push((name, table)),
            Err(error) => _ = first_error.get_or_insert(error.context(sheet())),
        }
    }
    ensure!(
        found.len() <= 1,
        "the sheets {} all have the columns. Import each with --sheet",
        quote_each(found.iter().map(|(name, _)| name))
    );
    match (found.pop(), first_error) {
        (Some((_, table)), _) => Ok(table),
        (None, Some(error)) => Err(error),
        (None, None) => bail!("it has no such sheet. --sheet can be one of: {}", quote_each(&names)),
    }
}

fn as_csv(workbook: &mut Workbook, sheet: &str) -> Result<File> {
    // A workbook stores a plain date as its midnight. Only the rest of the column tells the two apart.
    let mut columns_with_times = HashSet::new();
    let mut cells = workbook.worksheet_cells_reader(sheet)?;
    while let Some(cell) = cells.next_cell()? {
        if matches!(cell.get_value(), DataRef::DateTime(time) if time.as_f64().fract() != 0.0) {
            columns_with_times.insert(cell.get_position().1);
        }
    }
    drop(cells);

    let mut csv = BufWriter::new(tempfile::tempfile()?);
    let mut last = None;
    let mut cells = workbook.worksheet_cells_reader(sheet)?;
    while let Some(cell) = cells.next_cell()? {
        let (row, column) = cell.get_position();
        ensure!(row < ROWS && column < COLUMNS && last < Some((row, column)), "its cells are out of order");
        let text = text_of(cell.get_value(), columns_with_times.contains(&column));
        if text.is_empty() {
            continue;
        }
        let (last_row, last_column) = last.replace((row, column)).unwrap_or_default();
        let line_ends = "\n".repeat((row - last_row) as usize);
        let commas = ",".repeat(if row == last_row { column - last_column } else { column } as usize);
        // A line end inside a cell would put the row numbers in errors out of step. This stand-in is still
        // trimmed as space, and still marks an id as damaged.
        write!(csv, "{line_ends}{commas}\"{}\"", text.replace('"', "\"\"").replace(['\r', '\n'], LINE_END))?;
    }
    Ok(csv.into_inner()?)
}

fn text_of(value: &DataRef, has_time: bool) -> String {
    match value {
        // Such a number has lost digits, and in this form it is refused as an id.
        DataRef::Float(number) if number.abs() >= 10_f64.powi(DIGITS_KEPT as i32) => {
            format!("{number:E}").replace('E', "E+")
        }
        DataRef::Float(number) => number.to_string(),
        DataRef::Int(number) => number.to_string(),
        DataRef::Bool(truth) => truth.to_string(),
        DataRef::DateTime(time) => date_text(time, has_time),
        DataRef::SharedString(text) => (*text).to_owned(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text.clone(),
        DataRef::Error(_) => "#N/A".to_owned(),
        DataRef::Empty => String::new(),
    }
}

fn date_text(time: &ExcelDateTime, has_time: bool) -> String {
    // Below 1 it is a time of day alone, and a workbook's dates end with the year 9999.
    if time.is_duration() || !(1.0..2_958_466.0).contains(&time.as_f64()) {
        return time.as_f64().to_string();
    }
    let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
    let date = format!("{year:04}-{month:02}-{day:02}");
    if has_time { format!("{date} {hour:02}:{minute:02}:{second:02}") } else { date }
}
