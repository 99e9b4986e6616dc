//! Users, and what applies to them in every program.

use std::sync::LazyLock;

use daybit_api::backup::SignInSecrets;
use daybit_api::users::Settings;
use daybit_api::{Code, UserId};
use daybit_core::member::{RemindAt, ReminderSettings, Terms};
use daybit_core::rules::Calendar;
use daybit_core::{Date, DayClock, DayStart, Instant, text};

use super::Transaction;
use super::allowance::Allowance;
use crate::sql::{Params, Write, named_row};
use crate::{Error, Result, Subject, epoch_family};

#[derive(Clone)]
pub struct User {
    /// `None` until the user is stored, which reading never causes.
    pub number: Option<u32>,
    pub id: UserId,
    pub created_at: Instant,
    /// Random. A token is valid while it carries this.
    pub epoch: String,
    pub recovery_hash: Option<String>,
    pub sign_in_changed_at: Option<Instant>,
    pub settings: Settings,
    pub zone_cleared: bool,
    pub(super) changes_today: u32,
}

impl User {
    pub fn sign_in(&self) -> SignInSecrets {
        SignInSecrets {
            epoch: self.epoch.clone(),
            recovery_hash: self.recovery_hash.clone(),
            changed_at: self.sign_in_changed_at,
        }
    }

    pub fn clock(&self, calendar: &Calendar) -> DayClock {
        calendar.clock_for(self.settings.time_zone.as_deref(), self.settings.day_starts_at)
    }

    pub fn reminder_settings(&self) -> ReminderSettings<'_> {
        ReminderSettings { remind_at: self.settings.remind_at, time_zone: self.settings.time_zone.as_deref() }
    }

    /// For a day that pays, and has no activities.
    pub fn terms(&self) -> Terms<'_> {
        Terms { tags: &self.settings.tags, ..Terms::default() }
    }
}

named_row! {
    struct UserRow {
        number: u32,
        id: UserId,
        created_at: Instant,
        epoch: String,
        recovery_hash: Option<String>,
        sign_in_changed_at: Option<Instant>,
        time_zone: Option<String>,
        day_starts_at: DayStart,
        display_name: Option<String>,
        zone_cleared: bool,
        changes_on: Option<Date>,
        changes: u32,
        remind_at: Option<RemindAt>,
        tags: Option<String>,
    }
}

/// The users whom one batch or import makes differ in little.
static INSERT: LazyLock<Write> = LazyLock::new(|| {
    Write::insert("users", UserRow::COLUMNS, |name| !matches!(name, "number" | "id" | "epoch" | "time_zone"))
});

/// Format 1 may hold a name with nothing visible in it.
pub(super) fn visible_name(stored: Option<String>) -> Option<String> {
    stored.filter(|name| !text::is_blank(name))
}

