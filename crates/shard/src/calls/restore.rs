//! Writing users back from a backup. The Worker has checked the records.

use std::cmp::Reverse;

use daybit_api::backup::{Account, MemberRecord, UserRecord};
use daybit_api::{Code, UserId};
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
    pub users: Vec<UserRecord>,
    pub overwrite: bool,
}

impl Call for Restore {
    type Output = ();

    fn run(self, tx: &mut Transaction) -> Result<()> {
        tx.begin_bulk_write();
        for record in self.users {
            let mut user = match (record.account, tx.find_user(&record.user)?) {
                (Some(_), Some(_)) if !self.overwrite => {
                    return Err(would_overwrite(format_args!("the user {}", record.user)));
                }
                (Some(account), existing) => {
                    existing.map_or(Ok(()), |existing| tx.delete_user(&existing))?;
                    create_user(tx, record.user, account)?
                }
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

fn create_user(tx: &mut Transaction, id: UserId, account: Account) -> Result<User> {
    let mut user = tx.new_user(id);
    (user.created_at, user.settings, user.zone_cleared) =
        (account.created_at, account.settings, account.zone_cleared);
    if let Some(sign_in) = account.sign_in {
        (user.epoch, user.recovery_hash) = (sign_in.epoch, sign_in.recovery_hash);
    }
    tx.insert_user(&mut user)?;
    Ok(user)
}

fn restore_member(tx: &mut Transaction, user: &mut User, mut record: MemberRecord) -> Result<()> {
    let program = tx.program(&record.program)?;
    let (mut stored, is_new) = match (tx.find_member(user, &program)?, record.state) {
        // With a state, it came from this same page, sent twice.
        (Some(stored), _) => (stored, false),
        (None, Some(state)) => (StoredMember::new(program.clone(), state), true),
        (None, None) => return Err(out_of_order(&user.id)),
    };
    if !record.ledger.iter().all(|entry| stored.member.made_entry(&entry.id)) {
        return Err(out_of_order(&user.id));
    }
    record.ledger.sort_by_key(|entry| Reverse(entry.id.sequence));
    record.ledger.dedup_by_key(|entry| entry.id.sequence);
    if !is_new {
        return tx.add_older_entries(&mut stored, &record.ledger);
    }
    stored.badge = record.badge;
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
