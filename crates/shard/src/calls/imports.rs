//! Days that were done elsewhere.

use daybit_api::imports::ImportReply;
use daybit_api::{Name, UserId};
use daybit_core::History;
use serde::{Deserialize, Serialize};

use super::{Call, Transaction};
use crate::{Result, Subject};

#[derive(Serialize, Deserialize)]
pub struct Import {
    pub program: Name,
    /// See [`Subject::actor`].
    pub actor: Option<String>,
    pub users: Vec<(UserId, History)>,
}

impl Call for Import {
    type Output = ImportReply;

    fn run(self, tx: &mut Transaction) -> Result<ImportReply> {
        let (program, mut total) = (tx.program(&self.program)?, ImportReply::default());
        tx.begin_bulk_write();
        for (id, days) in self.users {
            let mut user = tx.user(&Subject { actor: self.actor.clone(), ..Subject::trusted(id) })?;
            let mut stored = tx.member(&user, &program)?;
            let had_days = stored.member.history().last_marked().is_some();
            let days_added = stored.member.import(&program.rules.calendar(), &days, tx.now.instant);
            tx.save_member_in_bulk(&mut user, &mut stored)?;
            total += ImportReply {
                days_added,
                days_present: days.months().map(|(_, masks)| masks.marked().count()).sum::<u32>()
                    - days_added,
                users_added: u32::from(!had_days && days_added > 0),
                users_present: u32::from(had_days),
            };
        }
        Ok(total)
    }
}
