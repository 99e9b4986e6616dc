//! Loading and saving the core's [`Member`]. A save keeps the ledger, the bitmaps and KV in step with it.

use std::rc::Rc;

use daybit_api::Name;
use daybit_core::{History, Member, Now};
use serde_bytes::ByteBuf;

use super::definitions::Program;
use super::{Transaction, User};
use crate::error::Result;
use crate::platform::random;
use crate::published::Key;

type Row = (i64, usize, Option<String>, String, ByteBuf);

pub struct StoredMember {
    pub name: Name,
    pub program: Rc<Program>,
    pub member: Member,
    /// 0 until the member is stored.
    pub revision: i64,
    pub badge: Option<String>,
    /// What the bitmaps and KV were last told.
    saved_history: History,
    saved_badge: Option<String>,
}

impl StoredMember {
    /// One that the shard does not hold yet.
    pub fn new(name: Name, program: Rc<Program>, member: Member) -> Self {
        let saved_history = History::default();
        Self { name, program, member, revision: 0, badge: None, saved_history, saved_badge: None }
    }
}

impl Transaction<'_> {
    /// The member as of now, with the days that have ended decided. It is empty for a newcomer.
    pub fn member(&self, user: &User, name: &Name) -> Result<StoredMember> {
        let program = self.program(name)?;
        let query =
            "SELECT revision, zone_changes, badge, state, months FROM members WHERE user = ? AND program = ?";
        let row: Option<Row> = user.number.map_or(Ok(None), |number| self.db.row(query, (number, name)))?;
        let Some((revision, zone_changes_applied, badge, state, months)) = row else {
            let member = Member::new(random::number(), user.clock(&program.rules.calendar()), self.now);
            return Ok(StoredMember::new(name.clone(), program, member));
        };

        let mut member = serde_json::from_str::<Member>(&state)?.with_history(History::from_bytes(&months));
        let (saved_history, saved_badge) = (member.history().clone(), badge.clone());
        for (at, calendar) in program.zone_changes.iter().skip(zone_changes_applied) {
            member.change_clock(calendar, user.clock(calendar), false, Now { instant: *at, ..self.now });
        }
        member.settle(&program.rules.calendar(), self.now);
        Ok(StoredMember { name: name.clone(), program, member, revision, badge, saved_history, saved_badge })
    }

    /// In order of name.
    pub fn programs_of(&self, user: &User) -> Result<Vec<Name>> {
        let query = "SELECT program FROM members WHERE user = ? ORDER BY program";
        user.number.map_or(Ok(Vec::new()), |number| self.db.column(query, (number,)))
    }

    pub fn members_of(&self, user: &User) -> Result<Vec<StoredMember>> {
        self.programs_of(user)?.iter().map(|name| self.member(user, name)).collect()
    }

    pub fn badge_owner(&self, secret: &str) -> Result<Option<(User, Name)>> {
        let row = self.db.row("SELECT user, program FROM members WHERE badge = ?", (secret,))?;
        let Some((number, program)) = row else { return Ok(None) };
        Ok(self.user_from(number)?.map(|user| (user, program)))
    }

    /// Stores the member if anything changed.
    pub fn save_member(&mut self, user: &mut User, stored: &mut StoredMember) -> Result<()> {
        if stored.member.has_new_entries() || stored.badge != stored.saved_badge {
            self.write_member(user, stored)?;
        }
        Ok(())
    }

    /// Stores the member under a new revision, whether or not it changed.
    pub fn write_member(&mut self, user: &mut User, stored: &mut StoredMember) -> Result<()> {
        let number = self.keep_user(user)?;
        let previous = if stored.revision == 0 { self.memory.revision_floor } else { stored.revision };
        stored.revision = (previous + 1).max(self.now.instant.epoch_ms());
        for entry in stored.member.take_entries() {
            self.append_entry(number, &stored.name, &entry)?;
        }

        let StoredMember { name, program, member, revision, .. } = &*stored;
        let calendar = program.rules.calendar();
        let streak = member.current_streak(&calendar);
        let lasts_through =
            member.streak_ends_at(&calendar, self.now.zone_offset).unwrap_or(self.now.instant).utc_date() - 1;
        let (points, total, zone_changes) =
            (member.points(), member.history().total(), program.zone_changes.len());
        let state = serde_json::to_string(&member.without_history())?;
        let months = ByteBuf::from(member.history().to_bytes());
        self.db.run(
            "INSERT INTO members VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, NULL, ?9, ?10) ON CONFLICT DO UPDATE SET
             revision = ?3, zone_changes = ?4, points = ?5, total = ?6, streak = ?7, streak_lasts_through = ?8,
             state = ?9, months = ?10",
            (number, name, revision, zone_changes, points, total, streak, lasts_through, state, months),
        )?;
        self.edit_bits(name, number, &stored.saved_history, member.history());
        self.publish(Key::Masks(name.clone(), user.id.clone()))?;
        stored.saved_history.clone_from(stored.member.history());
        self.write_badge(user, stored)
    }

    /// Takes a member out of the bitmaps and KV, before its rows are deleted.
    pub(super) fn retract_member(&mut self, user: &User, stored: &StoredMember) -> Result<()> {
        if let Some(number) = user.number {
            self.edit_bits(&stored.name, number, &stored.saved_history, &History::default());
        }
        if let Some(secret) = &stored.saved_badge {
            self.publish(Key::Badge(secret.clone()))?;
        }
        self.publish(Key::Masks(stored.name.clone(), user.id.clone()))?;
        self.memory.revision_floor = self.memory.revision_floor.max(stored.revision);
        self.db.run("UPDATE shard SET revision_floor = ?", (self.memory.revision_floor,))
    }

    /// A badge is drawn from KV alone, so its owner cannot wait to learn of a change of zone.
    pub(super) fn refresh_badges(&mut self, name: &Name) -> Result<()> {
        let owners = "SELECT user FROM members INDEXED BY badges WHERE badge IS NOT NULL AND program = ?";
        for number in self.db.column(owners, (name,))? {
            if let Some(mut user) = self.user_from(number)? {
                let mut stored = self.member(&user, name)?;
                self.save_member(&mut user, &mut stored)?;
            }
        }
        Ok(())
    }

    fn write_badge(&mut self, user: &User, stored: &mut StoredMember) -> Result<()> {
        if stored.badge == stored.saved_badge {
            return Ok(());
        }
        let old = std::mem::replace(&mut stored.saved_badge, stored.badge.clone());
        for secret in old.into_iter().chain(stored.badge.clone()) {
            self.publish(Key::Badge(secret))?;
        }
        let update = "UPDATE members SET badge = ? WHERE user = ? AND program = ?";
        self.db.run(update, (&stored.badge, user.number, &stored.name))
    }
}
