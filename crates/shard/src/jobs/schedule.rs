//! Running the jobs, as a shard's host does it.

use daybit_core::Instant;

use super::{Job, KV_DELAY_MS, Outcome, Plan, Step, all_failed, publish, withdraw};
use crate::published::Key;
use crate::store::Transaction;
use crate::{Result, Shard, backoff};

impl Shard {
    /// `None` while there is nothing to do.
    pub fn next_alarm(&self, now: Instant) -> Result<Option<Instant>> {
        self.in_memory(now, |tx| tx.memory.jobs.earliest())
    }

    /// The alarm's clock may be ahead of `now`, so the earliest job is always among them.
    pub fn due_jobs(&self, now: Instant) -> Result<Vec<Job>> {
        self.in_memory(now, |tx| {
            let (jobs, mut due) = (&tx.memory.jobs, Job::ALL.to_vec());
            let horizon = jobs.earliest().max(Some(now));
            due.retain(|&job| jobs[job].due_at.is_some() && jobs[job].due_at <= horizon);
            due
        })
    }

    /// Takes the job's next step. One that needs the network comes back, and ends with [`Shard::finish`].
    ///
    /// After an error the job is set to try again.
    pub fn start(&self, job: Job, now: Instant) -> Result<Option<Step>> {
        self.in_memory(now, |tx| tx.memory.jobs[job].due_at = None)?;
        self.attempt(job, now, |tx| {
            if let Some(pause_ms) = (job == Job::Sweep).then(|| publish::take_pause(tx)).flatten() {
                return tx.schedule(job, now + pause_ms).map(|()| None);
            }
            let step = job.step(tx)?;
            if step.is_none() {
                tx.count_attempt(job, None);
                tx.schedule(job, now)?;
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
        self.attempt(job, now, |tx| {
            let can_go_on_at_once = match plan {
                Plan::Publish(batch) => publish::record(tx, job, &batch, outcomes)?,
                Plan::Withdraw(revisions) => withdraw::record(tx, &errands, &revisions, outcomes)?,
                Plan::Report(number) => withdraw::record_report(tx, number, outcomes),
            };
            tx.count_attempt(job, all_failed(outcomes).then(|| due_since.unwrap_or(now).min(now)));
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
    /// While a job is failing, one errand is enough to try the network. Chance keeps a bad one from being it.
    pub(super) fn keep_one_if_failing<T>(&self, job: Job, errands: &mut Vec<T>) -> bool {
        let is_cut = self.memory.jobs[job].stored.failures > 0 && errands.len() > 1;
        if is_cut {
            *errands = vec![errands.swap_remove(self.random_number() as usize % errands.len())];
        }
        is_cut
    }
}
