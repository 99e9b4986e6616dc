//! A shard's share of a batch, in one transaction. Each result is JSON that the Worker only puts in its place.

use daybit_api::batches::CheckInResult;
use daybit_api::{Name, UserId};
use daybit_core::member::Outcome;
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use super::check_ins::{AddActivity, CheckIn};
use super::members::ReadSummary;
use super::{Call, Transaction};
use crate::{Error, Result};

pub type Results = Vec<Box<RawValue>>;

/// Gives a [`Summary`](daybit_api::check_ins::Summary) for each.
#[derive(Serialize, Deserialize)]
pub struct ReadSummaries {
    pub program: Name,
    pub items: Vec<ReadSummary>,
}

impl Call for ReadSummaries {
    type Output = Results;

    fn run(self, tx: &mut Transaction) -> Result<Results> {
        tx.read_ahead(&*tx.program(&self.program)?, self.items.iter().map(|read| &read.0.subject.user))?;
        self.items.into_iter().map(|read| Ok(to_raw_value(&read.run(tx)?)?)).collect()
    }
}

#[derive(Clone, Serialize, Deserialize)]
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
    type Output = Results;

    fn run(self, tx: &mut Transaction) -> Result<Results> {
        tx.read_ahead(&*tx.program(&self.program)?, self.items.iter().map(Item::user))?;
        // A savepoint for each item would add a fifth to the time of its SQL, and most batches have no refusal.
        match tx.all_or_nothing(|tx| self.items.iter().map(|item| item.clone().apply(tx)).collect()) {
            Err(Error::Refused(_)) => self.items.into_iter().map(|item| item.apply_alone(tx)).collect(),
            results => results,
        }
    }
}

impl Item {
    fn user(&self) -> &UserId {
        let (Self::CheckIn(check_in) | Self::Activity(AddActivity { check_in, .. })) = self;
        &check_in.who.subject.user
    }

    fn apply(self, tx: &mut Transaction) -> Result<Box<RawValue>> {
        let (Outcome { date, created, .. }, user, stored) = match self {
            Self::CheckIn(check_in) => check_in.apply(tx)?,
            Self::Activity(activity) => activity.apply(tx)?,
        };
        Ok(to_raw_value(&CheckInResult {
            status: if created { 201 } else { 200 },
            error: None,
            user: Some(user.id),
            date: Some(date),
            done: Some(stored.member.history().is_done(date)),
            streak: Some(stored.member.current_streak(&stored.program.rules.calendar())),
            points: Some(stored.member.points()),
            entries: Some(tx.take_added_entries(&stored)),
        })?)
    }

    fn apply_alone(self, tx: &mut Transaction) -> Result<Box<RawValue>> {
        match tx.all_or_nothing(|tx| self.apply(tx)) {
            Err(Error::Refused(problem)) => Ok(to_raw_value(&CheckInResult::from(*problem))?),
            result => result,
        }
    }
}
