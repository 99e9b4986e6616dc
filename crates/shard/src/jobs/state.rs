//! Where each job stands.

use std::ops::{Index, IndexMut};

use daybit_api::health::{JobHealth, KvLag};
use daybit_core::Instant;

use super::{Job, clock, publish};
use crate::sql::{Database, NONE, named_row};
use crate::store::Transaction;
use crate::{Result, backoff};

named_row! {
    /// The part of a job's state that is stored, since an idle object loses its memory between two alarms.
    #[derive(Clone, Copy, Default, PartialEq)]
    pub struct Stored {
        /// How far it has come, in its own terms. For those that read the journal, the last row that they passed.
        position: Option<i64>,
        /// When work that was asked for should begin, for the jobs that cannot tell by their position.
        starts_at: Option<Instant>,
        failures: u32,
        failing_since: Option<Instant>,
        retry_at: Option<Instant>,
    }
}

#[derive(Clone, Copy, Default)]
pub struct State {
    pub stored: Stored,
    pub due_at: Option<Instant>,
    /// While a step that goes outside is under way: when to look again, should the object have lost it.
    pub busy_until: Option<Instant>,
}

impl State {
    fn next_turn(&self) -> Option<Instant> {
        self.busy_until.or(self.due_at)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Jobs {
    states: [State; Job::COUNT],
    pub(super) pause: publish::Pause,
    pub(super) pace: clock::Pace,
}

impl Jobs {
    pub fn load(db: &Database) -> Result<Self> {
        let mut jobs = Self::default();
        let names: Vec<String> = db.column("SELECT name FROM jobs", NONE)?;
        for job in Job::all().filter(|job| names.contains(&job.name())) {
            let query = format!("SELECT {} FROM jobs WHERE name = ?", Stored::COLUMNS);
            jobs[job].stored = db.row(&query, (job.name(),))?.unwrap_or_default();
        }
        Ok(jobs)
    }

    pub(super) fn earliest(&self) -> Option<Instant> {
        self.states.iter().filter_map(State::next_turn).min()
    }

    pub(super) fn kv_failing_since(&self) -> Option<Instant> {
        Job::ON_KV.into_iter().filter_map(|job| self[job].stored.failing_since).min()
    }
}

impl Index<Job> for Jobs {
    type Output = State;

    fn index(&self, job: Job) -> &State {
        &self.states[job.index()]
    }
}

impl IndexMut<Job> for Jobs {
    fn index_mut(&mut self, job: Job) -> &mut State {
        &mut self.states[job.index()]
    }
}

impl Transaction<'_> {
    pub(crate) fn position(&self, job: Job) -> Option<i64> {
        self.memory.jobs[job].stored.position
    }

    pub(crate) fn set_position(&mut self, job: Job, position: Option<i64>) {
        self.memory.jobs[job].stored.position = position;
    }

    /// Has the job run by then. One that is failing tries again early, so it soon learns of a recovery.
    pub(crate) fn wake(&mut self, job: Job, by: Instant) {
        let due_at = &mut self.memory.jobs[job].due_at;
        *due_at = Some(due_at.map_or(by, |at| at.min(by)));
    }

    pub(crate) fn find_outstanding_work(&mut self) -> Result<()> {
        Job::all().try_for_each(|job| self.schedule(job, self.now.instant))
    }

    /// Wakes the job for its next work, if it has any, and no sooner than `not_before`.
    pub(crate) fn schedule(&mut self, job: Job, not_before: Instant) -> Result<()> {
        let next_work = job.next_work(self)?;
        let retry_at =
            self.memory.jobs[job].stored.retry_at.map(|at| at.min(self.now.instant + backoff::LONGEST_MS));
        // What one receiver refuses says nothing of the next event.
        let next = if job.goes_outside() {
            retry_at.into_iter().chain(next_work).min()
        } else {
            retry_at.or(next_work)
        };
        next.into_iter().for_each(|at| self.wake(job, at.max(not_before)));
        Ok(())
    }

    /// If it failed, `overdue_since` is when its work fell due.
    pub(super) fn count_attempt(&mut self, job: Job, overdue_since: Option<Instant>) {
        let failed = overdue_since.is_some();
        let (now, chance) = (self.now.instant, if failed { self.random_number() } else { 0 });
        let kv_was_failing = self.memory.jobs.kv_failing_since().is_some();
        let stored = &mut self.memory.jobs[job].stored;
        if !failed {
            (stored.failures, stored.failing_since, stored.retry_at) = (0, None, None);
        } else if stored.retry_at.is_none_or(|at| at <= now) {
            // Only an attempt that has waited its turn lengthens the wait.
            stored.failures += 1;
            stored.failing_since = stored.failing_since.or(overdue_since);
            stored.retry_at = Some(now + backoff::delay_ms(stored.failures, chance));
        }
        if kv_was_failing != self.memory.jobs.kv_failing_since().is_some() {
            self.outdate_report();
        }
    }

    pub(crate) fn save_jobs(&self, before: &Jobs) -> Result<()> {
        for job in Job::all().filter(|&job| self.memory.jobs[job].stored != before[job].stored) {
            let Stored { position, starts_at, failures, failing_since, retry_at } =
                self.memory.jobs[job].stored;
            self.db.run(
                &format!("INSERT OR REPLACE INTO jobs (name, {}) VALUES (?, ?, ?, ?, ?, ?)", Stored::COLUMNS),
                (job.name(), position, starts_at, failures, failing_since, retry_at),
            )?;
        }
        Ok(())
    }

    /// The upgrade has a line only while it runs. A receiver that is down is no fault of the deployment, so each
    /// webhook has its own status instead.
    pub(crate) fn job_health(&self) -> Vec<JobHealth> {
        let jobs = Job::FIXED.into_iter().filter(|&job| job != Job::Upgrade || self.is_upgrading());
        let line = |job: Job| {
            let State { stored, due_at, .. } = self.memory.jobs[job];
            let due_at = due_at.or(stored.starts_at.filter(|_| job == Job::Clock));
            let (scheduled, failing) = (due_at.is_some().into(), stored.failing_since.is_some().into());
            JobHealth { job: job.name(), scheduled, failing, failing_since: stored.failing_since }
        };
        jobs.map(line).collect()
    }

    pub(crate) fn kv_lag(&self) -> Result<KvLag> {
        let backlogs = [publish::backlog(self, Job::Publish)?, publish::backlog(self, Job::Sweep)?];
        let mut lag = KvLag::default();
        for (pending, since) in
            backlogs.into_iter().chain([self.unwritten_endings()?, self.format_1_outbox()?])
        {
            lag += KvLag { pending, behind_ms: since.map_or(0, |since| self.now.instant - since) };
        }
        Ok(lag)
    }
}
