//! What must be known of a whole table before its first row is believed.

use std::io::{Read, Seek};

use anyhow::{Result, ensure};

use super::dates::{self, DateReader};
use super::rows::UNCLOSED_QUOTE;
use super::{Row, Table};

impl<R: Read + Seek> Table<R> {
    /// Goes through the whole table, since its last row may be the one that shows whether days come first.
    pub fn date_reader(&mut self, column: usize, options: &dates::Options) -> Result<DateReader> {
        self.date_column = Some(column);
        let mut reader = DateReader::new(options.date_order, options.zones.clone());
        self.survey(column, dates::looks_like_one, |row| reader.learn_order(row.cell(column), row.line))?;
        Ok(reader)
    }

    /// Shows `learn` every row, and fails if rows have been swallowed by a cell.
    ///
    /// Two stray quotation marks make one cell of all that lies between them. The sign is a line within a cell that
    /// looks like a whole row: it has enough cells, and the one in `column` is something that `fits`.
    pub fn survey(
        &mut self,
        column: usize,
        fits: fn(&str) -> bool,
        mut learn: impl FnMut(&Row),
    ) -> Result<()> {
        let (width, delimiter) = (self.header.width(), char::from(self.delimiter));
        let is_row = |line: &str| {
            line.split(delimiter).count() >= width
                && line.split(delimiter).nth(column).is_some_and(|cell| fits(cell.trim()))
        };
        self.for_each_row(|row| {
            ensure!(!row.cells().flat_map(|cell| cell.lines().skip(1)).any(is_row), UNCLOSED_QUOTE);
            learn(row);
            Ok(())
        })
    }
}
