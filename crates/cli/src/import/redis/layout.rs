//! Which bit of a Redis string is which day.

use anyhow::{Context, Result, bail, ensure};
use daybit_core::{Date, DateRange, Mask};

use super::java;
use crate::terminal::quote;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Layout {
    /// Day d of the month or year is offset d-1: SETBIT key (day - 1) 1
    #[value(name = "redis-0")]
    FromZero,
    /// Day d of the month or year is offset d: SETBIT key day 1
    #[value(name = "redis-1")]
    FromOne,
    /// Decimal text, in which day d of the month is 1 << (d-1): SET key 23
    Integer,
}

/// The start of a Redis string: enough bytes for a year of one user's days.
pub struct Stored {
    start: Vec<u8>,
    has_later_bits: bool,
}

impl Stored {
    /// A year has up to 367 offsets.
    pub const START_BYTES: usize = 46;

    /// From a string's first bytes and the number of bits that are set after them. Fails for what is known to be
    /// neither a bitmap nor a number.
    pub fn new(start: Vec<u8>, later_bits: u64) -> Result<Self> {
        // A month's four bytes can spell either of these marks by chance, so only a longer value is suspect.
        if start.len() > 4 {
            ensure!(
                !start.starts_with(b"HYLL"),
                "it is a HyperLogLog, which counts users and does not name them"
            );
            ensure!(!start.starts_with(java::MAGIC), "it is not a bitmap, but a serialized Java object");
        }
        Ok(Self { start, has_later_bits: later_bits > 0 })
    }

    pub fn is_empty(&self) -> bool {
        self.start.is_empty()
    }

    /// The digits, if that is all there is. A JSON serializer puts them in quotes.
    pub fn digits(&self) -> Option<&str> {
        let text = str::from_utf8(&self.start).ok()?;
        let text = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text);
        (!text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())).then_some(text)
    }

    /// A list of numbers such as `1,2` or `[3]`, or JSON.
    pub fn list(&self) -> Option<&str> {
        let text = str::from_utf8(&self.start).ok().filter(|text| !text.contains(char::is_control))?;
        let is_json = text.starts_with("[\"") || text.starts_with("{\"");
        let has_numbers = text.bytes().all(|byte| b"0123456789[],;| ".contains(&byte))
            && text.contains(|it: char| it.is_ascii_digit());
        (text.len() > 2 && (is_json || has_numbers) && self.digits().is_none()).then_some(text)
    }
}

/// The offsets that are set. Offset 0 is the high bit of the first byte.
pub fn offsets(bytes: &[u8]) -> impl Iterator<Item = u64> {
    let set_bytes = (0..).zip(bytes).filter(|&(_, &byte)| byte != 0);
    set_bytes.flat_map(|(index, byte)| {
        (0..8).filter(move |bit| byte & (0x80 >> bit) != 0).map(move |bit| index * 8 + bit)
    })
}

impl Layout {
    /// Fails for a bit that is no day of the month or year.
    pub fn dates(self, stored: &Stored, period: DateRange) -> Result<Vec<Date>> {
        let (first, length) = (period.from, u64::from(period.day_count()));
        let (first_offset, other) = match self {
            Self::FromZero => (0, "redis-1"),
            Self::FromOne => (1, "redis-0"),
            Self::Integer => return integer_dates(stored, period),
        };
        let (name, last_offset) = if length > 31 {
            (first.month().year().to_string(), 366)
        } else {
            (first.month().to_string(), 31)
        };
        if stored.has_later_bits || offsets(&stored.start).any(|offset| offset > last_offset) {
            bail!(
                "it sets an offset past {last_offset}, which is no day of {name}, with --layout {other} either"
            );
        }
        let date = |offset: u64| match offset.checked_sub(first_offset).filter(|&index| index < length) {
            Some(index) => Ok(first + index as i32),
            None => bail!(
                "it sets offset {offset}, which is no day of {name} in this layout. Is it --layout {other}?"
            ),
        };
        offsets(&stored.start).map(date).collect()
    }
}

fn integer_dates(stored: &Stored, month: DateRange) -> Result<Vec<Date>> {
    // The key was deleted since the scan.
    if stored.is_empty() {
        return Ok(Vec::new());
    }
    let digits = stored.digits().context("it is no decimal number. Is it --layout redis-0 or redis-1?")?;
    // With a leading zero, it is more likely a 0 or 1 for each day.
    let number = digits.parse().ok().filter(|_| digits == "0" || !digits.starts_with('0'));
    let mask = number.map(Mask).filter(|mask| mask.last().unwrap_or(0) <= month.day_count());
    let mask =
        mask.with_context(|| format!("{} is no mask of the days of {}", quote(digits), month.from.month()))?;
    Ok(mask.days().map(|day| month.from + (day as i32 - 1)).collect())
}
