//! Tables as databases export them and spreadsheets save them.

pub mod cells;
pub mod dates;
mod decoration;
mod header;
pub mod ids;
mod other_formats;
mod rows;
mod source;
mod survey;
mod time_of_day;
mod workbook;
pub mod zones;

use std::io::{Read, Seek};

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::Encoding;

pub use decoration::is_total;
pub use header::{Column, Header};
pub use rows::Row;
use rows::Rows;
pub use source::{Source, Text};

const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// How far down the header may be.
const HEADER_ROWS: usize = 100;
const HEADER_BYTES: u64 = 1 << 20;

pub struct Table<R> {
    source: R,
    encoding: Option<&'static Encoding>,
    delimiter: u8,
    pub header: Header,
    /// A row with a date in this column is no total, whatever its user is called.
    date_column: Option<usize>,
    /// The line of the total at the end, once the rows have been read.
    total_line: Option<u64>,
}

impl<R: Read + Seek> Table<R> {
    /// The header is the first row that has all the `required` columns, with whichever delimiter gives one.
    pub fn new(mut source: R, encoding: Option<&'static Encoding>, required: &[&Column]) -> Result<Self> {
        let mut start = Vec::new();
        source.rewind()?;
        source.by_ref().take(HEADER_BYTES).read_to_end(&mut start)?;
        ensure!(!start.trim_ascii().is_empty(), "the file is empty");
        other_formats::refuse(&start)?;

        let (mut candidates, mut unreadable) = (Vec::new(), None);
        for delimiter in DELIMITERS {
            let mut rows = Rows::new(start.as_slice(), encoding, delimiter);
            for _ in 0..HEADER_ROWS {
                match rows.next() {
                    Ok(Some(row)) => candidates.push((delimiter, Header::of(&row))),
                    Ok(None) => break,
                    Err(error) => {
                        unreadable.get_or_insert(error);
                        break;
                    }
                }
            }
        }
        let missing = |header: &Header| required.iter().filter(|column| !header.has(column)).count();
        let best = candidates.into_iter().min_by_key(|(_, header)| (missing(header), header.line));
        match (best, unreadable) {
            (Some((delimiter, header)), _) if missing(&header) == 0 => {
                Ok(Self::with_header(source, encoding, delimiter, header))
            }
            (_, Some(error)) => Err(error),
            (Some((_, header)), None) => Err(header.lacking(required)),
            (None, None) => bail!("the file is empty"),
        }
    }

    /// For a table that may have no header. It then has exactly these columns, separated by commas.
    pub fn with_default_header(
        mut source: R,
        encoding: Option<&'static Encoding>,
        columns: &[&Column],
    ) -> Self {
        let found = Table::new(&mut source, encoding, columns).map(|table| (table.delimiter, table.header));
        let (delimiter, header) = found.unwrap_or_else(|_| (b',', Header::implied(columns)));
        Self::with_header(source, encoding, delimiter, header)
    }

    fn with_header(source: R, encoding: Option<&'static Encoding>, delimiter: u8, header: Header) -> Self {
        Self { source, encoding, delimiter, header, date_column: None, total_line: None }
    }

    /// Visits each row of data below the header. An error is given the row's line.
    pub fn for_each_row(&mut self, mut visit: impl FnMut(&Row) -> Result<()>) -> Result<()> {
        self.source.rewind()?;
        let mut rows = Rows::new(&mut self.source, self.encoding, self.delimiter);
        let mut visit =
            |row: &Row| self.header.check_width(row).and_then(|()| visit(row)).with_context(|| row.place());
        // It is a total only if no row follows it.
        let mut total: Option<Row> = None;
        while let Some(row) = rows.next()? {
            // Exports that were joined end to end repeat their header.
            if row.line <= self.header.line || self.header.is_repeated_by(&row) || decoration::is_frame(&row)
            {
                continue;
            }
            total.take().as_ref().map_or(Ok(()), &mut visit)?;
            let has_date = || self.date_column.is_some_and(|column| dates::looks_like_one(row.cell(column)));
            if decoration::is_labelled_total(&row) && !has_date() {
                total = Some(row);
            } else {
                visit(&row)?;
            }
        }
        self.total_line = total.map(|row| row.line);
        Ok(())
    }

    /// Where cells are separated by semicolons, the comma is the decimal mark.
    pub fn thousands_mark(&self) -> char {
        if self.delimiter == b';' { '.' } else { ',' }
    }

    /// For the report, after the rows have been read.
    pub fn note_of_total(&self) -> Option<String> {
        self.total_line.map(|line| format!("Left out row {line}, which is a total."))
    }
}
