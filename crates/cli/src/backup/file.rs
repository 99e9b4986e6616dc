//! The backup file: a header line, a line for each page of `GET /backup`, and a closing line.
//!
//! Pages stay as the server wrote them, so whatever it comes to store is kept without a change here.

use std::io::{BufRead, Read, Write};

use anyhow::{Context, Result, bail, ensure};
use daybit_api::backup::BACKUP_FORMAT;
use daybit_api::limits::MAX_RESTORE_BYTES;
use daybit_core::Instant;
use serde::{Deserialize, Serialize};

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

#[derive(Serialize, Deserialize)]
pub struct Header {
    /// The format's version.
    daybit_backup: u32,
    pub created_at: Instant,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Closing {
    pages: u64,
    /// Of the pages, without their line ends.
    crc32: u32,
}

impl Closing {
    fn add(&mut self, page: &[u8]) {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.crc32);
        hasher.update(page);
        *self = Self { pages: self.pages + 1, crc32: hasher.finalize() };
    }
}

pub struct Writer<W> {
    output: W,
    written: Closing,
}

impl<W: Write> Writer<W> {
    pub fn new(mut output: W, format: u32, created_at: Instant) -> Result<Self> {
        serde_json::to_writer(&mut output, &Header { daybit_backup: format, created_at })?;
        output.write_all(b"\n")?;
        Ok(Self { output, written: Closing::default() })
    }

    /// `page` is a JSON object.
    pub fn add(&mut self, mut page: Vec<u8>) -> Result<()> {
        // In JSON, a line end can only stand between tokens.
        page.retain(|byte| !matches!(byte, b'\n' | b'\r'));
        let page = page.trim_ascii();
        ensure!(page.len() <= MAX_RESTORE_BYTES, "a page is larger than a restore accepts");
        self.written.add(page);
        self.output.write_all(page)?;
        Ok(self.output.write_all(b"\n")?)
    }

    pub fn finish(mut self) -> Result<()> {
        serde_json::to_writer(&mut self.output, &self.written)?;
        self.output.write_all(b"\n")?;
        Ok(self.output.flush()?)
    }
}

pub struct Reader<R> {
    pub header: Header,
    input: R,
    read: Closing,
}

impl<R: BufRead> Reader<R> {
    pub fn new(mut input: R) -> Result<Self> {
        let line = next_line(&mut input)?.context("the file is empty")?;
        let header = serde_json::from_slice::<Header>(line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&line));
        let header =
            header.ok().context("it is not a Daybit backup: the first line is not a backup's header")?;
        let format = header.daybit_backup;
        ensure!(
            (1..=BACKUP_FORMAT).contains(&format),
            "it has format {format}, and this daybit reads up to format {BACKUP_FORMAT}"
        );
        Ok(Self { header, input, read: Closing::default() })
    }

    /// `None` at a closing line that agrees with the pages. Only then is the file known to be whole.
    pub fn next_page(&mut self) -> Result<Option<Vec<u8>>> {
        let Some(line) = next_line(&mut self.input)? else {
            bail!("it is truncated: the closing line is missing");
        };
        let Ok(closing) = serde_json::from_slice::<Closing>(&line) else {
            self.read.add(&line);
            return Ok(Some(line));
        };
        let (expected, found) = (closing.pages, self.read.pages);
        ensure!(expected == found, "it is damaged: it was written with {expected} pages, and has {found}");
        ensure!(closing == self.read, "it is damaged or was edited: its checksum does not match");
        ensure!(next_line(&mut self.input)?.is_none(), "it is damaged: text follows the closing line");
        Ok(None)
    }

    /// Reads to the end, and gives the number of pages.
    pub fn verify(&mut self) -> Result<u64> {
        while self.next_page()?.is_some() {}
        Ok(self.read.pages)
    }
}

/// The next line that is not blank, without its line end.
fn next_line(input: &mut impl BufRead) -> Result<Option<Vec<u8>>> {
    const LIMIT: usize = MAX_RESTORE_BYTES + "\r\n".len();
    loop {
        let mut line = Vec::new();
        if input.take(LIMIT as u64 + 1).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        ensure!(line.len() <= LIMIT, "a line is longer than a page of a backup can be");
        line.truncate(line.trim_ascii_end().len());
        if !line.is_empty() {
            return Ok(Some(line));
        }
    }
}
