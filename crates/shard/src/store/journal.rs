//! Adding to the journal, which is at once the ledger, the feed, the list of what KV lacks and the source of the bitmaps.

use std::sync::LazyLock;

use daybit_core::ledger::MAX_SAFE_INTEGER;
use daybit_core::stats::Flip;
use daybit_core::{Entry, Instant};

use super::events::{Facts, Types};
use super::{MemberId, Transaction, entries};
use crate::Result;
use crate::jobs::Job;
use crate::sql::Write;

/// What a row asks of KV. The numbers are part of the storage format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Publish {
    /// The member's masks, within about a second.
    Now = 1,
    /// The key that leads from a badge's link to the masks, as soon.
    BadgeLink = 2,
    /// The masks, after the import or, on demand, after the month.
    Later = 3,
}

/// A row, but for its entries.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub member: MemberId,
    pub publish: Option<Publish>,
    pub previous: Option<i64>,
    /// `None` for a row that holds no event.
    pub events: Option<(Types, &'a Facts)>,
    pub flips: &'a [Flip],
}

impl Row<'_> {
    /// One that asks nothing of any job.
    pub fn of(member: MemberId) -> Self {
        Self { member, publish: None, previous: None, events: None, flips: &[] }
    }
}

static INSERT: LazyLock<Write> = LazyLock::new(|| {
    Write::insert(
        "journal",
        "id, member, at, publish, previous, types, facts, count, sequence, flips, entries",
        |name| matches!(name, "at" | "publish"),
    )
});

/// The rows of the ledger that ends with row `?1`.
const CHAIN: &str =
    "WITH RECURSIVE chain(id) AS (SELECT ?1 UNION ALL SELECT previous FROM journal JOIN chain USING (id))";

impl Transaction<'_> {
    /// Returns the row's id.
    pub(super) fn append_entries<'a>(
        &mut self,
        row: Row,
        newest_first: impl ExactSizeIterator<Item = &'a Entry> + Clone,
    ) -> Result<i64> {
        let sequence = newest_first.clone().next().map_or(MAX_SAFE_INTEGER, |newest| newest.id.sequence);
        let packed = (newest_first.len(), sequence, entries::pack(newest_first.clone())?);
        let id = self.append(row, self.now.instant, Some(packed))?;
        for reference in newest_first.filter_map(|entry| entry.reference.as_ref()) {
            self.db.run("INSERT OR IGNORE INTO receipts VALUES (?, ?, ?)", (row.member, reference, id))?;
        }
        Ok(id)
    }

    /// Adds an event that has no entry to a member's rows, so that it is erased with them. Returns the row's id.
    pub(super) fn append_event(&mut self, row: Row, last_sequence: i64) -> Result<i64> {
        self.append(row, self.now.instant, Some((0, last_sequence, entries::pack([].iter())?)))
    }

    /// Keeps the ids of the journal's last rows from being used again. Call it after deleting any.
    pub(crate) fn raise_row_floor(&self) -> Result<()> {
        let raise = "UPDATE shard SET row_floor = ?1 WHERE ?1 > max(row_floor, coalesce((SELECT max(id) FROM journal), 0))";
        self.db.run(raise, (self.memory.last_row,))
    }

    /// Asks for a write to KV that no entry calls for. It has been wanted `since` then.
    pub(crate) fn notify_publisher(
        &mut self,
        member: MemberId,
        publish: Publish,
        since: Instant,
    ) -> Result<()> {
        self.append(Row { publish: Some(publish), ..Row::of(member) }, since, None).map(drop)
    }

    /// Removes a member's ledger. `flips` take the member out of the bitmaps.
    pub(super) fn erase_rows(
        &mut self,
        member: MemberId,
        newest_row: Option<i64>,
        flips: &[Flip],
    ) -> Result<()> {
        // A row whose flips are not in the bitmaps yet keeps those flips, since `flips` will undo them too.
        let unfolded = "id > ?2 AND flips IS NOT NULL";
        let params = (newest_row, self.position(Job::Fold).unwrap_or_default());
        self.db.run(
            &format!(
                "{CHAIN} UPDATE journal SET entries = NULL, publish = NULL, types = 0, facts = NULL
                 WHERE id IN chain AND {unfolded}"
            ),
            params,
        )?;
        self.db
            .run(&format!("{CHAIN} DELETE FROM journal WHERE id IN chain AND NOT ({unfolded})"), params)?;
        self.db.run("DELETE FROM receipts WHERE member = ?", (member,))?;
        if !flips.is_empty() {
            self.append(Row { flips, ..Row::of(member) }, self.now.instant, None)?;
        }
        self.raise_row_floor()?;
        // Until the fold has run, the journal still holds the days of someone who has left.
        self.fold_soon();
        Ok(())
    }

    pub(super) fn append(
        &mut self,
        row: Row,
        at: Instant,
        packed: Option<(usize, i64, String)>,
    ) -> Result<i64> {
        let Row { member, publish, previous, events, flips } = row;
        let (types, facts) = events.unzip();
        let (types, facts) = (types.unwrap_or_default(), facts.map(serde_json::to_string).transpose()?);
        let (count, sequence, entries) =
            packed.map_or((0, 0, None), |(count, sequence, text)| (count, sequence, Some(text)));
        let flips = (!flips.is_empty()).then(|| Flip::to_bytes(flips));
        let id = self.memory.last_row + 1;
        self.db.write(
            &INSERT,
            (
                id,
                member,
                at,
                publish.map(|it| it as u8),
                previous,
                types.0,
                facts,
                count,
                sequence,
                flips,
                entries,
            ),
        )?;
        self.memory.last_row = id;
        if let Some(publish) = publish {
            self.wake_publisher(publish, id);
        }
        self.wake_webhooks(types);
        self.fold_when_many();
        Ok(id)
    }
}
