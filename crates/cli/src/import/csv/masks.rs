//! Rows that hold a month or a week as the bits of a number.

use anyhow::{Context, Result, ensure};
use daybit_core::{Date, DateRange, Mask, Weekday};

use super::Options;
use crate::table::dates::DateReader;
use crate::table::{Column, Header, Row, cells};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Period {
    /// Day d of the month is 1 << (d-1)
    Month,
    /// Monday is 1, and Sunday is 1 << 6
    Week,
}

/// Where a row names its period.
pub struct Periods {
    period: Period,
    /// It holds the month if there is a `year_column`, and otherwise a date within the period.
    pub column: usize,
    pub year_column: Option<usize>,
}

impl Periods {
    /// Columns for the year and the month are preferred to a date, which may only say when the row was written.
    pub fn new(period: Period, header: &Header, options: &Options) -> Result<Self> {
        let year = Column::chosen("--year-column", options.year_column.as_deref(), &["year", "年", "年份"]);
        let month =
            Column::chosen("--month-column", options.month_column.as_deref(), &["month", "月", "月份"]);
        let is_named = options.year_column.is_some() || options.month_column.is_some();
        ensure!(
            period == Period::Month || !is_named,
            "--year-column and --month-column are for --masks month"
        );
        let has_both = period == Period::Month && header.has(&year) && header.has(&month);
        if is_named || has_both && options.date_column.is_none() {
            return Ok(Self {
                period,
                column: header.require(&month)?,
                year_column: Some(header.require(&year)?),
            });
        }
        let option = "--date-column, or with --year-column and --month-column";
        let date = Column::chosen(option, options.date_column.as_deref(), &["ctime", "date"]);
        Ok(Self { period, column: header.require(&date)?, year_column: None })
    }

    pub fn of(&self, row: &Row, reader: &DateReader) -> Result<DateRange> {
        let text = row.cell(self.column);
        Ok(match (self.period, self.year_column) {
            (Period::Month, Some(year)) => reader.month_in_year(row.cell(year), text)?.range(),
            (Period::Month, None) => reader.month(text)?.range(),
            (Period::Week, _) => DateRange::week_of(reader.date(text)?, Weekday::Monday),
        })
    }
}

/// The dates that the mask in `text` sets.
pub fn dates(period: DateRange, text: &str) -> Result<impl Iterator<Item = Date>> {
    let (first, length) = (period.from, period.day_count());
    let mask = Mask(cells::exact_number(text, u32::MAX.into()).context("mask")? as u32);
    let last = mask.last().unwrap_or(0);
    ensure!(last <= length, "mask {} sets day {last}, but the period from {first} has {length} days", mask.0);
    Ok(mask.days().map(move |day| first + (day as i32 - 1)))
}
