//! Writing members. A save is the member's row and one row of the journal, from which all else follows.

use daybit_core::stats::flips;
use daybit_core::{Entry, History};

use super::{MemberId, Saved, StoredMember};
use crate::Result;
use crate::published::Key;
use crate::store::journal::Row;
use crate::store::{Publish, Transaction, User};

impl Transaction<'_> {
    /// Stores the member if anything changed.
    pub(crate) fn save_member(&mut self, user: &mut User, stored: &mut StoredMember) -> Result<()> {
        if stored.member.has_new_entries() || stored.badge != stored.saved.badge {
            self.write_member(user, stored, Some(self.urgency(stored)))?;
        }
        Ok(())
    }

    /// The same for one of many, whose copies in KV can wait until all are stored.
    pub(crate) fn save_member_in_bulk(&mut self, user: &mut User, stored: &mut StoredMember) -> Result<()> {
        if stored.member.has_new_entries() {
            let is_awaited = stored.current_until().is_some_and(|until| self.now.instant < until);
            self.write_member(user, stored, Some(if is_awaited { Publish::Now } else { Publish::Later }))?;
        }
        Ok(())
    }

    /// Stores the member under a new revision, whether or not it changed, and has that published.
    pub(crate) fn republish_member(&mut self, user: &mut User, stored: &mut StoredMember) -> Result<()> {
        self.write_member(user, stored, Some(self.urgency(stored)))
    }

    /// Stores the member under a new revision, and ends the copies in KV that have an older one.
    pub(crate) fn supersede_member(&mut self, user: &mut User, stored: &mut StoredMember) -> Result<()> {
        self.write_member(user, stored, None)?;
        self.end_copies(&Key::Masks(stored.program.name.clone(), user.id.clone()), stored.revision)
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
        self.bring_member(id, stored, changes, newest_first, Some(Publish::Later))?;
        if stored.badge.is_some() {
            self.notify_publisher(id, Publish::BadgeLink, self.now.instant)?;
        }
        Ok(())
    }

    /// Stores a member from elsewhere as it is. It has applied this many of its program's changes of calendar.
    pub(crate) fn bring_member(
        &mut self,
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
        self.write_row(id, stored, calendar_changes)
    }

    /// Takes a member out of the tables, the bitmaps and KV.
    pub(crate) fn delete_member(&mut self, user: &User, stored: &StoredMember) -> Result<()> {
        let Some(id) = stored.id else { return Ok(()) };
        let keys = stored.saved.badge.clone().map(Key::Badge).into_iter();
        for key in keys.chain([Key::Masks(stored.program.name.clone(), user.id.clone())]) {
            self.end_copies(&key, self.next_revision(stored))?;
        }
        self.erase_rows(id, stored.newest_row, &flips(&stored.saved.history, &History::default()))?;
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
        // An ending publishes too.
        let publish = publish.filter(|_| ended_badge.is_none());

        let entries = stored.member.take_entries();
        if !entries.is_empty() {
            let flips = flips(&stored.saved.history, stored.member.history());
            let row = Row { publish, previous: stored.newest_row, flips: &flips, ..Row::of(id) };
            stored.newest_row = Some(self.append_entries(row, entries.iter().rev())?);
            stored.oldest_row = stored.oldest_row.or(stored.newest_row);
            self.added.push((id, entries));
        } else if let Some(publish) = publish {
            self.notify_publisher(id, publish, self.now.instant)?;
        }

        if let Some(secret) = ended_badge {
            self.end_copies(&Key::Badge(secret), stored.revision)?;
            self.end_copies(&Key::Masks(stored.program.name.clone(), user.id.clone()), stored.revision)?;
        }
        if stored.badge != stored.saved.badge {
            stored.badge_changed_at = Some(self.now.instant);
            if stored.badge.is_some() {
                self.notify_publisher(id, Publish::BadgeLink, self.now.instant)?;
            }
        }
        self.write_row(id, stored, stored.program.calendar_changes.len())
    }

    fn write_row(&self, id: MemberId, stored: &mut StoredMember, calendar_changes: usize) -> Result<()> {
        let saved = stored.to_saved();
        let StoredMember { member, revision, newest_row, oldest_row, badge, badge_changed_at, .. } = &*stored;
        let calendar = stored.program.rules.calendar();
        let (streak, streak_ends_at) =
            (member.current_streak(&calendar), member.streak_ends_at(&calendar, self.now.zone_offset));
        let statement = match stored.id {
            Some(_) => {
                "UPDATE members SET points = ?2, total = ?3, streak = ?4, streak_ends_at = ?5, revision = ?6,
                 month_revision = ?7, past_revision = ?8, calendar_changes = ?9, newest_row = ?10, oldest_row = ?11,
                 state = ?12, months = ?13 WHERE id = ?1"
            }
            None => {
                "INSERT INTO members (id, points, total, streak, streak_ends_at, revision, month_revision,
                 past_revision, calendar_changes, newest_row, oldest_row, state, months)
                 VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
            }
        };
        self.db.run(
            statement,
            (
                id,
                member.points(),
                member.history().total(),
                streak,
                streak_ends_at,
                revision,
                saved.month_revision,
                saved.past_revision,
                calendar_changes,
                newest_row,
                oldest_row,
                serde_json::to_string(&member.without_history())?,
                member.history().to_bytes(),
            ),
        )?;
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
