//! Which bit of a Redis string is which day.

use anyhow::{Result, bail};
use daybit_core::{Mask, Month};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Layout {
    /// Day d is offset d-1: SETBIT key (day - 1) 1
    #[value(name = "redis-0")]
    FromZero,
    /// Day d is offset d: SETBIT key day 1
    #[value(name = "redis-1")]
    FromOne,
}

#[derive(Clone, Copy)]
pub struct Bitmap {
    /// Bit n is Redis's offset n.
    first_offsets: u32,
    has_later_offsets: bool,
}

impl Bitmap {
    /// From a string's first four bytes, or fewer, and the number of bits that are set after them.
    pub fn new(start: &[u8], later_bits: u64) -> Self {
        // Offset 0 is the high bit of the first byte.
        let bytes = std::array::from_fn(|index| start.get(index).copied().unwrap_or(0));
        Self { first_offsets: u32::from_be_bytes(bytes).reverse_bits(), has_later_offsets: later_bits > 0 }
    }
}

impl Layout {
    /// Fails for a bit that is no day of the month.
    pub fn days(self, bitmap: Bitmap, month: Month) -> Result<Mask> {
        let (first_offset, other) = match self {
            Self::FromZero => (0, "redis-1"),
            Self::FromOne => (1, "redis-0"),
        };
        if bitmap.has_later_offsets {
            bail!("it sets an offset past 31, which is no day of {month}, with --layout {other} either");
        }
        let stray = bitmap.first_offsets & !(Mask::first_days(month.day_count()).0 << first_offset);
        if stray != 0 {
            let offset = stray.trailing_zeros();
            bail!(
                "it sets offset {offset}, which is no day of {month} in this layout. Is it --layout {other}?"
            );
        }
        Ok(Mask(bitmap.first_offsets >> first_offset))
    }
}
