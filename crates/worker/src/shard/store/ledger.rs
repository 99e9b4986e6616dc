//! Ledger entries, which are only ever added.

use daybit_api::{Name, Reference};
use daybit_core::ledger::MAX_SAFE_INTEGER;
use daybit_core::{Date, DayStart, Entry, EntryId, EntryKind, Excuse, Instant};
use serde::{Deserialize, Serialize};

use super::{StoredMember, Transaction, User};
use crate::error::Result;

const COLUMNS: &str =
    "sequence, at, time_zone, date, kind, points, days, excuse, day_starts_at, reference, note";

type Text = Option<String>;
type Row =
    (i64, i64, String, Date, EntryKind, i64, Option<u32>, Option<Excuse>, Option<DayStart>, Text, Text);

/// Which entries to read, newest first.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct LedgerRange {
    /// Only those with a lower sequence.
    pub before: Option<i64>,
    pub date: Option<Date>,
    pub limit: u32,
}

impl Transaction<'_> {
    /// Ignores an entry that is there already, as when a page of a restore is sent twice.
    pub fn append_entry(&self, user: u32, program: &Name, entry: &Entry) -> Result<()> {
        let Entry { id, at, time_zone, date, kind, points, days, excuse, day_starts_at, reference, note } =
            entry;
        let (sequence, at) = (id.sequence, at.epoch_ms());
        self.db.run(
            "INSERT OR IGNORE INTO ledger VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                user,
                program,
                sequence,
                at,
                time_zone,
                date,
                kind,
                points,
                days,
                excuse,
                day_starts_at,
                reference,
                note,
            ),
        )
    }

    /// A page of entries and, if there are more, the `before` of the next.
    pub fn ledger_page(
        &self,
        user: &User,
        stored: &StoredMember,
        range: LedgerRange,
    ) -> Result<(Vec<Entry>, Option<i64>)> {
        let query = format!(
            "SELECT {COLUMNS} FROM ledger WHERE user = ?1 AND program = ?2 AND sequence < ?3
             AND (?4 IS NULL OR date = ?4) ORDER BY sequence DESC LIMIT ?5"
        );
        let before = range.before.unwrap_or(MAX_SAFE_INTEGER).clamp(0, MAX_SAFE_INTEGER);
        let rows = self.db.rows(&query, (user.number, &stored.name, before, range.date, range.limit + 1))?;
        let has_more = rows.len() > range.limit as usize;
        let entries: Vec<_> =
            rows.into_iter().take(range.limit as usize).map(|row| from_row(stored, row)).collect();
        let next = entries.last().filter(|_| has_more).map(|last| last.id.sequence);
        Ok((entries, next))
    }

    /// The entry of one of these kinds that a caller's id has already made.
    pub fn entry_for(
        &self,
        user: &User,
        stored: &StoredMember,
        reference: &Reference,
        kinds: &[EntryKind],
    ) -> Result<Option<Entry>> {
        let query = format!(
            "SELECT {COLUMNS} FROM ledger INDEXED BY ledger_references WHERE user = ? AND program = ? AND reference = ?"
        );
        let rows = self.db.rows(&query, (user.number, &stored.name, reference))?;
        Ok(rows.into_iter().map(|row| from_row(stored, row)).find(|entry| kinds.contains(&entry.kind)))
    }
}

fn from_row(stored: &StoredMember, row: Row) -> Entry {
    let (sequence, at, time_zone, date, kind, points, days, excuse, day_starts_at, reference, note) = row;
    let (id, at) = (EntryId { sequence, ..*stored.member.last_entry() }, Instant::from_epoch_ms(at));
    Entry { id, at, time_zone, date, kind, points, days, excuse, day_starts_at, reference, note }
}