impl Transaction<'_> {
    /// One who is not stored yet.
    pub(crate) fn new_user(&self, id: UserId) -> User {
        User {
            number: None,
            id,
            created_at: self.now.instant,
            epoch: self.new_epoch(),
            recovery_hash: None,
            sign_in_changed_at: None,
            settings: Settings::default(),
            zone_cleared: false,
            changes_today: 0,
        }
    }

    pub(crate) fn find_user(&self, id: &UserId) -> Result<Option<User>> {
        let read_ahead = self.read_ahead.users.borrow_mut().remove(id);
        read_ahead.map_or_else(|| self.user_where("id = ?", (id,)), Ok)
    }

    /// Those of them who are stored.
    pub(super) fn find_users(&self, ids: &[&UserId]) -> Result<Vec<User>> {
        self.users_from(
            "(SELECT value FROM json_each(?)) CROSS JOIN users ON id = value",
            (serde_json::to_string(ids)?,),
        )
    }

    pub(crate) fn user_by_number(&self, number: u32) -> Result<Option<User>> {
        self.user_where("number = ?", (number,))
    }

    /// The user with this number or, failing that, the next.
    pub(crate) fn user_from(&self, number: u32) -> Result<Option<User>> {
        self.user_where("number >= ? ORDER BY number LIMIT 1", (number,))
    }

    pub(crate) fn user_ids(&self, numbers: &[u32]) -> Result<Vec<UserId>> {
        let query = "SELECT id FROM users WHERE number IN (SELECT value FROM json_each(?)) ORDER BY number";
        self.db.column(query, (serde_json::to_string(numbers)?,))
    }

    /// The user whom a call is about. Fails if their token has been revoked, or they have been deleted.
    pub(crate) fn user(&self, subject: &Subject) -> Result<User> {
        let user = self.find_user(&subject.user)?.unwrap_or_else(|| self.new_user(subject.user.clone()));
        if subject.accepts_epoch(&user.epoch) {
            return Ok(user);
        }
        Err(Error::new(Code::TokenRevoked, "The token has been revoked."))
    }

    /// Stores a user who is not stored yet, and returns their number.
    pub(crate) fn store_if_new(&mut self, user: &mut User) -> Result<u32> {
        match user.number {
            Some(number) => Ok(number),
            None if user.id.signed_up() => Err(Error::unknown_sign_up(&user.id)),
            None => self.insert_user(user),
        }
    }

    pub(crate) fn insert_user(&mut self, user: &mut User) -> Result<u32> {
        self.memory.last_number += 1;
        user.number = Some(self.memory.last_number);
        self.db.write(&INSERT, self.row_of(user)?).map(|()| self.memory.last_number)
    }

    pub(crate) fn update_user(&mut self, user: &mut User) -> Result<()> {
        if user.number.is_none() {
            return self.store_if_new(user).map(drop);
        }
        self.db.run(
            "UPDATE users SET epoch = ?4, recovery_hash = ?5, sign_in_changed_at = ?6, time_zone = ?7, day_starts_at = ?8,
             display_name = ?9, zone_cleared = ?10, changes_on = ?11, changes = ?12, remind_at = ?13, tags = ?14
             WHERE number = ?1",
            self.row_of(user)?,
        )
    }

    /// A change of zone, day start or reminder reaches each of the user's programs at once.
    pub(crate) fn change_settings(
        &mut self,
        by: &Subject,
        user: &mut User,
        settings: Settings,
    ) -> Result<()> {
        let old = &user.settings;
        if settings == *old {
            return Ok(());
        }
        let moves_clock =
            (&old.time_zone, old.day_starts_at) != (&settings.time_zone, settings.day_starts_at);
        let first_zone = old.time_zone.is_none() && settings.time_zone.is_some() && !user.zone_cleared;
        user.zone_cleared |= old.time_zone.is_some() && settings.time_zone.is_none();
        let moves_reminder = old.remind_at != settings.remind_at;
        let only_takes_down = !moves_clock
            && (settings.display_name.is_none() || settings.display_name == old.display_name)
            && (!moves_reminder || settings.remind_at == Some(RemindAt::Off));
        let members = if moves_clock || moves_reminder { self.members_of(user)? } else { Vec::new() };
        if !first_zone && !only_takes_down {
            self.charge(by, user, Allowance::Changes, members.len())?;
        }
        user.settings = settings;
        self.update_user(user)?;
        for mut stored in members {
            let calendar = stored.program.rules.calendar();
            stored.member.act_as(by.actor.clone());
            stored.member.change_clock(&calendar, user.clock(&calendar), first_zone, self.now);
            // Changes of calendar that are still to be stored were made under the old settings.
            if stored.member.has_new_entries() || !stored.program.calendar_changes.is_empty() {
                self.republish_member(user, &mut stored)?;
            } else {
                self.update_standing(user, &stored)?;
            }
        }
        Ok(())
    }

    /// Ends the user's tokens.
    pub(crate) fn revoke(&mut self, by: &Subject, user: &mut User) -> Result<()> {
        let members = self.members_of(user)?;
        self.charge(by, user, Allowance::Revocations, members.len())?;
        let mut epoch = self.new_epoch();
        if by.is_user() {
            epoch.replace_range(..epoch_family(&epoch).len(), epoch_family(&user.epoch));
        }
        (user.epoch, user.sign_in_changed_at) = (epoch, Some(self.now.instant));
        self.update_user(user)?;
        self.unsubscribe(user, None)?;
        members.into_iter().try_for_each(|mut stored| self.supersede_member(user, &mut stored))
    }

    /// With their events. The caller says whether the feed is told.
    pub(crate) fn delete_user(&mut self, user: &User) -> Result<()> {
        let Some(number) = user.number else { return Ok(()) };
        self.purge_user_now(user)?;
        for stored in self.members_of(user)? {
            self.delete_member(user, &stored)?;
        }
        self.delete_from_format_1(number)?;
        self.unsubscribe(user, None)?;
        self.forget_deliveries_to(&user.id)?;
        self.db.run("DELETE FROM timeline_days WHERE user = ?", (number,))?;
        self.db.run("UPDATE shard SET number_floor = ?1 WHERE number_floor < ?1", (number,))?;
        self.db.run("DELETE FROM users WHERE number = ?", (number,))
    }

    fn new_epoch(&self) -> String {
        hex::encode(self.random_bytes::<12>())
    }

    fn user_where(&self, condition: &str, params: impl Params) -> Result<Option<User>> {
        Ok(self.users_from(&format!("users WHERE {condition}"), params)?.pop())
    }

    fn users_from(&self, source: &str, params: impl Params) -> Result<Vec<User>> {
        let rows = self.db.rows(&format!("SELECT {} FROM {source}", UserRow::COLUMNS), params)?;
        rows.into_iter().map(|row| self.user_of(row)).collect()
    }

    fn user_of(&self, row: UserRow) -> Result<User> {
        Ok(User {
            number: Some(row.number),
            id: row.id,
            created_at: row.created_at,
            epoch: row.epoch,
            recovery_hash: row.recovery_hash,
            sign_in_changed_at: row.sign_in_changed_at,
            settings: Settings {
                time_zone: row.time_zone,
                day_starts_at: row.day_starts_at,
                display_name: visible_name(row.display_name),
                remind_at: row.remind_at,
                tags: row.tags.as_deref().map(serde_json::from_str).transpose()?.unwrap_or_default(),
            },
            zone_cleared: row.zone_cleared,
            changes_today: if row.changes_on == Some(self.now.instant.utc_date()) { row.changes } else { 0 },
        })
    }

    /// The columns of [`UserRow`].
    fn row_of(&self, user: &User) -> Result<impl Params> {
        let Settings { time_zone, day_starts_at, display_name, remind_at, tags } = &user.settings;
        Ok((
            user.number,
            &user.id,
            user.created_at,
            &user.epoch,
            &user.recovery_hash,
            user.sign_in_changed_at,
            time_zone,
            day_starts_at,
            display_name,
            user.zone_cleared,
            (user.changes_today > 0).then(|| self.now.instant.utc_date()),
            user.changes_today,
            remind_at,
            (!tags.is_empty()).then(|| serde_json::to_string(tags)).transpose()?,
        ))
    }
}
