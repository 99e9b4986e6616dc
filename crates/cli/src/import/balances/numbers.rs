//! A column of counts. `1,200` means 1200 in one file and 1.2 in another, so the rest of the column must settle it.

use anyhow::{Result, ensure};

use crate::table::{Row, cells};
use crate::terminal::quote;

pub struct Numbers {
    column: usize,
    /// What to call it in an error.
    name: String,
    most: i64,
    /// A number such as `35` shows that the column is not written with three decimals throughout.
    has_plain_number: bool,
}

impl Numbers {
    pub fn new(column: usize, name: &str, most: i64) -> Self {
        Self { column, name: name.to_owned(), most, has_plain_number: false }
    }

    pub fn learn(&mut self, row: &Row) {
        self.has_plain_number |= row.cell(self.column).parse::<u64>().is_ok();
    }

    /// A missing value is 0.
    pub fn read(&self, row: &Row, thousands_mark: char) -> Result<i64> {
        self.number(row.cell(self.column), thousands_mark).map_err(|error| error.context(self.name.clone()))
    }

    fn number(&self, text: &str, thousands_mark: char) -> Result<i64> {
        if cells::is_null(text) {
            return Ok(0);
        }
        let digits = cells::ungrouped(text);
        let could_be_fraction = digits.is_some() && cells::decimal(text).is_some();
        ensure!(
            !could_be_fraction || self.has_plain_number && text.contains(thousands_mark),
            "{} could have decimals or thousands. Save the column as plain whole numbers",
            quote(text)
        );
        cells::exact_number(digits.as_deref().unwrap_or(text), self.most)
    }
}
