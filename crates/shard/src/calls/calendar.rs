//! A member's masks, for the reads that KV does not answer.

use daybit_core::{History, Weekday};
use serde::{Deserialize, Serialize};

use super::{Call, Transaction};
use crate::{Participant, Result};

#[derive(Serialize, Deserialize)]
pub struct ReadHistory {
    pub who: Participant,
    /// Set if the read went to KV first.
    pub miss: Option<Miss>,
}

#[derive(Serialize, Deserialize)]
pub struct Miss {
    /// The one that the read named.
    pub revision: u64,
    pub copy_reached_it: bool,
}

#[derive(Serialize, Deserialize)]
pub struct CurrentHistory {
    pub revision: i64,
    pub months: History,
    pub week_starts_on: Weekday,
}

impl Call for ReadHistory {
    type Output = CurrentHistory;

    fn run(self, tx: &mut Transaction) -> Result<CurrentHistory> {
        let (_, stored) = tx.read_member(&self.who)?;
        if let Some(Miss { revision, copy_reached_it }) = self.miss {
            tx.note_demand(&stored, revision, copy_reached_it)?;
        }
        Ok(CurrentHistory {
            revision: stored.revision,
            months: stored.member.history().clone(),
            week_starts_on: stored.program.rules.week_starts_on,
        })
    }
}
