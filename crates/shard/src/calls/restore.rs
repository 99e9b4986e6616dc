//! Writing users back from a backup. The Worker has checked the records.

use daybit_api::backup::{Account, MemberRecord, SignInSecrets, UserRecord, Withdrawn};
use daybit_api::{Code, UserId};
use daybit_core::Instant;
use serde::{Deserialize, Serialize};

use super::{Call, Transaction};
use crate::store::{StoredMember, User};
use crate::{Error, Result};

/// Which of these users exist.
#[derive(Serialize, Deserialize)]
pub struct FindExisting(pub Vec<UserId>);

impl Call for FindExisting {
    type Output = Vec<UserId>;

    fn run(self, tx: &mut Transaction) -> Result<Vec<UserId>> {
        self.0.iter().filter_map(|id| tx.find_user(id).transpose()).map(|user| Ok(user?.id)).collect()
    }
}

pub fn would_overwrite(what: impl std::fmt::Display) -> Error {
    Error::new(Code::WouldOverwrite, format!("The restore would overwrite {what}."))
}

#[derive(Serialize, Deserialize)]
pub struct Restore {
    /// Their ledgers are newest first, with no entry twice.
    pub users: Vec<UserRecord>,
    pub overwrite: bool,
}

impl Call for Restore {
    type Output = ();

    fn run(self, tx: &mut Transaction) -> Result<()> {
        tx.begin_bulk_write();
        for mut record in self.users {
            let mut user = match (record.account, tx.find_user(&record.user)?) {
                (Some(_), Some(_)) if !self.overwrite => {
                    return Err(would_overwrite(format_args!("the user {}", record.user)));
                }
                (Some(mut account), Some(existing)) => {
                    keep_newer_badges(tx, &existing, account.created_at, &mut record.programs)?;
                    keep_newer_sign_in(&existing, &mut account);
                    tx.delete_user(&existing)?;
                    create_user(tx, record.user, account)?
                }
                (Some(account), None) => create_user(tx, record.user, account)?,
                (None, existing) => existing.ok_or_else(|| out_of_order(&record.user))?,
            };
            for member in record.programs {
                restore_member(tx, &mut user, member)?;
            }
            for timeline in record.timelines {
                timeline
                    .days
                    .iter()
                    .try_for_each(|day| tx.save_timeline_day(&mut user, &timeline.timeline, day, None))?;
            }
        }
        Ok(())
    }
}

/// Takes out what earlier pages restored of a user who was deleted during the backup.
#[derive(Serialize, Deserialize)]
pub struct Withdraw(pub Withdrawn);

impl Call for Withdraw {
    type Output = ();

    fn run(self, tx: &mut Transaction) -> Result<()> {
        let user = tx.find_user(&self.0.user)?.filter(|user| user.created_at == self.0.created_at);
        user.map_or(Ok(()), |user| tx.delete_user(&user))
    }
}

/// So that a restore brings back no token or recovery key that was ended here. The backup's hold only if they are
/// known to be newer, as when one deployment is copied to another for the second time.
fn keep_newer_sign_in(existing: &User, account: &mut Account) {
    let changed_here = existing.sign_in_changed_at.unwrap_or(existing.created_at);
    let changed_there = account.sign_in.as_ref().map(|it| it.changed_at.unwrap_or(account.created_at));
    if changed_there <= Some(changed_here) {
        // The account is about to get the backup's `created_at`, which would make this sign-in look older.
        let changed_at =
            Some(changed_here).filter(|&at| at != account.created_at).or(existing.sign_in_changed_at);
        account.sign_in = Some(SignInSecrets { changed_at, ..existing.sign_in() });
    }
}

/// The same for the links of badges.
fn keep_newer_badges(
    tx: &mut Transaction,
    existing: &User,
    created_at: Instant,
    records: &mut [MemberRecord],
) -> Result<()> {
    for record in records {
        let stored = tx.find_member(existing, &tx.program(&record.program)?)?;
        // This very account has never joined the program here, so it has ended no link.
        if stored.is_none() && existing.created_at == created_at {
            continue;
        }
        let (badge, changed_at) = stored.map(|it| (it.badge, it.badge_changed_at)).unwrap_or_default();
        let is_newer_here =
            record.badge_changed_at.unwrap_or(created_at) <= changed_at.unwrap_or(existing.created_at);
        if is_newer_here && record.badge != badge {
            (record.badge, record.badge_changed_at) = (badge, changed_at.or(Some(existing.created_at)));
        }
    }
    Ok(())
}

fn create_user(tx: &mut Transaction, id: UserId, account: Account) -> Result<User> {
    let mut user = tx.new_user(id);
    (user.created_at, user.settings, user.zone_cleared) =
        (account.created_at, account.settings, account.zone_cleared);
    if let Some(sign_in) = account.sign_in {
        (user.epoch, user.recovery_hash, user.sign_in_changed_at) =
            (sign_in.epoch, sign_in.recovery_hash, sign_in.changed_at);
    }
    tx.insert_user(&mut user)?;
    Ok(user)
}

fn restore_member(tx: &mut Transaction, user: &mut User, record: MemberRecord) -> Result<()> {
    let program = tx.program(&record.program)?;
    let (mut stored, is_new) = match (tx.find_member(user, &program)?, record.state) {
        // With a state, it has come before: on an earlier page, or on this one sent twice.
        (Some(stored), _) => (stored, false),
        (None, Some(state)) => (StoredMember::new(program.clone(), *state), true),
        (None, None) => return Err(out_of_order(&user.id)),
    };
    if !record.ledger.iter().all(|entry| stored.member.made_entry(&entry.id)) {
        return Err(out_of_order(&user.id));
    }
    tx.merge_details(program.member(user.number.unwrap_or_default()), &record.days)?;
    if !is_new {
        return tx.add_older_entries(&mut stored, &record.ledger);
    }
    (stored.badge, stored.badge_changed_at) = (record.badge, record.badge_changed_at);
    tx.restore_member(user, &mut stored, &record.ledger)?;
    let calendar = program.rules.calendar();
    stored.member.change_clock(&calendar, user.clock(&calendar), false, tx.now);
    tx.save_member_in_bulk(user, &mut stored)
}

pub fn out_of_order(user: &UserId) -> Error {
    Error::invalid(
        "users",
        format_args!("goes on with a record of {user} whose beginning has not been restored"),
    )
}
