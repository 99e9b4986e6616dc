//! Accounts and settings. A call that lets a user in returns the epoch for their token.

use daybit_api::users::{FoundUser, Profile, Settings, SettingsPatch};
use daybit_api::{Code, Reference, UserId};
use daybit_core::Instant;
use serde::{Deserialize, Serialize};
use subtle::ConstantTimeEq;

use super::{Call, Transaction};
use crate::definitions::Listing;
pub use crate::store::Subscriber;
use crate::store::User;
use crate::{Error, Result, Subject};

#[derive(Serialize, Deserialize)]
pub struct SignUp {
    pub user: UserId,
    pub recovery_hash: String,
    pub time_zone: Option<String>,
}

impl Call for SignUp {
    type Output = String;

    fn run(self, tx: &mut Transaction) -> Result<String> {
        let mut user = tx.new_user(self.user);
        user.recovery_hash = Some(self.recovery_hash);
        user.settings.time_zone = self.time_zone;
        tx.insert_user(&mut user)?;
        Ok(user.epoch)
    }
}

#[derive(Serialize, Deserialize)]
pub struct SignIn {
    pub user: UserId,
    pub recovery_hash: String,
}

impl Call for SignIn {
    type Output = String;

    fn run(self, tx: &mut Transaction) -> Result<String> {
        epoch_for_key(tx, &self.user, &self.recovery_hash)?.ok_or_else(wrong_recovery_key)
    }
}

pub fn wrong_recovery_key() -> Error {
    Error::new(Code::RecoveryKeyInvalid, "That recovery key is wrong, or has been replaced by a newer one.")
}

fn epoch_for_key(tx: &Transaction, user: &UserId, recovery_hash: &str) -> Result<Option<String>> {
    let matches = |stored: &str| stored.as_bytes().ct_eq(recovery_hash.as_bytes()).into();
    Ok(tx
        .find_user(user)?
        .filter(|user| user.recovery_hash.as_deref().is_some_and(matches))
        .map(|user| user.epoch))
}

/// Lets in an app's user, who is created if need be.
#[derive(Serialize, Deserialize)]
pub struct Admit(pub Subject);

impl Call for Admit {
    type Output = String;

    fn run(self, tx: &mut Transaction) -> Result<String> {
        let mut user = tx.user(&self.0)?;
        tx.store_if_new(&mut user)?;
        Ok(user.epoch)
    }
}

#[derive(Serialize, Deserialize)]
pub struct Revoke(pub Subject);

impl Call for Revoke {
    type Output = ();

    fn run(self, tx: &mut Transaction) -> Result<()> {
        let mut user = tx.user(&self.0)?;
        if user.number.is_some() { tx.revoke(&self.0, &mut user) } else { Ok(()) }
    }
}

#[derive(Serialize, Deserialize)]
pub struct ReplaceRecoveryKey {
    pub subject: Subject,
    pub recovery_hash: String,
}

impl Call for ReplaceRecoveryKey {
    type Output = String;

    fn run(self, tx: &mut Transaction) -> Result<String> {
        // A retry comes with the token that its first attempt ended.
        if let Some(epoch) = epoch_for_key(tx, &self.subject.user, &self.recovery_hash)? {
            return Ok(epoch);
        }
        let mut user = tx.user(&self.subject)?;
        user.recovery_hash = Some(self.recovery_hash);
        tx.revoke(&self.subject, &mut user)?;
        Ok(user.epoch)
    }
}

fn profile(user: User, takes_effect_at: Option<Instant>) -> Profile {
    let Settings { time_zone, day_starts_at, display_name, remind_at, tags } = user.settings;
    Profile {
        user: user.id,
        time_zone,
        day_starts_at,
        display_name,
        remind_at,
        tags,
        takes_effect_at,
        unknown: user.number.is_none(),
    }
}

#[derive(Serialize, Deserialize)]
pub struct ReadSettings(pub Subject);

impl Call for ReadSettings {
    type Output = Profile;

    fn run(self, tx: &mut Transaction) -> Result<Profile> {
        Ok(profile(tx.user(&self.0)?, None))
    }
}

#[derive(Serialize, Deserialize)]
pub struct ChangeSettings {
    pub subject: Subject,
    pub patch: SettingsPatch,
}

impl Call for ChangeSettings {
    type Output = Profile;

    fn run(self, tx: &mut Transaction) -> Result<Profile> {
        let mut user = tx.user(&self.subject)?;
        let old = user.settings.clone();
        let names_clock = self.patch.time_zone.is_some() || self.patch.day_starts_at.is_some();
        let settings = Settings {
            time_zone: self.patch.time_zone.unwrap_or(old.time_zone),
            day_starts_at: self.patch.day_starts_at.map_or(old.day_starts_at, Option::unwrap_or_default),
            display_name: self.patch.display_name.unwrap_or(old.display_name),
            remind_at: self.patch.remind_at.unwrap_or(old.remind_at),
            tags: self.patch.tags.map_or(old.tags, Option::unwrap_or_default),
        };
        tx.change_settings(&self.subject, &mut user, settings)?;
        let members = if names_clock { tx.members_of(&user)? } else { Vec::new() };
        let seen = members.iter().filter(|stored| self.subject.reaches(&stored.program.name));
        let latest = seen.map(|stored| stored.member.takes_effect_at(tx.now)).max();
        Ok(profile(user, names_clock.then(|| latest.unwrap_or(tx.now.instant))))
    }
}

#[derive(Serialize, Deserialize)]
pub struct Delete(pub Subject);

impl Call for Delete {
    type Output = ();

    fn run(self, tx: &mut Transaction) -> Result<()> {
        let user = tx.user(&self.0)?;
        let programs = tx.programs_of(&user)?;
        tx.delete_user(&user)?;
        tx.announce_deletion(&user, &programs)
    }
}

/// The definitions that they may see, for a user whose token still holds.
#[derive(Serialize, Deserialize)]
pub struct ReadListing(pub Subject);

impl Call for ReadListing {
    type Output = Listing;

    fn run(self, tx: &mut Transaction) -> Result<Listing> {
        tx.user(&self.0)?;
        Ok(tx.listing_for(&self.0))
    }
}

#[derive(Serialize, Deserialize)]
pub struct Search {
    pub start: String,
    pub after: Option<UserId>,
    pub limit: u32,
}

impl Call for Search {
    type Output = Vec<FoundUser>;

    fn run(self, tx: &mut Transaction) -> Result<Vec<FoundUser>> {
        tx.search_users(&self.start, self.after.as_ref(), self.limit)
    }
}

#[derive(Serialize, Deserialize)]
pub struct Subscribe {
    pub subject: Subject,
    pub id: Reference,
    pub subscriber: Subscriber,
}

impl Call for Subscribe {
    type Output = ();

    fn run(self, tx: &mut Transaction) -> Result<()> {
        let mut user = tx.user(&self.subject)?;
        if tx.subscribe(&mut user, &self.id, &self.subscriber)? {
            tx.charge_user(&self.subject, &mut user)
        } else {
            Ok(())
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Unsubscribe {
    pub subject: Subject,
    pub id: Reference,
}

impl Call for Unsubscribe {
    type Output = ();

    fn run(self, tx: &mut Transaction) -> Result<()> {
        tx.unsubscribe(&tx.user(&self.subject)?, Some(&self.id))
    }
}
