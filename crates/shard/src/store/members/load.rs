//! Reading members. Each comes as of now, with the days that have ended decided.

use std::collections::BTreeMap;
use std::rc::Rc;

use daybit_core::{History, Instant, Member, Now};

use super::{MemberId, Saved, StoredMember};
use crate::sql::{Hex, named_row};
use crate::store::{CalendarChange, Program, Transaction, User};
use crate::{Result, Subject};

named_row! {
    pub struct MemberRow {
        id: MemberId,
        revision: i64,
        month_revision: i64,
        past_revision: i64,
        calendar_changes: usize,
        newest_row: Option<i64>,
        oldest_row: Option<i64>,
        changed_row: Option<i64>,
        wanted_until: Option<Instant>,
        badge_changed_at: Option<Instant>,
        badge: Option<String>,
        state: String,
        months: Hex = "hex(months)",
    }
}

impl Transaction<'_> {
    /// It is empty for a newcomer.
    pub(crate) fn member(&mut self, user: &User, program: &Rc<Program>) -> Result<StoredMember> {
        Ok(self.find_member(user, program)?.unwrap_or_else(|| {
            let member = Member::new(self.random_number(), user.clock(&program.rules.calendar()), self.now);
            StoredMember::new(program.clone(), member)
        }))
    }

    /// The same, for a caller whose key's name goes on the entries that follow.
    pub(crate) fn member_for(
        &mut self,
        by: &Subject,
        user: &User,
        program: &Rc<Program>,
    ) -> Result<StoredMember> {
        let mut stored = self.member(user, program)?;
        stored.member.act_as(by.actor.clone());
        Ok(stored)
    }

    pub(crate) fn find_member(&mut self, user: &User, program: &Rc<Program>) -> Result<Option<StoredMember>> {
        let Some(number) = user.number else { return Ok(None) };
        self.upgrade_user(number)?;
        let id = program.member(number);
        let row = match self.read_ahead.members.remove(&id) {
            None => {
                self.db.row(&format!("SELECT {} FROM members WHERE id = ?", MemberRow::COLUMNS), (id,))?
            }
            read_ahead => read_ahead,
        };
        row.map(|row| self.bring_up_to_date(row, user, program)).transpose()
    }

    /// Of those of the users who have joined the program.
    pub(in crate::store) fn member_rows(
        &self,
        program: &Program,
        users: impl Iterator<Item = u32>,
    ) -> Result<BTreeMap<MemberId, MemberRow>> {
        let ids: Vec<_> = users.map(|number| program.member(number).0).collect();
        let query = format!(
            "SELECT {} FROM (SELECT value FROM json_each(?)) CROSS JOIN members ON id = value",
            MemberRow::COLUMNS
        );
        let rows: Vec<MemberRow> = self.db.rows(&query, (serde_json::to_string(&ids)?,))?;
        Ok(rows.into_iter().map(|row| (row.id, row)).collect())
    }

    /// Those that the user has joined, in order of name.
    pub(crate) fn programs_of(&mut self, user: &User) -> Result<Vec<Rc<Program>>> {
        let Some(number) = user.number else { return Ok(Vec::new()) };
        self.upgrade_user(number)?;
        let possible: Vec<_> = self.programs().map(|program| program.member(number).0).collect();
        let query = "SELECT members.id FROM json_each(?) AS possible CROSS JOIN members ON members.id = possible.value";
        let joined: Vec<MemberId> = self.db.column(query, (serde_json::to_string(&possible)?,))?;
        Ok(self.programs().filter(|program| joined.contains(&program.member(number))).cloned().collect())
    }

    pub(crate) fn members_of(&mut self, user: &User) -> Result<Vec<StoredMember>> {
        self.programs_of(user)?.iter().map(|program| self.member(user, program)).collect()
    }

    pub(crate) fn member_by_id(&mut self, id: MemberId) -> Result<Option<(User, StoredMember)>> {
        let Some((user, program)) = self.user_by_number(id.user())?.zip(self.program_of(id)) else {
            return Ok(None);
        };
        Ok(self.find_member(&user, &program)?.map(|stored| (user, stored)))
    }

    pub(crate) fn badge_owner(&mut self, secret: &str) -> Result<Option<(User, Rc<Program>)>> {
        self.upgrade_badge_owner(secret)?;
        // A restore can bring back a link whose last owner is still to be purged.
        let owners: Vec<MemberId> = self.db.column("SELECT id FROM members WHERE badge = ?", (secret,))?;
        let Some(&id) = owners.iter().find(|&&id| self.program_of(id).is_some()) else { return Ok(None) };
        Ok(self.user_by_number(id.user())?.zip(self.program_of(id)))
    }

    fn bring_up_to_date(&self, row: MemberRow, user: &User, program: &Rc<Program>) -> Result<StoredMember> {
        let MemberRow { revision, month_revision, past_revision, newest_row, oldest_row, .. } = row;
        let MemberRow { wanted_until, badge_changed_at, badge, .. } = row;
        let history = History::from_bytes(&row.months.0);
        let mut member = serde_json::from_str::<Member>(&row.state)?.with_history(history.clone());
        let saved = Saved {
            history,
            badge: badge.clone(),
            month: member.today().month(),
            month_revision,
            past_revision,
        };

        for CalendarChange { at, before, after } in program.calendar_changes.iter().skip(row.calendar_changes)
        {
            member.change_calendar(before, after, user.clock(after), Now { instant: *at, ..self.now });
        }
        member.settle(&program.rules.calendar(), self.now);
        let (id, program) = (Some(row.id), program.clone());
        Ok(StoredMember {
            id,
            program,
            member,
            revision,
            badge,
            badge_changed_at,
            wanted_until,
            newest_row,
            oldest_row,
            changed_row: row.changed_row,
            saved,
        })
    }
}
