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

    /// Shows `learn` every row. Fails if two stray quotes have made one cell of the rows between them, whose
    /// lines then look like whole rows, with something that `fits` in `column`.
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
