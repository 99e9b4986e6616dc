//! Tables as databases export them and spreadsheets save them.

pub mod cells;
mod dated;
pub mod dates;
mod header;
pub mod ids;
mod rows;
mod time_of_day;

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::Encoding;

pub use header::{Column, Header};
pub use rows::Row;
use rows::Rows;

const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];
/// How far down the header may be.
const HEADER_ROWS: usize = 100;
const HEADER_BYTES: u64 = 1 << 20;

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// The text's encoding if it is not UTF-8, such as gbk, big5, shift_jis or windows-1252
    #[arg(long, value_name = "NAME", value_parser = encoding_named)]
    pub encoding: Option<&'static Encoding>,
    /// The order in dates such as 3/4/2025, if no row settles it
    #[arg(long, value_name = "ORDER")]
    pub date_order: Option<dates::Order>,
    /// The zone in which instants such as 2025-03-04T23:30:00Z fall on a day, such as Asia/Shanghai
    #[arg(long, value_name = "ZONE", value_parser = |name: &str| jiff::tz::TimeZone::get(name))]
    pub time_zone: Option<jiff::tz::TimeZone>,
}

fn encoding_named(name: &str) -> Result<&'static Encoding> {
    Encoding::for_label_no_replacement(name.as_bytes()).context("it is not the name of an encoding")
}

pub struct Table<R> {
    source: R,
    encoding: Option<&'static Encoding>,
    delimiter: u8,
    pub header: Header,
}

impl Table<File> {
    pub fn open(path: &Path, encoding: Option<&'static Encoding>, required: &[&Column]) -> Result<Self> {
        let mut file = File::open(path)?;
        // A table is read more than once, which a pipe does not allow.
        if !file.metadata()?.is_file() {
            let mut copy = tempfile::tempfile()?;
            io::copy(&mut file, &mut copy)?;
            file = copy;
        }
        Self::new(file, encoding, required)
    }
}

impl<R: Read + Seek> Table<R> {
    /// The header is the first row that has all the `required` columns, with whichever delimiter gives one.
    pub fn new(mut source: R, encoding: Option<&'static Encoding>, required: &[&Column]) -> Result<Self> {
        let mut start = Vec::new();
        source.rewind()?;
        source.by_ref().take(HEADER_BYTES).read_to_end(&mut start)?;
        ensure!(!start.trim_ascii().is_empty(), "the file is empty");
        ensure!(!start.starts_with(b"PK\x03\x04"), "it is a workbook or a zip file. Save the table as CSV");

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
                Ok(Self { source, encoding, delimiter, header })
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
        Self { source, encoding, delimiter, header }
    }

    /// Visits each row below the header that is not empty. An error is given the row's line.
    pub fn for_each_row(&mut self, mut visit: impl FnMut(&Row) -> Result<()>) -> Result<()> {
        self.source.rewind()?;
        let mut rows = Rows::new(&mut self.source, self.encoding, self.delimiter);
        while let Some(row) = rows.next()? {
            // Exports that were joined end to end repeat their header.
            if row.line > self.header.line && !self.header.is_repeated_by(&row) {
                self.header.check_width(&row).and_then(|()| visit(&row)).with_context(|| row.place())?;
            }
        }
        Ok(())
    }
}
