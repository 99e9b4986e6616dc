//! Moving format 1's members and ledger entries. Ids, order and revisions stay as they were.

use daybit_api::Name;
use daybit_core::ledger::MAX_SAFE_INTEGER;
use daybit_core::{Date, DayStart, Entry, EntryId, History, Instant, Member, Now};
use serde::de::{DeserializeOwned, IntoDeserializer, value};

use super::{ENTRIES_LIKE_A_MEMBER, definitions};
use crate::jobs::Backlog;
use crate::sql::named_row;
use crate::store::{MemberId, Publish, StoredMember, Transaction};
use crate::{Error, Result};

/// Few, since statistics wait until every member is moved.
const NEWEST_ENTRIES: usize = 20;
pub const OLDER_ENTRIES: usize = 2000;
const ABOUT_FREEZES: &str = "(excuse = 'freeze' OR kind = 'undo')";

named_row! {
    struct MemberRow {
        program: Name,
        revision: i64,
        zone_changes: usize,
        badge: Option<String>,
        state: String,
        months: Vec<u8>,
    }
}

named_row! {
    struct EntryRow {
        sequence: i64,
        at: Instant,
        time_zone: String,
        date: Date,
        kind: String,
        points: i64,
        days: Option<u32>,
        excuse: Option<String>,
        day_starts_at: Option<DayStart>,
        reference: Option<String>,
        note: Option<String>,
    }
}

/// Moves those of a user's members that are not moved yet. Returns about how many entries that was worth.
pub fn move_user(tx: &mut Transaction, user: u32) -> Result<usize> {
    let mut worth = 0;
    let query = format!("SELECT {} FROM members_1 WHERE user = ?", MemberRow::COLUMNS);
    for MemberRow { program, revision, zone_changes, badge, state, months } in tx.db.rows(&query, (user,))? {
        let program = tx.program(&program)?;
        let id = program.member(user);
        worth += ENTRIES_LIKE_A_MEMBER;
        if tx.db.value("SELECT EXISTS (SELECT 1 FROM members WHERE id = ?)", (id,))? {
            continue;
        }
        let member = serde_json::from_str::<Member>(&state)?.with_history(History::from_bytes(&months));
        let mut stored = StoredMember::new(program, member);
        (stored.revision, stored.badge) = (revision, badge);
        let Some(owner) = tx.user_by_number(user)? else { continue };
        let history = stored.member.history().clone();
        definitions::catch_up(tx, &owner, &mut stored, zone_changes)?;
        let was_moved_on = stored.member.has_new_entries();
        if history.months().any(|(_, masks)| !masks.excused_mask.is_empty()) {
            stored.member.recall_freezes(&entries_where(
                tx,
                user,
                &stored,
                ABOUT_FREEZES,
                MAX_SAFE_INTEGER,
                OLDER_ENTRIES,
            )?);
        }
        // A streak that broke while nobody looked is no news now.
        let changes = &stored.program.calendar_changes;
        let (calendar, instant) = changes
            .first()
            .map_or((stored.program.rules.calendar(), tx.now.instant), |it| (it.before.clone(), it.at));
        stored.member.settle(&calendar, Now { instant, ..tx.now });
        let mut entries = stored.member.take_entries();
        // Without a change, KV has these masks already, or the outbox says otherwise.
        let publish = (was_moved_on || history != *stored.member.history()).then_some(Publish::Later);
        if publish.is_some() {
            stored.revision = tx.now.instant.epoch_ms().max(revision + 1);
        }
        entries.reverse();
        entries.extend(entries_before(tx, user, &stored, MAX_SAFE_INTEGER, NEWEST_ENTRIES)?);
        tx.bring_member(&owner, id, &mut stored, 0, &entries, publish)?;
        worth += entries.len();
    }
    Ok(worth)
}

/// Moves up to [`OLDER_ENTRIES`] more of a member's ledger, and says how many.
pub fn move_older_entries(tx: &mut Transaction, member: MemberId) -> Result<usize> {
    let Some((_, mut stored)) = tx.member_by_id(member)? else { return Ok(0) };
    let entries = entries_before(tx, member.user(), &stored, tx.oldest_sequence(&stored)?, OLDER_ENTRIES)?;
    tx.add_older_entries(&mut stored, &entries).map(|()| entries.len())
}

impl Transaction<'_> {
    pub(crate) fn require_whole_ledger(&self, stored: &StoredMember) -> Result<()> {
        let Some(member) = stored.id.filter(|_| self.is_upgrading()) else { return Ok(()) };
        let is_whole =
            entries_before(self, member.user(), stored, self.oldest_sequence(stored)?, 1)?.is_empty();
        if is_whole { Ok(()) } else { Err(Error::WaitsFor(Backlog::UpgradeOfLedger(member))) }
    }
}

/// Newest first.
fn entries_before(
    tx: &Transaction,
    user: u32,
    stored: &StoredMember,
    sequence: i64,
    limit: usize,
) -> Result<Vec<Entry>> {
    entries_where(tx, user, stored, "TRUE", sequence, limit)
}

fn entries_where(
    tx: &Transaction,
    user: u32,
    stored: &StoredMember,
    condition: &str,
    sequence: i64,
    limit: usize,
) -> Result<Vec<Entry>> {
    let query = format!(
        "SELECT {} FROM ledger WHERE user = ? AND program = ? AND sequence < ? AND {condition} ORDER BY sequence DESC LIMIT +?",
        EntryRow::COLUMNS
    );
    let entry = |row| {
        let EntryRow {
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
        } = row;
        let id = EntryId { sequence, ..*stored.member.last_entry() };
        let (kind, excuse) = (variant(kind)?, excuse.map(variant).transpose()?);
        Ok(Entry {
            days,
            excuse,
            day_starts_at,
            reference,
            note,
            ..Entry::new(id, at, time_zone, date, kind, points)
        })
    };
    tx.db.rows(&query, (user, &stored.program.name, sequence, limit))?.into_iter().map(entry).collect()
}

fn variant<T: DeserializeOwned>(name: String) -> Result<T> {
    T::deserialize(name.into_deserializer()).map_err(|error: value::Error| Error::failed(error))
}
