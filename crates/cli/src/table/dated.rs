//! Tables in which every row has a date.

use std::io::{Read, Seek};

use anyhow::{Result, ensure};

use super::dates::{self, DateReader};
use super::rows::UNCLOSED_QUOTE;
use super::{Options, Row, Table};

impl<R: Read + Seek> Table<R> {
    /// Goes through the whole table, since its last row may be the one that shows whether days come first.
    pub fn date_reader(&mut self, column: usize, options: &Options) -> Result<DateReader> {
        let (width, delimiter) = (self.header.width(), char::from(self.delimiter));
        let mut reader = DateReader::new(options.date_order, options.time_zone.clone());
        self.for_each_row(|row| {
            ensure!(!swallows_rows(row, column, width, delimiter), UNCLOSED_QUOTE);
            reader.learn_order(row.cell(column), row.line);
            Ok(())
        })?;
        Ok(reader)
    }
}

/// Two stray quotes make valid CSV of the rows between them: one cell, whose lines look like whole rows.
fn swallows_rows(row: &Row, date_column: usize, width: usize, delimiter: char) -> bool {
    let mut later_lines = row.cells().flat_map(|cell| cell.lines().skip(1));
    later_lines.any(|line| {
        line.split(delimiter).count() >= width
            && line.split(delimiter).nth(date_column).is_some_and(|cell| dates::looks_like_one(cell.trim()))
    })
}
