//! Day bitmaps, in chunks of a fixed number of users.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::rc::Rc;

use daybit_api::Name;
use daybit_core::stats::{self, DayBitmaps, Series};
use daybit_core::{Bitmap, Date, DateRange, History};
use serde_bytes::ByteBuf;

use super::Transaction;
use crate::error::Result;

/// Part of the storage format. A check-in rewrites one chunk, of 2 KB at most.
pub const CHUNK_USERS: u32 = 16_384;

/// As many as a first check-in writes.
const CHUNKS_REMEMBERED: usize = 3;

type ChunkKey = (Series, u32, Date);

/// Bits to change in each chunk, in order. They wait for the commit, so that an import writes a chunk once.
pub(super) type Edits = BTreeMap<Name, BTreeMap<ChunkKey, Vec<(u32, bool)>>>;

/// Chunks of the last transaction that wrote any, which the next check-in most likely changes too.
pub(super) type RecentChunks = Rc<Vec<(Name, ChunkKey, Bitmap)>>;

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
        let mut written = Vec::new();
        for (program, chunks) in std::mem::take(&mut self.bit_edits) {
            for (key @ (series, chunk, date), edits) in chunks {
                let mut bitmap = self.chunk_to_edit(&program, key)?;
                for (index, present) in edits {
                    bitmap.set(index, present);
                }
                self.db.run(
                    "INSERT INTO bitmaps VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO UPDATE SET bits = ?5",
                    (&program, series as u8, chunk, date, ByteBuf::from(bitmap.to_bytes())),
                )?;
                if written.len() < CHUNKS_REMEMBERED {
                    written.push((program.clone(), key, bitmap));
                }
            }
        }
        if !written.is_empty() {
            self.memory.recent_chunks = Rc::new(written);
        }
        Ok(())
    }

    fn chunk_to_edit(&self, program: &Name, key @ (series, chunk, date): ChunkKey) -> Result<Bitmap> {
        match self.memory.recent_chunks.iter().find(|recent| (&recent.0, recent.1) == (program, key)) {
            Some((.., bitmap)) => Ok(bitmap.clone()),
            None => self.day_bitmap(program, series, chunk, date),
        }
    }
}
