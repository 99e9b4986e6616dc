//! Day bitmaps, in chunks of a fixed number of users.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use daybit_api::Name;
use daybit_core::stats::{self, DayBitmaps, Series};
use daybit_core::{Bitmap, Date, DateRange, History};
use serde_bytes::ByteBuf;

use super::Transaction;
use crate::error::Result;

/// Part of the storage format. A check-in rewrites one chunk, of 2 KB at most.
pub const CHUNK_USERS: u32 = 16_384;

/// Bits to change in each chunk, in order. They wait for the commit, so that an import writes a chunk once.
pub(super) type Edits = BTreeMap<Name, BTreeMap<(Series, u32, Date), Vec<(u32, bool)>>>;

impl Transaction<'_> {
    /// The chunks that a program's bitmaps may have: at least one. Fails for an unknown program.
    pub fn chunks(&self, program: &Name) -> Result<RangeInclusive<u32>> {
        self.program(program)?;
        Ok(0..=self.memory.last_number / CHUNK_USERS)
    }

    pub fn day_bitmaps(
        &self,
        program: &Name,
        series: Series,
        chunk: u32,
        range: DateRange,
    ) -> Result<DayBitmaps> {
        let rows: Vec<(Date, ByteBuf)> = self.db.rows(
            "SELECT date, bits FROM bitmaps WHERE program = ? AND series = ? AND chunk = ? AND date BETWEEN ? AND ?",
            (program, series as u8, chunk, range.from, range.to),
        )?;
        Ok(DayBitmaps(rows.into_iter().map(|(date, bits)| (date, Bitmap::from_bytes(&bits))).collect()))
    }

    pub fn day_bitmap(&self, program: &Name, series: Series, chunk: u32, date: Date) -> Result<Bitmap> {
        let query = "SELECT bits FROM bitmaps WHERE program = ? AND series = ? AND chunk = ? AND date = ?";
        let bits = self.db.column::<ByteBuf>(query, (program, series as u8, chunk, date))?.pop();
        Ok(Bitmap::from_bytes(&bits.unwrap_or_default()))
    }

    pub(super) fn edit_bits(&mut self, program: &Name, user: u32, before: &History, after: &History) {
        let edits = self.bit_edits.entry(program.clone()).or_default();
        for change in stats::changes(before, after) {
            let chunk = (change.series, user / CHUNK_USERS, change.date);
            edits.entry(chunk).or_default().push((user % CHUNK_USERS, change.present));
        }
    }

    pub(super) fn write_bit_edits(&mut self) -> Result<()> {
        for (program, chunks) in std::mem::take(&mut self.bit_edits) {
            for ((series, chunk, date), edits) in chunks {
                let mut bitmap = self.day_bitmap(&program, series, chunk, date)?;
                for (index, present) in edits {
                    bitmap.set(index, present);
                }
                self.db.run(
                    "INSERT INTO bitmaps VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO UPDATE SET bits = ?5",
                    (&program, series as u8, chunk, date, ByteBuf::from(bitmap.to_bytes())),
                )?;
            }
        }
        Ok(())
    }
}
