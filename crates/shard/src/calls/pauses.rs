//! One member's pauses.

use daybit_api::Reference;
use daybit_api::check_ins::Summary;
use daybit_api::pauses::PauseList;
use daybit_core::{DateRange, Refusal};
use serde::{Deserialize, Serialize};

use super::{Call, Transaction};
use crate::store::StoredMember;
use crate::subject::Intent;
use crate::{Participant, Result};

#[derive(Serialize, Deserialize)]
pub struct ReadPauses(pub Participant);

impl Call for ReadPauses {
    type Output = PauseList;

    fn run(self, tx: &mut Transaction) -> Result<PauseList> {
        let (_, stored) = tx.read_member(&self.0)?;
        Ok(stored.member.pauses().map(|(id, pause)| (id, pause.days, pause.by_user)).collect())
    }
}

#[derive(Serialize, Deserialize)]
pub struct Pause {
    pub who: Participant,
    pub id: Reference,
    pub days: DateRange,
    pub note: Option<String>,
}

impl Call for Pause {
    type Output = Summary;

    fn run(self, tx: &mut Transaction) -> Result<Summary> {
        let Self { who, id, days, note } = self;
        let at = tx.now.instant;
        change(tx, &who, |stored| {
            Ok(stored.member.pause(
                &stored.program.rules,
                id.as_str(),
                days,
                who.subject.is_user(),
                note,
                at,
            )?)
        })
    }
}

#[derive(Serialize, Deserialize)]
pub struct EndPause {
    pub who: Participant,
    pub id: Reference,
}

impl Call for EndPause {
    type Output = Summary;

    fn run(self, tx: &mut Transaction) -> Result<Summary> {
        let at = tx.now.instant;
        change(tx, &self.who, |stored| {
            stored.member.end_pause(self.id.as_str(), at);
            Ok(())
        })
    }
}

fn change(
    tx: &mut Transaction,
    who: &Participant,
    act: impl FnOnce(&mut StoredMember) -> Result<()>,
) -> Result<Summary> {
    let ((), user, stored) = tx.with_member(who, Intent::WriteByRule, |tx, user, stored| {
        if who.subject.is_user() && stored.program.rules.pauses.is_none() {
            return Err(Refusal::PausesOff.into());
        }
        let last_entry = stored.member.last_entry().clone();
        act(stored)?;
        if *stored.member.last_entry() == last_entry { Ok(()) } else { tx.charge_user(&who.subject, user) }
    })?;
    tx.summarize(user, &stored)
}
