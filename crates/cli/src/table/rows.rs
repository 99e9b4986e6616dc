//! Bytes to rows of cells.

use std::io::{self, Read};

use anyhow::{Result, bail, ensure};
use encoding_rs::Encoding;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

pub const UNCLOSED_QUOTE: &str = "a quotation mark is not closed, so the rows below it would be lost";

pub struct Row {
    /// Where it starts, from 1.
    pub line: u64,
    cells: csv::StringRecord,
}

impl Row {
    /// Without the space around it. Empty past the row's end.
    pub fn cell(&self, column: usize) -> &str {
        let written = self.cells.get(column).unwrap_or_default();
        let text = written.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'));
        // The parser leaves quotes that follow a space, and those of ="007", which keeps a spreadsheet off an id.
        let opened = text.strip_prefix("=\"").or(text.strip_prefix('"').filter(|_| written.starts_with(' ')));
        opened.and_then(|rest| rest.strip_suffix('"')).unwrap_or(text)
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        (0..self.cells.len()).map(|column| self.cell(column))
    }

    pub fn place(&self) -> String {
        format!("row {}", self.line)
    }
}

/// UTF-8, and then a final line end.
type Decoded<R> = io::Chain<DecodeReaderBytes<R, Vec<u8>>, &'static [u8]>;

pub struct Rows<R> {
    reader: csv::Reader<UnixLineEnds<Decoded<R>>>,
    encoding: Option<&'static Encoding>,
    /// The bytes and cells to reserve for the next row, going by the last.
    capacity: (usize, usize),
}

impl<R: Read> Rows<R> {
    /// A byte-order mark decides the encoding. Without one it is `encoding`, or else UTF-8.
    pub fn new(source: R, encoding: Option<&'static Encoding>, delimiter: u8) -> Self {
        let text = DecodeReaderBytesBuilder::new()
            .encoding(encoding)
            .bom_override(true)
            .strip_bom(true)
            .utf8_passthru(encoding.is_none())
            .build(source);
        let text = UnixLineEnds { text: text.chain(&b"\n"[..]), after_return: false, has_ended: false };
        let reader = csv::ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(text);
        Self { reader, encoding, capacity: (0, 0) }
    }

    /// The next row that is not empty.
    pub fn next(&mut self) -> Result<Option<Row>> {
        loop {
            let mut record = csv::ByteRecord::with_capacity(self.capacity.0, self.capacity.1);
            let earliest = self.reader.position().line();
            if !self.reader.read_byte_record(&mut record)? {
                return Ok(None);
            }
            self.capacity = (record.as_slice().len() + 16, record.len() + 1);
            // Its first line is counted back from its last, since the parser silently skips blank lines before it.
            let inner_line_ends = record.as_slice().iter().filter(|&&byte| byte == b'\n').count() as u64;
            let line = earliest.max(self.reader.position().line().saturating_sub(1 + inner_line_ends));
            // The text is given a final line end, so only an open quote makes the parser read past it.
            ensure!(!self.reader.get_ref().has_ended, "row {line}: {UNCLOSED_QUOTE}");

            let Ok(cells) = csv::StringRecord::from_byte_record(record) else {
                bail!("row {line}: the text is not UTF-8. Name its encoding, as in --encoding gbk");
            };
            if let Some(encoding) = self.encoding
                && cells.as_slice().contains(char::REPLACEMENT_CHARACTER)
            {
                bail!("row {line}: the text is not {}. Check --encoding", encoding.name());
            }
            let row = Row { line, cells };
            if row.cells().any(|cell| !cell.is_empty()) {
                return Ok(Some(row));
            }
        }
    }
}

/// Turns CRLF and CR into LF. The parser accepts all three, but counts only LF towards a row's number.
struct UnixLineEnds<R> {
    text: R,
    after_return: bool,
    has_ended: bool,
}

impl<R: Read> Read for UnixLineEnds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let (read, mut kept) = (self.text.read(buffer)?, 0);
            for index in 0..read {
                let byte = buffer[index];
                if !(self.after_return && byte == b'\n') {
                    buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                    kept += 1;
                }
                self.after_return = byte == b'\r';
            }
            self.has_ended = read == 0;
            if kept > 0 || self.has_ended {
                return Ok(kept);
            }
        }
    }
}
