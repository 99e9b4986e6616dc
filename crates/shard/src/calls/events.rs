//! A shard's share of the feed.

use daybit_api::Code;
use daybit_core::Instant;
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use super::{Call, Transaction};
use crate::store::{EventFilter, Placed};
use crate::{Error, Result};

pub fn foreign_cursor() -> Error {
    let detail = "That cursor is from another deployment, or from a later state of this one's data. Start without one.";
    Error::new(Code::ForeignCursor, detail)
}

#[derive(Serialize, Deserialize)]
pub struct ReadEvents {
    /// A position. 0 is before the first event.
    pub after: i64,
    pub filter: EventFilter,
    /// At least 1.
    pub limit: usize,
}

#[derive(Serialize, Deserialize)]
pub struct EventShare {
    /// Each one's position, when it was added, and its JSON.
    pub events: Vec<(i64, Instant, Box<RawValue>)>,
    /// The position up to which there are no others.
    pub reached: i64,
    pub has_more: bool,
}

impl Call for ReadEvents {
    type Output = EventShare;

    fn run(self, tx: &mut Transaction) -> Result<EventShare> {
        if !(0..=tx.end_of_events()).contains(&self.after) {
            return Err(foreign_cursor());
        }
        tx.begin_clock_if_due()?;
        // One more than is wanted shows whether there are more.
        let (mut found, mut reached) = tx.events_after(self.after, &self.filter, self.limit + 1)?;
        if let Some(surplus) = found.split_off(found.len().min(self.limit)).first() {
            reached = surplus.position - 1;
        }
        let events =
            found.iter().map(|Placed { position, at, event }| Ok((*position, *at, to_raw_value(event)?)));
        Ok(EventShare {
            events: events.collect::<Result<_>>()?,
            reached,
            has_more: reached < tx.end_of_events(),
        })
    }
}

/// The position after which there is no event yet.
#[derive(Serialize, Deserialize)]
pub struct FindEnd;

impl Call for FindEnd {
    type Output = i64;

    fn run(self, tx: &mut Transaction) -> Result<i64> {
        tx.begin_clock_if_due().map(|()| tx.end_of_events())
    }
}
