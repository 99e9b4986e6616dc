//! Writing users back from a backup. The Worker has checked the records.

use daybit_api::backup::{Account, MemberRecord, UserRecord};
use daybit_api::{Code, UserId};
use serde::{Deserialize, Serialize};

use super::{Call, Transaction};
use crate::error::{Error, Result};
use crate::shard::store::{StoredMember, User};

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
                    .try_for_each(|day| tx.save_timeline_day(&mut user, &timeline.timeline, day))?;
            }
        }
        Ok(())
    }
}

fn create_user(tx: &mut Transaction, id: UserId, account: Account) -> Result<User> {
    let mut user = User { settings: account.settings, ..User::new(id, account.created_at) };
    if let Some(sign_in) = account.sign_in {
        (user.epoch, user.recovery_hash) = (sign_in.epoch, sign_in.recovery_hash);
    }
    tx.insert_user(&mut user)?;
    Ok(user)
}

fn restore_member(tx: &mut Transaction, user: &mut User, record: MemberRecord) -> Result<()> {
    let mut stored = tx.member(user, &record.program)?;
    // A member that is there already came from this same page, sent twice.
    if let Some(mut state) = record.state.filter(|_| stored.revision == 0) {
        let calendar = stored.program.rules.calendar();
        state.change_clock(&calendar, user.clock(&calendar), false, tx.now);
        stored = StoredMember::new(stored.name, stored.program, state);
        stored.badge = record.badge;
        tx.write_member(user, &mut stored)?;
    }
    let number = tx.keep_user(user)?;
    for entry in &record.ledger {
        if !stored.member.made_entry(&entry.id) {
            return Err(out_of_order(&user.id));
        }
        tx.append_entry(number, &stored.name, entry)?;
    }
    Ok(())
}

pub fn out_of_order(user: &UserId) -> Error {
    Error::invalid(
        "users",
        format_args!("goes on with a record of {user} whose beginning has not been restored"),
    )
}
