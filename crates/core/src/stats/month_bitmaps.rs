//! The bitmaps of one month, laid end to end as they are stored.

use crate::{Bitmap, Mask};

/// A day's bitmap grows by this many bytes at a time, since growing moves all the days after it.
const GROWTH_BYTES: usize = 64;

/// Each day takes the same number of bytes. Stored, that number follows as a `u16`, low byte first.
#[derive(Default)]
pub struct MonthBitmaps {
    day_bytes: usize,
    /// It ends with the last day that was ever set.
    days: Vec<u8>,
}

impl MonthBitmaps {
    pub fn from_bytes(mut bytes: Vec<u8>) -> Self {
        let Some((days, &width)) = bytes.split_last_chunk() else { return Self::default() };
        bytes.truncate(days.len());
        Self { day_bytes: u16::from_le_bytes(width).into(), days: bytes }
    }

    pub fn into_bytes(mut self) -> Vec<u8> {
        self.days.extend((self.day_bytes as u16).to_le_bytes());
        self.days
    }

    /// The users of a day of the month, counted from 1.
    pub fn day(&self, day: u32) -> Bitmap {
        let start = self.start_of(day);
        Bitmap::from_bytes(self.days.get(start..start + self.day_bytes).unwrap_or_default())
    }

    pub fn flip(&mut self, user: u32, days: Mask) {
        let (byte, bit) = (user as usize / 8, 1 << (user % 8));
        if byte >= self.day_bytes {
            self.widen((byte + 1).next_multiple_of(GROWTH_BYTES));
        }
        let end = self.start_of(days.last().unwrap_or(0) + 1);
        self.days.resize(end.max(self.days.len()), 0);
        for day in days.days() {
            let start = self.start_of(day);
            self.days[start + byte] ^= bit;
        }
    }

    fn start_of(&self, day: u32) -> usize {
        (day as usize - 1) * self.day_bytes
    }

    fn widen(&mut self, day_bytes: usize) {
        let padding = vec![0; day_bytes - self.day_bytes];
        let days = self.days.chunks(self.day_bytes.max(1)).flat_map(|day| [day, &padding]);
        *self = Self { day_bytes, days: days.collect::<Vec<_>>().concat() };
    }
}
