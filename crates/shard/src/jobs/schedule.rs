//! Running the jobs, as a shard's host does it.

use daybit_core::Instant;

use super::{
    Job, KV_DELAY_MS, Outcome, Plan, Step, all_failed, clock, publish, purge, push, webhook, withdraw,
};
use crate::published::Key;
use crate::store::Transaction;
use crate::{Result, Shard, backoff};

/// The free plan allows an invocation 50, and a step that is still under way may add a few.
const OUTSIDE_REQUESTS: usize = 40;
/// Longer than any step takes.
const BUSY_MS: i64 = 60_000;

impl Shard {
    /// `None` while there is nothing to do. The job `clock` sets none before it is due, since the catalog wakes it.
    pub fn next_alarm(&self, now: Instant) -> Result<Option<Instant>> {
        self.in_memory(now, |tx| {
            tx.wake_clock_if_due();
            tx.memory.jobs.earliest()
        })
    }

    /// Each with the requests that it may make to outside servers.
    ///
    /// The alarm's clock may be ahead of `now`, so the earliest job is always among them, unless it is busy.
    pub fn due_jobs(&self, now: Instant) -> Result<Vec<(Job, usize)>> {
        self.in_memory(now, |tx| {
            tx.wake_clock_if_due();
            let jobs = &mut tx.memory.jobs;
            for job in Job::all() {
                jobs[job].busy_until = jobs[job].busy_until.map(|_| now + BUSY_MS);
            }
            let horizon = jobs.earliest().max(Some(now));
            let is_due = |&job: &Job| jobs[job].due_at.is_some() && jobs[job].due_at <= horizon;
            let due: Vec<_> =
                Job::all().filter(|&job| jobs[job].busy_until.is_none()).filter(is_due).collect();
            let share = OUTSIDE_REQUESTS / due.iter().filter(|job| job.goes_outside()).count().max(1);
            due.into_iter().map(|job| (job, if job.goes_outside() { share } else { 0 })).collect()
        })
    }

    /// Takes the job's next step. One that needs the network comes back, and ends with [`Shard::finish`].
    ///
    /// After an error the job is set to try again.
    pub fn start(&self, job: Job, requests: usize, now: Instant) -> Result<Option<Step>> {
        self.in_memory(now, |tx| tx.memory.jobs[job].due_at = None)?;
        self.attempt(job, now, |tx| {
            if let Some(pause_ms) = (job == Job::Sweep).then(|| publish::take_pause(tx)).flatten() {
                return tx.schedule(job, now + pause_ms).map(|()| None);
            }
            let step = job.step(tx, requests)?;
            if step.is_none() {
                tx.count_attempt(job, None);
                tx.schedule(job, if job == Job::Clock { now + clock::PAUSE_MS } else { now })?;
            } else if job.goes_outside() {
                tx.memory.jobs[job].busy_until = Some(now + BUSY_MS);
            }
            Ok(step)
        })
    }

    /// What an [`Errand::Write`](super::Errand::Write) sends. Asking just before keeps few of them in memory.
    pub fn copy_for(&self, key: &Key, now: Instant) -> Result<Option<String>> {
        // While format 1 is being moved, reading a member may write it.
        if self.in_memory(now, |tx| tx.is_upgrading())? {
            return self.transact(now, |tx| tx.copy_for(key));
        }
        self.in_memory(now, |tx| tx.copy_for(key))?
    }

    /// Records an outcome for each of the step's errands, in their order.
    pub fn finish(&self, step: Step, outcomes: &[Outcome], now: Instant) -> Result<()> {
        let Step { job, errands, plan, due_since } = step;
        self.in_memory(now, |tx| tx.memory.jobs[job].busy_until = None)?;
        self.attempt(job, now, |tx| {
            let can_go_on_at_once = match plan {
                Plan::Publish(batch) => publish::record(tx, job, &batch, outcomes)?,
                Plan::Withdraw(revisions) => withdraw::record(tx, &errands, &revisions, outcomes)?,
                Plan::Report(number) => withdraw::record_report(tx, number, outcomes),
                Plan::Webhook(batch) => webhook::record(tx, batch, outcomes)?,
                Plan::Purge(members) => purge::record(tx, &members, outcomes)?,
                Plan::Push(rows) => push::record(tx, &rows, outcomes)?,
            };
            // Each push has its own count.
            let has_failed = all_failed(outcomes) && job != Job::Push;
            tx.count_attempt(job, has_failed.then(|| due_since.unwrap_or(now).min(now)));
            tx.schedule(job, if can_go_on_at_once { now } else { now + KV_DELAY_MS })
        })
    }

    fn attempt<T>(
        &self,
        job: Job,
        now: Instant,
        work: impl FnOnce(&mut Transaction) -> Result<T>,
    ) -> Result<T> {
        self.transact(now, work).inspect_err(|_| {
            let count = |tx: &mut Transaction| {
                tx.count_attempt(job, Some(now));
                let retry_at = tx.memory.jobs[job].stored.retry_at;
                tx.wake(job, retry_at.unwrap_or(now + backoff::LONGEST_MS));
            };
            let stored = self.transact(now, |tx| {
                count(tx);
                Ok(())
            });
            // Storage itself may be what fails.
            if stored.is_err() {
                self.in_memory(now, count).ok();
            }
        })
    }
}

impl Transaction<'_> {
    /// While a job is failing, one errand is enough to try the network. It is picked at random, so that one which
    /// always fails cannot block the rest.
    pub(super) fn keep_one_if_failing<T>(&self, job: Job, errands: &mut Vec<T>) -> bool {
        let is_cut = self.memory.jobs[job].stored.failures > 0 && errands.len() > 1;
        if is_cut {
            *errands = vec![errands.swap_remove(self.random_number() as usize % errands.len())];
        }
        is_cut
    }
}
