//! Writing members. A save is the member's row and one row of the journal, from which all else follows.

use std::sync::LazyLock;

use daybit_core::member::Reminder;
use daybit_core::stats::flips;
use daybit_core::{Entry, History};

use super::standing::Standing;
use super::{MemberId, Saved, StoredMember};
use crate::Result;
use crate::published::Key;
use crate::sql::{Params, Write};
use crate::store::events::Facts;
use crate::store::journal::Row;
use crate::store::{Publish, Transaction, User};

static INSERT: LazyLock<Write> = LazyLock::new(|| Write::insert("members", &columns(), |_| false));
/// Members who check in for the first time together, on the same clock, differ only in ids. The state holds one.
static INSERT_ON_FIRST_DAY: LazyLock<Write> = LazyLock::new(|| {
    Write::insert("members", &columns(), |name| {
        !matches!(name, "id" | "newest_row" | "oldest_row" | "changed_row" | "state")
    })
});
static UPDATE: LazyLock<Write> =
    LazyLock::new(|| Write::update("members", &columns(), |name| SHARED.contains(&name)));

/// These are the same for members who check in together, on the same clock.
const SHARED: [&str; 8] = [
    "revision",
    "month_revision",
    "calendar_changes",
    "at_risk_from",
    "at_risk_until",
    "last_done",
    "done_until",
    "clock",
];

fn columns() -> String {
    let own =
        "id, revision, month_revision, past_revision, calendar_changes, newest_row, oldest_row, changed_row";
    format!("{own}, state, months, {}", Standing::COLUMNS)
}

