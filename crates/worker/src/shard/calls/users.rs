//! Accounts and settings. A call that lets a user in returns the epoch for their token.

use daybit_api::UserId;
use daybit_api::users::{Profile, Settings, SettingsPatch};
use serde::{Deserialize, Serialize};

use super::{Call, Transaction};
use crate::auth::{Subject, recovery, secrets_match};
use crate::catalog::Listing;
use crate::error::Result;
use crate::shard::store::User;

#[derive(Serialize, Deserialize)]
pub struct SignUp {
    pub user: UserId,
    pub recovery_hash: String,
    pub time_zone: Option<String>,
}

impl Call for SignUp {
    type Output = String;

    fn run(self, tx: &mut Transaction) -> Result<String> {
        let mut user = User::new(self.user, tx.now.instant);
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
        epoch_for_key(tx, &self.user, &self.recovery_hash)?.ok_or_else(recovery::wrong_key)
    }
}

fn epoch_for_key(tx: &Transaction, user: &UserId, recovery_hash: &str) -> Result<Option<String>> {
    let matches = |stored: &str| secrets_match(recovery_hash, stored);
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
        tx.keep_user(&mut user)?;
        Ok(user.epoch)
    }
}

#[derive(Serialize, Deserialize)]
pub struct Revoke(pub Subject);

impl Call for Revoke {
    type Output = ();

    fn run(self, tx: &mut Transaction) -> Result<()> {
        let mut user = tx.user(&self.0)?;
        if user.number.is_some() { tx.revoke(&mut user) } else { Ok(()) }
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
        tx.revoke(&mut user)?;
        Ok(user.epoch)
    }
}

/// With an empty patch, it only reads.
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
        let changes_clock = self.patch.time_zone.is_some() || self.patch.day_starts_at.is_some();
        let settings = Settings {
            time_zone: self.patch.time_zone.unwrap_or(old.time_zone),
            day_starts_at: self.patch.day_starts_at.map_or(old.day_starts_at, Option::unwrap_or_default),
            display_name: self.patch.display_name.unwrap_or(old.display_name),
        };
        tx.change_settings(&mut user, settings)?;
        let members = if changes_clock { tx.members_of(&user)? } else { Vec::new() };
        let latest = members.iter().map(|stored| stored.member.takes_effect_at(tx.now)).max();
        let takes_effect_at = changes_clock.then(|| latest.unwrap_or(tx.now.instant));
        let Settings { time_zone, day_starts_at, display_name } = user.settings;
        Ok(Profile { user: user.id, time_zone, day_starts_at, display_name, takes_effect_at })
    }
}

#[derive(Serialize, Deserialize)]
pub struct Delete(pub Subject);

impl Call for Delete {
    type Output = ();

    fn run(self, tx: &mut Transaction) -> Result<()> {
        let user = tx.user(&self.0)?;
        tx.delete_user(&user)
    }
}

/// The definitions, for a user whose token still holds.
#[derive(Serialize, Deserialize)]
pub struct ReadListing(pub Subject);

impl Call for ReadListing {
    type Output = Listing;

    fn run(self, tx: &mut Transaction) -> Result<Listing> {
        tx.user(&self.0)?;
        Ok(tx.listing())
    }
}
