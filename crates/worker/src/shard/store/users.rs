//! Users, and what applies to them in every program.

use daybit_api::users::Settings;
use daybit_api::{Code, UserId};
use daybit_core::rules::Calendar;
use daybit_core::{DayClock, DayStart, Instant};

use super::Transaction;
use crate::auth::Subject;
use crate::error::{Error, Result};
use crate::platform::random;

#[derive(Clone)]
pub struct User {
    /// `None` until the user is stored, which reading never causes.
    pub number: Option<u32>,
    pub id: UserId,
    pub created_at: Instant,
    pub epoch: String,
    pub recovery_hash: Option<String>,
    pub settings: Settings,
}

impl User {
    pub fn new(id: UserId, now: Instant) -> Self {
        let settings = Settings::default();
        Self { number: None, id, created_at: now, epoch: new_epoch(), recovery_hash: None, settings }
    }

    pub fn clock(&self, calendar: &Calendar) -> DayClock {
        calendar.clock_for(self.settings.time_zone.as_deref(), self.settings.day_starts_at)
    }
}

fn new_epoch() -> String {
    hex::encode(random::bytes::<12>())
}

type Row = (u32, UserId, i64, String, Option<String>, Option<String>, DayStart, Option<String>);

fn from_row(
    (number, id, created_at, epoch, recovery_hash, time_zone, day_starts_at, display_name): Row,
) -> User {
    let settings = Settings { time_zone, day_starts_at, display_name };
    User {
        number: Some(number),
        id,
        created_at: Instant::from_epoch_ms(created_at),
        epoch,
        recovery_hash,
        settings,
    }
}

impl Transaction<'_> {
    pub fn find_user(&self, id: &UserId) -> Result<Option<User>> {
        Ok(self.db.row("SELECT * FROM users WHERE id = ?", (id,))?.map(from_row))
    }

    /// The user with this number or, failing that, the next.
    pub fn user_from(&self, number: u32) -> Result<Option<User>> {
        Ok(self
            .db
            .row("SELECT * FROM users WHERE number >= ? ORDER BY number LIMIT 1", (number,))?
            .map(from_row))
    }

    pub fn user_ids(&self, numbers: &[u32]) -> Result<Vec<UserId>> {
        let query = "SELECT id FROM users WHERE number IN (SELECT value FROM json_each(?)) ORDER BY number";
        self.db.column(query, (serde_json::to_string(numbers)?,))
    }

    /// The user whom a call is about. Fails if their token has been revoked, or they have been deleted.
    pub fn user(&self, subject: &Subject) -> Result<User> {
        let user = self
            .find_user(&subject.user)?
            .unwrap_or_else(|| User::new(subject.user.clone(), self.now.instant));
        if subject.accepts_epoch(&user.epoch) {
            return Ok(user);
        }
        Err(Error::new(Code::TokenRevoked, "The token has been revoked."))
    }

    /// Stores a user who is not stored yet, and returns their number.
    pub fn keep_user(&mut self, user: &mut User) -> Result<u32> {
        match user.number {
            Some(number) => Ok(number),
            None if user.id.signed_up() => Err(Error::unknown_sign_up(&user.id)),
            None => self.insert_user(user),
        }
    }

    pub fn insert_user(&mut self, user: &mut User) -> Result<u32> {
        let Settings { time_zone, day_starts_at, display_name } = &user.settings;
        let created_at = user.created_at.epoch_ms();
        self.memory.last_number += 1;
        let number = self.memory.last_number;
        self.db.run(
            "INSERT INTO users VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (
                number,
                &user.id,
                created_at,
                &user.epoch,
                &user.recovery_hash,
                time_zone,
                day_starts_at,
                display_name,
            ),
        )?;
        Ok(*user.number.insert(number))
    }

    /// A change of zone or day start takes effect in each of the user's programs at once.
    pub fn change_settings(&mut self, user: &mut User, settings: Settings) -> Result<()> {
        if settings == user.settings {
            return Ok(());
        }
        let members = self.members_of(user)?;
        let old = std::mem::replace(&mut user.settings, settings);
        self.update_user(user)?;
        if (&old.time_zone, old.day_starts_at) != (&user.settings.time_zone, user.settings.day_starts_at) {
            for mut stored in members {
                let calendar = stored.program.rules.calendar();
                let first_zone = old.time_zone.is_none() && user.settings.time_zone.is_some();
                stored.member.change_clock(&calendar, user.clock(&calendar), first_zone, self.now);
                self.write_member(user, &mut stored)?;
            }
        }
        Ok(())
    }

    /// Ends the user's tokens: here at once, and in KV with the next copy.
    pub fn revoke(&mut self, user: &mut User) -> Result<()> {
        user.epoch = new_epoch();
        self.update_user(user)?;
        self.members_of(user)?.iter_mut().try_for_each(|stored| self.write_member(user, stored))
    }

    pub fn delete_user(&mut self, user: &User) -> Result<()> {
        for stored in self.members_of(user)? {
            self.retract_member(user, &stored)?;
        }
        for table in ["members", "ledger", "timeline_days"] {
            self.db.run(&format!("DELETE FROM {table} WHERE user = ?"), (user.number,))?;
        }
        self.db.run("UPDATE shard SET number_floor = ?1 WHERE number_floor < ?1", (user.number,))?;
        self.db.run("DELETE FROM users WHERE number = ?", (user.number,))
    }

    fn update_user(&mut self, user: &mut User) -> Result<()> {
        if user.number.is_none() {
            return self.keep_user(user).map(drop);
        }
        let Settings { time_zone, day_starts_at, display_name } = &user.settings;
        self.db.run(
            "UPDATE users SET epoch = ?, recovery_hash = ?, time_zone = ?, day_starts_at = ?, display_name = ?
             WHERE number = ?",
            (&user.epoch, &user.recovery_hash, time_zone, day_starts_at, display_name, user.number),
        )
    }
}
