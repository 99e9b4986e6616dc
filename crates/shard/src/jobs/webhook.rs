//! A webhook's job. It follows the journal's events, and tries each once as it comes.
//!
//! Each user's events must arrive in order. So one that fails waits in a queue for that user, their line, and their
//! later ones wait behind it, while the job goes on with other users.

use std::collections::BTreeMap;
use std::rc::Rc;

use daybit_api::UserId;
use daybit_core::Instant;

use super::{Errand, Job, Outcome, Plan, Step, all_failed};
use crate::Result;
use crate::store::{Placed, Transaction, Webhook};

/// An event, ready to be signed and sent.
#[derive(Clone, Debug)]
pub struct Letter {
    pub id: String,
    pub body: String,
}

/// The events that a step covers.
pub struct Batch {
    webhook: Rc<Webhook>,
    /// The position that the job has reached once the step is recorded.
    through: i64,
    /// One for each errand.
    deliveries: Vec<Delivery>,
    /// New events of users who have a line.
    held: Vec<(UserId, Placed)>,
}

/// One user's events, in the order in which they are sent.
struct Delivery {
    user: UserId,
    events: Vec<Placed>,
    /// Whether they have waited in the user's line.
    is_from_line: bool,
}

pub fn next_work(tx: &Transaction, slot: u8) -> Result<Option<Instant>> {
    if tx.webhook_in(slot).is_none_or(|webhook| webhook.endpoint.disabled) {
        return Ok(None);
    }
    if tx.position(Job::Webhook(slot)) < Some(tx.end_of_events()) {
        return Ok(Some(tx.now.instant));
    }
    tx.next_delivery(slot)
}

pub fn plan(tx: &mut Transaction, slot: u8, requests: usize) -> Result<Option<Step>> {
    let Some(webhook) = tx.webhook_in(slot).filter(|webhook| !webhook.endpoint.disabled) else {
        return Ok(None);
    };
    let (job, mut room) = (Job::Webhook(slot), requests);
    let position = tx.position(job).unwrap_or_default();

    // Half is kept for new events, so that no backlog of failures delays them.
    let for_lines = if position < tx.end_of_events() { requests.div_ceil(2) } else { requests };
    let mut deliveries =
        take_from_lines(tx, slot, tx.users_due(slot, tx.now.instant, for_lines)?, for_lines)?;
    room -= deliveries.iter().map(|delivery| delivery.events.len()).sum::<usize>();
    let (new, through) = if room > 0 {
        tx.events_after(position, &webhook.endpoint.filter, room)?
    } else {
        (Vec::new(), position)
    };

    let (mut fresh, mut held) = (BTreeMap::<UserId, Vec<Placed>>::new(), Vec::new());
    for (user, placed) in new.into_iter().filter_map(|placed| Some((placed.event.data.user.clone()?, placed)))
    {
        if tx.line_of(slot, &user, 1)?.is_empty() {
            fresh.entry(user).or_default().push(placed);
        } else {
            held.push((user, placed));
        }
    }
    deliveries.extend(fresh.into_iter().map(|(user, events)| Delivery { user, events, is_from_line: false }));
    // An attempt ahead of its time finds out when a receiver that was down is back.
    if deliveries.is_empty() && tx.memory.jobs[job].stored.failures > 0 {
        deliveries = take_from_lines(tx, slot, tx.user_to_try(slot)?, 1)?;
    }

    let letter = |Placed { event, .. }: &Placed| {
        Ok(Letter { id: event.id.clone(), body: serde_json::to_string(event)? })
    };
    let errand = |events: &[Placed]| {
        Ok(Errand::Deliver(webhook.clone(), events.iter().map(letter).collect::<Result<_>>()?))
    };
    let errands = deliveries.iter().map(|delivery| errand(&delivery.events)).collect::<Result<_>>()?;
    Ok(Some(Step {
        job,
        errands,
        plan: Plan::Webhook(Batch { webhook, through, deliveries, held }),
        due_since: None,
    }))
}

/// The first events in these users' lines, about equally many of each.
fn take_from_lines(tx: &Transaction, slot: u8, users: Vec<UserId>, room: usize) -> Result<Vec<Delivery>> {
    let (each, mut deliveries) = (room / users.len().max(1), Vec::new());
    for user in users {
        let mut events = Vec::new();
        for position in tx.line_of(slot, &user, each)? {
            match tx.event_at(position)? {
                Some(placed) => events.push(placed),
                None => tx.leave_line(slot, &user, position)?,
            }
        }
        if events.is_empty() {
            tx.set_line_due(slot, &user, tx.now.instant)?;
        } else {
            deliveries.push(Delivery { user, events, is_from_line: true });
        }
    }
    Ok(deliveries)
}

/// Says whether the next step can follow at once.
pub fn record(tx: &mut Transaction, batch: Batch, outcomes: &[Outcome]) -> Result<bool> {
    let Batch { webhook, through, deliveries, held } = batch;
    let (slot, now) = (webhook.slot, tx.now.instant);
    if tx
        .webhook_in(slot)
        .is_none_or(|current| (&current.name, current.born) != (&webhook.name, webhook.born))
    {
        return Ok(true);
    }
    let has_delivered = !outcomes.is_empty() && !all_failed(outcomes);
    if has_delivered && tx.memory.jobs[Job::Webhook(slot)].stored.failures > 0 {
        tx.hasten_deliveries(slot)?;
    }
    // A user's new event is a reason to try their line again.
    for (user, placed) in &held {
        tx.line_up(slot, user, placed)?;
        tx.set_line_due(slot, user, now)?;
    }
    for (Delivery { user, events, is_from_line }, outcome) in deliveries.iter().zip(outcomes) {
        let failure = outcome.as_ref().err();
        let (taken, left) = events.split_at(failure.map_or(events.len(), |failure| failure.delivered));
        if *is_from_line {
            taken.iter().try_for_each(|placed| tx.leave_line(slot, user, placed.position))?;
        } else if left.is_empty() {
            continue;
        } else {
            left.iter().try_for_each(|placed| tx.line_up(slot, user, placed))?;
        }
        let refused = left.first().zip(failure.and_then(|failure| failure.cause.as_ref()));
        let due_at =
            refused.map_or(Ok(now), |(placed, cause)| tx.note_failure(slot, user, placed.position, cause))?;
        tx.set_line_due(slot, user, due_at)?;
    }
    tx.set_position(Job::Webhook(slot), Some(through));
    Ok(!all_failed(outcomes))
}
