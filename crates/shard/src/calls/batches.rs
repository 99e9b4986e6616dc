//! A shard's share of a batch, in one transaction.

use daybit_api::batches::CheckInResult;
use daybit_api::{Name, UserId};
use daybit_core::member::Outcome;
use serde::{Deserialize, Serialize};

use super::check_ins::{AddActivity, CheckIn};
use super::members::ReadSummary;
use super::{Call, JsonLines, Transaction};
use crate::{Error, Result};

/// Gives a [`Summary`](daybit_api::check_ins::Summary) for each.
#[derive(Serialize, Deserialize)]
pub struct ReadSummaries {
    pub program: Name,
    pub items: Vec<ReadSummary>,
}

impl Call for ReadSummaries {
    type Output = JsonLines;

    fn run(self, tx: &mut Transaction) -> Result<JsonLines> {
        tx.read_ahead(&*tx.program(&self.program)?, self.items.iter().map(|read| &read.0.subject.user))?;
        a_line_for_each(self.items, |read| read.run(tx))
    }
}

#[derive(Serialize, Deserialize)]
pub enum Item {
    CheckIn(CheckIn),
    Activity(AddActivity),
}

/// Gives a [`CheckInResult`] for each. An item that is refused changes nothing.
#[derive(Serialize, Deserialize)]
pub struct CheckInMany {
    pub program: Name,
    pub items: Vec<Item>,
}

impl Call for CheckInMany {
    type Output = JsonLines;

    fn run(self, tx: &mut Transaction) -> Result<JsonLines> {
        tx.read_ahead(&*tx.program(&self.program)?, self.items.iter().map(Item::user))?;
        // A savepoint for each item would add a fifth to the time of its SQL, and most batches have no refusal.
        match tx.all_or_nothing(|tx| a_line_for_each(&self.items, |item| item.apply(tx))) {
            Err(Error::Refused(_)) => a_line_for_each(&self.items, |item| item.apply_alone(tx)),
            results => results,
        }
    }
}

impl Item {
    fn user(&self) -> &UserId {
        let (Self::CheckIn(check_in) | Self::Activity(AddActivity { check_in, .. })) = self;
        &check_in.who.subject.user
    }

    fn apply(&self, tx: &mut Transaction) -> Result<CheckInResult> {
        let (Outcome { date, created, .. }, user, stored) = match self {
            Self::CheckIn(check_in) => check_in.apply(tx)?,
            Self::Activity(activity) => activity.apply(tx)?,
        };
        Ok(CheckInResult {
            status: if created { 201 } else { 200 },
            error: None,
            user: Some(user.id),
            date: Some(date),
            done: Some(stored.member.history().is_done(date)),
            streak: Some(stored.member.current_streak(&stored.program.rules.calendar())),
            points: Some(stored.member.points()),
            entries: Some(tx.take_added_entries(&stored)),
        })
    }

    fn apply_alone(&self, tx: &mut Transaction) -> Result<CheckInResult> {
        match tx.all_or_nothing(|tx| self.apply(tx)) {
            Err(Error::Refused(problem)) => Ok(CheckInResult::from(*problem)),
            result => result,
        }
    }
}

fn a_line_for_each<T, R: Serialize>(
    items: impl IntoIterator<Item = T>,
    mut result: impl FnMut(T) -> Result<R>,
) -> Result<JsonLines> {
    let mut lines = JsonLines::default();
    items.into_iter().try_for_each(|item| lines.push(&result(item)?))?;
    Ok(lines)
}
