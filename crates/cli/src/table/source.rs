//! The file that holds a table.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use encoding_rs::Encoding;

use super::{Column, Table, workbook};

const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";

#[derive(clap::Args)]
#[group(skip)]
pub struct Source {
    /// An .xlsx workbook, or text separated by commas, semicolons, tabs or bars. It needs a header row
    pub file: PathBuf,
    /// The sheet to read, if a workbook has several with the columns
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    #[command(flatten)]
    text: Text,
}

#[derive(clap::Args)]
#[group(skip)]
pub struct Text {
    /// The text's encoding if it is not UTF-8, such as gbk, big5, shift_jis or windows-1252
    #[arg(long, value_name = "NAME", value_parser = encoding_named)]
    pub encoding: Option<&'static Encoding>,
}

fn encoding_named(name: &str) -> Result<&'static Encoding> {
    Encoding::for_label_no_replacement(name.as_bytes()).context("it is not the name of an encoding")
}

impl Source {
    pub fn open(&self, required: &[&Column]) -> Result<Table<File>> {
        let mut file = File::open(&self.file)?;
        // A table is read more than once, which a pipe does not allow.
        if !file.metadata()?.is_file() {
            let mut copy = tempfile::tempfile()?;
            io::copy(&mut file, &mut copy)?;
            file = copy;
        }
        let mut start = Vec::new();
        file.rewind()?;
        (&file).take(ZIP_SIGNATURE.len() as u64).read_to_end(&mut start)?;
        if start == ZIP_SIGNATURE {
            file.rewind()?;
            return workbook::table(file, self.sheet.as_deref(), required);
        }
        ensure!(self.sheet.is_none(), "it is no .xlsx workbook, so it has no sheets. Leave --sheet out");
        Table::new(file, self.text.encoding, required)
    }
}
