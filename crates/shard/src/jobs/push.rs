//! The job `push`: reminders go to the browsers that their users have subscribed.

use daybit_api::Reference;
use daybit_api::push::PushMessage;
use daybit_core::{Date, Instant};

use super::{Errand, Job, Outcome, Plan, Step};
use crate::sql::NONE;
use crate::store::{MemberId, Subscriber, Transaction};
use crate::{Result, backoff};

/// About 20 minutes of trying. A later reminder is of little use.
const MOST_FAILURES: u32 = 10;

#[derive(Clone, Debug)]
pub struct Push {
    pub subscriber: Subscriber,
    pub message: PushMessage,
    /// When the user's day ends. The push service drops it then.
    pub expires_at: Instant,
}

impl Transaction<'_> {
    pub(super) fn queue_pushes(&mut self, member: MemberId, date: Date) -> Result<()> {
        let queued: Vec<i64> = self.db.column(
            "INSERT INTO pushes SELECT NULL, ?, id, ?, ?, 0 FROM push_subscriptions WHERE user = ? RETURNING id",
            (member, date, self.now.instant, member.user()),
        )?;
        if !queued.is_empty() {
            self.wake(Job::Push, self.now.instant);
        }
        Ok(())
    }
}

pub fn next_work(tx: &Transaction) -> Result<Option<Instant>> {
    tx.db.value("SELECT min(due_at) FROM pushes", NONE)
}

pub fn plan(tx: &mut Transaction, requests: usize) -> Result<Option<Step>> {
    let query = "SELECT id, member, subscription, date FROM pushes WHERE due_at <= ? ORDER BY id LIMIT +?";
    let (mut errands, mut rows) = (Vec::new(), Vec::new());
    for (row, member, subscription, date) in
        tx.db.rows::<(i64, _, _, _)>(query, (tx.now.instant, requests))?
    {
        match push_for(tx, member, &subscription, date)? {
            Some(push) => {
                errands.push(Errand::Push(push));
                rows.push(row);
            }
            None => tx.db.run("DELETE FROM pushes WHERE id = ?", (row,))?,
        }
    }
    Ok((!rows.is_empty()).then_some(Step {
        job: Job::Push,
        errands,
        plan: Plan::Push(rows),
        due_since: None,
    }))
}

/// `None` once the day is done, over or no longer due, or the subscription has ended.
fn push_for(
    tx: &mut Transaction,
    member: MemberId,
    subscription: &Reference,
    date: Date,
) -> Result<Option<Push>> {
    let Some(subscriber) = tx.subscriber(member.user(), subscription)? else { return Ok(None) };
    let Some((_, stored)) = tx.member_by_id(member)? else { return Ok(None) };
    let (member, program, calendar) = (&stored.member, &stored.program, stored.program.rules.calendar());
    if member.today() != date || member.history().is_done(date) || !member.is_due_today(&calendar) {
        return Ok(None);
    }
    let message = PushMessage {
        program: program.name.clone(),
        name: program.rules.name.clone(),
        date,
        streak: member.current_streak(&calendar),
        would_break: member.would_break_today(&calendar, tx.now.zone_offset),
        language: subscriber.subscription.language.clone(),
    };
    Ok(Some(Push { subscriber, message, expires_at: member.day_ends_at(tx.now.zone_offset) }))
}

/// Says whether the next step can follow at once.
pub fn record(tx: &mut Transaction, rows: &[i64], outcomes: &[Outcome]) -> Result<bool> {
    for (row, outcome) in rows.iter().zip(outcomes) {
        let query = "SELECT member, subscription, failures + 1 FROM pushes WHERE id = ?";
        let Some((member, subscription, failures)) =
            tx.db.row::<(MemberId, Reference, u32)>(query, (row,))?
        else {
            continue;
        };
        match outcome {
            Err(failure) if failure.is_gone => {
                let delete = "DELETE FROM push_subscriptions WHERE user = ? AND id = ?";
                tx.db.run(delete, (member.user(), subscription))?;
            }
            Err(failure) if failure.cause.is_none() => continue,
            Err(_) if failures < MOST_FAILURES => {
                let due_at = tx.now.instant + backoff::delay_ms(failures, tx.random_number());
                tx.db.run(
                    "UPDATE pushes SET failures = ?, due_at = ? WHERE id = ?",
                    (failures, due_at, row),
                )?;
                continue;
            }
            _ => {}
        }
        tx.db.run("DELETE FROM pushes WHERE id = ?", (row,))?;
    }
    Ok(true)
}