impl Transaction<'_> {
    /// Stores the member if anything changed.
    pub(crate) fn save_member(&mut self, user: &mut User, stored: &mut StoredMember) -> Result<()> {
        if stored.has_changed() || stored.badge != stored.saved.badge {
            self.write_member(user, stored, Some(self.urgency(stored)))?;
        }
        Ok(())
    }

    /// The same for one of many, whose copies in KV can wait until all are stored.
    pub(crate) fn save_member_in_bulk(&mut self, user: &mut User, stored: &mut StoredMember) -> Result<()> {
        if stored.has_changed() {
            let is_awaited = stored.is_wanted_at(self.now.instant);
            self.write_member(user, stored, Some(if is_awaited { Publish::Now } else { Publish::Later }))?;
        }
        Ok(())
    }

    /// Stores what time or a change of rules did to a member whom nobody is looking at.
    pub(crate) fn catch_up_member(&mut self, user: &mut User, stored: &mut StoredMember) -> Result<()> {
        // Otherwise a pause for everyone would rewrite all who have long stopped coming.
        let has_streak = || stored.member.current_streak(&stored.program.rules.calendar()) > 0;
        if stored.member.has_new_entries() || (stored.has_changed() && has_streak()) {
            return self.save_member_in_bulk(user, stored);
        }
        self.update_standing(user, stored)
    }

    /// Stores that the user has been reminded. KV holds nothing of that, so the revision stays.
    pub(crate) fn save_reminder(
        &mut self,
        user: &mut User,
        stored: &mut StoredMember,
        reminder: Reminder,
    ) -> Result<()> {
        self.save_member_in_bulk(user, stored)?;
        let id = stored.program.member(self.store_if_new(user)?);
        let (types, facts) = Facts::of_reminder(stored, reminder);
        let row = Row { previous: stored.newest_row, events: Some((types, &facts)), ..Row::of(id) };
        stored.newest_row = Some(self.append_event(row, stored.member.last_entry().sequence)?);
        self.write_row(user, id, stored, stored.program.calendar_changes.len())
    }

    /// Stores a member who is not stored yet, and gives their id.
    pub(crate) fn store_member_if_new(
        &mut self,
        user: &mut User,
        stored: &mut StoredMember,
    ) -> Result<MemberId> {
        if stored.id.is_none() {
            self.republish_member(user, stored)?;
        }
        Ok(stored.program.member(self.store_if_new(user)?))
    }

    /// Stores the member under a new revision, whether or not it changed, and has that published.
    pub(crate) fn republish_member(&mut self, user: &mut User, stored: &mut StoredMember) -> Result<()> {
        self.write_member(user, stored, Some(self.urgency(stored)))
    }

    /// Stores the member under a new revision, and ends the copies in KV that have an older one.
    pub(crate) fn supersede_member(&mut self, user: &mut User, stored: &mut StoredMember) -> Result<()> {
        self.write_member(user, stored, None)?;
        self.end_copies(&stored.masks_key(user), stored.revision)
    }

    /// Stores a member from a backup under a new revision, with the newest entries of their ledger.
    pub(crate) fn restore_member(
        &mut self,
        user: &mut User,
        stored: &mut StoredMember,
        newest_first: &[Entry],
    ) -> Result<()> {
        let id = stored.program.member(self.store_if_new(user)?);
        stored.revision = self.next_revision(stored);
        let changes = stored.program.calendar_changes.len();
        stored.member.recall_freezes(newest_first);
        self.bring_member(user, id, stored, changes, newest_first, Some(Publish::Later))?;
        if stored.badge.is_some() {
            self.notify_publisher(id, Publish::BadgeLink, self.now.instant)?;
        }
        Ok(())
    }

    /// Stores a member from elsewhere as it is. It has applied this many of its program's changes of calendar.
    pub(crate) fn bring_member(
        &mut self,
        user: &User,
        id: MemberId,
        stored: &mut StoredMember,
        calendar_changes: usize,
        newest_first: &[Entry],
        publish: Option<Publish>,
    ) -> Result<()> {
        // A badge is drawn from KV alone.
        let publish = if stored.badge.is_some() { Some(Publish::Now) } else { publish };
        let flips = flips(&History::default(), stored.member.history());
        let (newest_row, oldest_row) = self.bring_entries(id, newest_first, &flips, publish)?;
        (stored.newest_row, stored.oldest_row) = (Some(newest_row), Some(oldest_row));
        stored.changed_row = stored.newest_row;
        self.write_row(user, id, stored, calendar_changes)
    }

    /// Takes a member out of the tables, the bitmaps and KV.
    pub(crate) fn delete_member(&mut self, user: &User, stored: &StoredMember) -> Result<()> {
        let Some(id) = stored.id else { return Ok(()) };
        let keys = stored.saved.badge.clone().map(Key::Badge).into_iter();
        for key in keys.chain([stored.masks_key(user)]) {
            self.end_copies(&key, self.next_revision(stored))?;
        }
        self.take_back_payouts(id, stored.newest_row)?;
        self.erase_rows(id, stored.newest_row, &flips(&stored.saved.history, &History::default()))?;
        self.db.run("DELETE FROM days WHERE member = ?", (id,))?;
        self.db.run("DELETE FROM members WHERE id = ?", (id,))
    }

    /// Following the clock keeps a revision from repeating after a restore.
    fn next_revision(&self, stored: &StoredMember) -> i64 {
        let previous = if stored.id.is_some() { stored.revision } else { self.memory.revision_floor };
        (previous + 1).max(self.now.instant.epoch_ms())
    }

    fn write_member(
        &mut self,
        user: &mut User,
        stored: &mut StoredMember,
        publish: Option<Publish>,
    ) -> Result<()> {
        let id = stored.program.member(self.store_if_new(user)?);
        stored.revision = self.next_revision(stored);
        let ended_badge = stored.saved.badge.clone().filter(|_| stored.badge != stored.saved.badge);
        // Ending a badge has the masks written to KV anyway.
        let publish = publish.filter(|_| ended_badge.is_none());

        let (entries, streaks): (Vec<_>, Vec<_>) =
            stored.member.take_entries_with_streaks().into_iter().unzip();
        let standing = Standing::of(user, stored, self.now);
        if !entries.is_empty() {
            let (types, facts) = Facts::of_entries(&entries, &streaks, standing.streak, standing.points);
            let flips = flips(&stored.saved.history, stored.member.history());
            let row = Row {
                member: id,
                publish,
                previous: stored.newest_row,
                events: Some((types, &facts)),
                flips: &flips,
            };
            stored.newest_row = Some(self.append_entries(row, entries.iter().rev())?);
            stored.changed_row = stored.newest_row;
            stored.oldest_row = stored.oldest_row.or(stored.newest_row);
            self.added.push((id, entries));
        } else if let Some(publish) = publish {
            self.notify_publisher(id, publish, self.now.instant)?;
        }

        if let Some(secret) = ended_badge {
            self.end_copies(&Key::Badge(secret), stored.revision)?;
            self.end_copies(&stored.masks_key(user), stored.revision)?;
        }
        if stored.badge != stored.saved.badge {
            stored.badge_changed_at = Some(self.now.instant);
            if stored.badge.is_some() {
                self.notify_publisher(id, Publish::BadgeLink, self.now.instant)?;
            }
        }
        self.write_row_with(standing, id, stored, stored.program.calendar_changes.len())
    }

    fn write_row(
        &mut self,
        user: &User,
        id: MemberId,
        stored: &mut StoredMember,
        calendar_changes: usize,
    ) -> Result<()> {
        self.write_row_with(Standing::of(user, stored, self.now), id, stored, calendar_changes)
    }

    fn write_row_with(
        &mut self,
        standing: Standing,
        id: MemberId,
        stored: &mut StoredMember,
        calendar_changes: usize,
    ) -> Result<()> {
        let (saved, changed_row) = (stored.to_saved(), stored.changed_row);
        let state = stored.member.without_history(serde_json::to_string)?;
        let StoredMember { member, revision, newest_row, oldest_row, badge, badge_changed_at, .. } = &*stored;
        let (Saved { month_revision, past_revision, .. }, months) = (&saved, member.history().to_bytes());
        let own = (
            id,
            revision,
            month_revision,
            past_revision,
            calendar_changes,
            newest_row,
            oldest_row,
            changed_row,
            state,
            months,
        );
        let mut values = own.values();
        values.extend(standing.values());
        let write = match stored.id {
            Some(_) => &UPDATE,
            None if standing.total == 1 && standing.last_done == Some(member.today()) => &INSERT_ON_FIRST_DAY,
            None => &INSERT,
        };
        self.db.write(write, values)?;
        self.expect_due(standing.due_at);
        self.note_clock(id, &standing.clock);
        // Setting an indexed column is a billed write even where its value stays.
        if *badge != stored.saved.badge || (stored.id.is_none() && badge_changed_at.is_some()) {
            self.db.run(
                "UPDATE members SET badge = ?, badge_changed_at = ? WHERE id = ?",
                (badge, badge_changed_at, id),
            )?;
        }
        (stored.id, stored.saved) = (Some(id), saved);
        Ok(())
    }
}

impl StoredMember {
    /// What the tables will have been told once the member is written under its present revision.
    fn to_saved(&self) -> Saved {
        let (month, history) = (self.member.today().month(), self.member.history());
        let mut saved = Saved {
            history: history.clone(),
            badge: self.badge.clone(),
            month,
            month_revision: if month > self.saved.month { 0 } else { self.saved.month_revision },
            past_revision: self.history_revision(),
        };
        for changed in history.months_that_differ(&self.saved.history) {
            *(if changed < month { &mut saved.past_revision } else { &mut saved.month_revision }) =
                self.revision;
        }
        saved
    }
}
