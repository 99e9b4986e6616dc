//! Turning a member's badge on and off, and reading it where KV cannot.

use daybit_api::check_ins::Summary;
use daybit_core::History;
use serde::{Deserialize, Serialize};

use super::{Call, Transaction};
use crate::published::Badge;
use crate::subject::Intent;
use crate::{Participant, Result};

#[derive(Serialize, Deserialize)]
pub struct ShowBadge {
    pub who: Participant,
    /// Used if the badge is off.
    pub secret: String,
}

impl Call for ShowBadge {
    type Output = Summary;

    fn run(self, tx: &mut Transaction) -> Result<Summary> {
        let ((), user, stored) = tx.with_member(&self.who, Intent::Write, |tx, user, stored| {
            if stored.badge.is_some() {
                return Ok(());
            }
            stored.badge = Some(self.secret);
            tx.charge_user(&self.who.subject, user)
        })?;
        tx.summarize(user, &stored)
    }
}

#[derive(Serialize, Deserialize)]
pub struct HideBadge(pub Participant);

impl Call for HideBadge {
    type Output = Summary;

    fn run(self, tx: &mut Transaction) -> Result<Summary> {
        let (_, user, stored) =
            tx.with_member(&self.0, Intent::Write, |_, _, stored| Ok(stored.badge.take()))?;
        tx.summarize(user, &stored)
    }
}

#[derive(Serialize, Deserialize)]
pub struct ReadBadge {
    pub secret: String,
}

impl Call for ReadBadge {
    type Output = Option<(Badge, History)>;

    fn run(self, tx: &mut Transaction) -> Result<Self::Output> {
        let Some((user, program)) = tx.badge_owner(&self.secret)? else { return Ok(None) };
        let stored = tx.member(&user, &program)?;
        Ok(tx.badge_of(&stored).map(|badge| (badge, stored.member.history().clone())))
    }
}
