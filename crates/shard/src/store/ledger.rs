//! A member's ledger: their rows of the journal, each of which points to the one before.

use daybit_api::Reference;
use daybit_core::ledger::MAX_SAFE_INTEGER;
use daybit_core::stats::Flip;
use daybit_core::{Date, Entry, EntryKind, Instant};
use serde::{Deserialize, Serialize};

use super::journal::Row;
use super::{MemberId, Publish, StoredMember, Transaction, entries};
use crate::Result;

/// With the longest notes, such a row is a quarter of what a Durable Object allows.
const ENTRIES_IN_A_ROW: usize = 200;

/// No entry is made this many days before its date begins in UTC.
const MOST_DAYS_EARLY: i32 = 3;

/// Where a ledger goes on.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct LedgerPosition {
    /// With the entries that have a lower sequence.
    before: i64,
    /// Where the first of them is, which saves following the rows up to there.
    row: i64,
}

/// Which entries to read, newest first.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct LedgerRange {
    pub from: Option<LedgerPosition>,
    pub date: Option<Date>,
    pub limit: u32,
}

impl Transaction<'_> {
    /// A page of entries and, if there are more, where the next begins.
    pub(crate) fn ledger_page(
        &self,
        stored: &StoredMember,
        range: LedgerRange,
    ) -> Result<(Vec<Entry>, Option<LedgerPosition>)> {
        let Some(member) = stored.id else { return Ok((Vec::new(), None)) };
        self.require_whole_ledger(stored)?;
        let before = range.from.map_or(MAX_SAFE_INTEGER, |from| from.before);
        // A sequence is never below its entry's instant, so no row with a lower one is about that date.
        let least = range.date.map_or(0, |date| Instant::utc_midnight(date - MOST_DAYS_EARLY).epoch_ms());
        let at_once = if range.date.is_some() { ENTRIES_IN_A_ROW } else { range.limit as usize + 1 };

        let mut page: Vec<Entry> = Vec::new();
        let mut next = self.own_row(member, range.from)?.or(stored.newest_row);
        while let Some(first) = next.take() {
            for (row, previous, text) in self.rows_back_from(first, least, at_once)? {
                next = previous;
                let is_wanted =
                    |it: &Entry| it.id.sequence < before && range.date.is_none_or(|date| date == it.date);
                for entry in stored.unpack(&text)?.into_iter().filter(is_wanted) {
                    if page.len() == range.limit as usize {
                        return Ok((page, Some(LedgerPosition { before: entry.id.sequence + 1, row })));
                    }
                    page.push(entry);
                }
            }
        }
        Ok((page, None))
    }

    /// Where the member's ledger began when the journal ended with `last_row`. `None` if it was empty then.
    pub(crate) fn ledger_as_of(
        &self,
        stored: &StoredMember,
        last_row: i64,
    ) -> Result<Option<LedgerPosition>> {
        let query = "WITH RECURSIVE walk(id) AS (
               SELECT ?1 UNION ALL SELECT previous FROM journal JOIN walk USING (id) WHERE id > ?2
             ) SELECT id FROM walk WHERE id <= ?2";
        let row = match stored.newest_row {
            Some(row) if row > last_row => self.db.column(query, (row, last_row))?.pop(),
            row => row,
        };
        Ok(row.map(|row| LedgerPosition { row, before: MAX_SAFE_INTEGER }))
    }

    /// The entry of one of these kinds that a caller's id has already made.
    pub(crate) fn entry_for(
        &self,
        stored: &StoredMember,
        reference: &Reference,
        kinds: &[EntryKind],
    ) -> Result<Option<Entry>> {
        self.require_whole_ledger(stored)?;
        let query = "SELECT entries FROM receipts JOIN journal ON id = row WHERE receipts.member = ? AND reference = ?";
        let is_it =
            |it: &Entry| kinds.contains(&it.kind) && it.reference.as_deref() == Some(reference.as_str());
        for text in self.db.column::<String>(query, (stored.id, reference))? {
            if let Some(entry) = stored.unpack(&text)?.into_iter().find(is_it) {
                return Ok(Some(entry));
            }
        }
        Ok(None)
    }

    /// All that this transaction has added to the member's ledger, oldest first.
    pub(crate) fn take_added_entries(&mut self, stored: &StoredMember) -> Vec<Entry> {
        let own = self.added.extract_if(.., |(member, _)| Some(*member) == stored.id);
        own.flat_map(|(_, entries)| entries).collect()
    }

    /// The sequence below which the journal holds none of the member's entries.
    pub(crate) fn oldest_sequence(&self, stored: &StoredMember) -> Result<i64> {
        let text =
            self.db.column::<String>("SELECT entries FROM journal WHERE id = ?", (stored.oldest_row,))?.pop();
        let oldest = text.map(|text| stored.unpack(&text)).transpose()?.and_then(|mut entries| entries.pop());
        Ok(oldest.map_or(stored.member.last_entry().sequence + 1, |entry| entry.id.sequence))
    }

    /// Lengthens a stored member's ledger at its old end, as a restore and the upgrade do.
    ///
    /// It ignores entries that are there already, as when a page of a restore is sent twice.
    pub(crate) fn add_older_entries(
        &mut self,
        stored: &mut StoredMember,
        newest_first: &[Entry],
    ) -> Result<()> {
        let (Some(member), oldest) = (stored.id, self.oldest_sequence(stored)?) else { return Ok(()) };
        let older = &newest_first[newest_first.partition_point(|entry| entry.id.sequence >= oldest)..];
        if older.is_empty() {
            return Ok(());
        }
        let (newest_row, oldest_row) = self.bring_entries(member, older, &[], None)?;
        self.db.run("UPDATE journal SET previous = ? WHERE id = ?", (newest_row, stored.oldest_row))?;
        (stored.newest_row, stored.oldest_row) = (stored.newest_row.or(Some(newest_row)), Some(oldest_row));
        let update = "UPDATE members SET newest_row = ?, oldest_row = ? WHERE id = ?";
        self.db.run(update, (stored.newest_row, oldest_row, member))
    }

    /// Makes one row or more of entries from elsewhere, and returns the newest and the oldest.
    pub(super) fn bring_entries(
        &mut self,
        member: MemberId,
        newest_first: &[Entry],
        flips: &[Flip],
        publish: Option<Publish>,
    ) -> Result<(i64, i64)> {
        let (newest, older) = newest_first.split_at(newest_first.len().min(ENTRIES_IN_A_ROW));
        let (mut row, oldest_row) = (Row::of(member), self.memory.last_row + 1);
        for entries in older.chunks(ENTRIES_IN_A_ROW).rev() {
            row.previous = Some(self.append_entries(row, entries.iter())?);
        }
        Ok((self.append_entries(Row { flips, publish, ..row }, newest.iter())?, oldest_row))
    }

    /// A position comes from outside, and its row may be anyone's by now.
    fn own_row(&self, member: MemberId, position: Option<LedgerPosition>) -> Result<Option<i64>> {
        let Some(LedgerPosition { row, .. }) = position else { return Ok(None) };
        let query = "SELECT id FROM journal WHERE id = ? AND member = ? AND entries IS NOT NULL";
        Ok(self.db.column(query, (row, member))?.pop())
    }

    /// Each row's id, previous row and entries, until there are `wanted` entries or a sequence is below `least`.
    pub(super) fn rows_back_from(
        &self,
        row: i64,
        least: i64,
        wanted: usize,
    ) -> Result<Vec<(i64, Option<i64>, String)>> {
        self.db.rows(
            "WITH RECURSIVE walk(id, previous, entries, seen) AS (
               SELECT id, previous, entries, count FROM journal WHERE id = ?1 AND sequence >= ?2
               UNION ALL
               SELECT journal.id, journal.previous, journal.entries, seen + count FROM walk
               JOIN journal ON journal.id = walk.previous WHERE seen < ?3 AND sequence >= ?2
             ) SELECT id, previous, entries FROM walk",
            (row, least, wanted),
        )
    }
}

impl StoredMember {
    fn unpack(&self, text: &str) -> Result<Vec<Entry>> {
        entries::unpack(text, self.member.last_entry().ledger)
    }
}
