//! Day bitmaps, stored by the month and in chunks of a fixed number of users.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use daybit_core::stats::{DayBitmaps, Flip, MonthBitmaps, Series};
use daybit_core::{DateRange, Mask, Month};

use super::{MemberId, Program, Transaction};
use crate::Result;

/// Part of the storage format. A row holds a month of one chunk, which is 62 KB at most.
pub const CHUNK_USERS: u32 = 16_384;

/// A program's id, a series, a chunk and a month.
type RowKey = (u32, u8, u32, Month);

impl Transaction<'_> {
    /// The chunks that bitmaps may have: at least one. Waits until they hold all that is in the journal.
    pub(crate) fn chunks(&self) -> Result<RangeInclusive<u32>> {
        self.require_folded_journal()?;
        Ok(0..=self.memory.last_number / CHUNK_USERS)
    }

    /// The bitmaps of the dates in these ranges, which are in order.
    pub(crate) fn day_bitmaps(
        &self,
        program: &Program,
        series: Series,
        chunk: u32,
        ranges: &[DateRange],
    ) -> Result<DayBitmaps> {
        let (mut days, mut loaded) = (DayBitmaps::default(), None);
        for date in ranges.iter().flat_map(|range| range.dates()) {
            let month = date.month();
            let bitmaps = match loaded.take() {
                Some((held, bitmaps)) if held == month => bitmaps,
                _ => self.month_bitmaps((program.id, series as u8, chunk, month))?,
            };
            days.0.insert(date, bitmaps.day(date.day()));
            loaded = Some((month, bitmaps));
        }
        Ok(days)
    }

    /// Writes each row once, however many members change it.
    pub(crate) fn flip_bits(&self, flips: impl Iterator<Item = (MemberId, Flip)>) -> Result<()> {
        let mut rows: BTreeMap<RowKey, Vec<(u32, Mask)>> = BTreeMap::new();
        for (member, Flip { series, month, days }) in flips {
            let key = (member.program(), series as u8, member.user() / CHUNK_USERS, month);
            rows.entry(key).or_default().push((member.user() % CHUNK_USERS, days));
        }
        for (key @ (program, series, chunk, month), flips) in rows {
            let mut bitmaps = self.month_bitmaps(key)?;
            flips.into_iter().for_each(|(user, days)| bitmaps.flip(user, days));
            self.db.run(
                "INSERT INTO month_bitmaps VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO UPDATE SET bits = ?5",
                (program, series, chunk, month, bitmaps.into_bytes()),
            )?;
        }
        Ok(())
    }

    fn month_bitmaps(&self, key: RowKey) -> Result<MonthBitmaps> {
        let query =
            "SELECT bits FROM month_bitmaps WHERE program = ? AND series = ? AND chunk = ? AND month = ?";
        Ok(MonthBitmaps::from_bytes(self.db.column(query, key)?.pop().unwrap_or_default()))
    }
}
