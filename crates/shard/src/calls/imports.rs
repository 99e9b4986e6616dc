//! Days that were done elsewhere, and what users held there.

use daybit_api::days::DayDetail;
use daybit_api::imports::ImportReply;
use daybit_api::{Name, UserId};
use daybit_core::{History, Prize};
use serde::{Deserialize, Serialize};

use super::{Call, Transaction};
use crate::{Result, Subject};

#[derive(Serialize, Deserialize)]
pub struct Import {
    pub program: Name,
    /// See [`Subject::actor`].
    pub actor: Option<String>,
    pub users: Vec<(UserId, Imported)>,
}

/// All that an import has of one user.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Imported {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub days: Option<History>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub details: Vec<DayDetail>,
    /// Points and items, and the number of freezes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub balance: Option<(Prize, u32)>,
}

impl Call for Import {
    type Output = ImportReply;

    fn run(self, tx: &mut Transaction) -> Result<ImportReply> {
        let (program, mut total) = (tx.program(&self.program)?, ImportReply::default());
        tx.begin_bulk_write();
        tx.read_ahead(&program, self.users.iter().map(|(id, _)| id))?;
        let (calendar, at) = (program.rules.calendar(), tx.now.instant);
        for (id, Imported { days, details, balance }) in self.users {
            let by = Subject { actor: self.actor.clone(), ..Subject::trusted(id) };
            let mut user = tx.user(&by)?;
            let mut stored = tx.member_for(&by, &user, &program)?;
            if let Some(days) = days {
                let had_days = stored.member.history().last_marked().is_some();
                let days_added = stored.member.import(&calendar, &days, at);
                total += ImportReply {
                    days_added,
                    days_present: days.months().map(|(_, masks)| masks.marked().count()).sum::<u32>()
                        - days_added,
                    users_added: u32::from(!had_days && days_added > 0),
                    users_present: u32::from(had_days),
                    ..ImportReply::default()
                };
            }
            if let Some((held, freezes)) = balance {
                let is_added = stored.member.open_balance(held, freezes, at)?;
                let (balances_added, balances_present) = (Some(is_added.into()), Some((!is_added).into()));
                total += ImportReply { balances_added, balances_present, ..ImportReply::default() };
            }
            tx.save_member_in_bulk(&mut user, &mut stored)?;
            if !details.is_empty() {
                let member = tx.store_member_if_new(&mut user, &mut stored)?;
                tx.merge_details(member, &details)?;
            }
        }
        Ok(total)
    }
}
