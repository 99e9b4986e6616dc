//! The network's part in a shard's jobs.

use std::time::Duration;

use daybit_shard::jobs::{Errand, Job, Outcome};
use futures_util::{StreamExt, stream};
use serde_json::json;
use worker::Delay;

use super::Host;
use crate::platform::{log, now};

/// An invocation has 6 connections.
const AT_ONCE: usize = 6;
/// The next alarm waits for this one, so errands that hang would hold up every job.
const TIME_FOR_A_STEP: Duration = Duration::from_secs(20);

impl Host {
    /// A failure is logged, and the shard has set the job to try again.
    pub(super) async fn take_step(&self, job: Job) {
        let taken = async {
            let Some(step) = self.shard.start(job, now().instant)? else { return Ok(()) };
            let outcomes = self.run_all(job, &step.errands).await;
            self.shard.finish(step, &outcomes, now().instant)
        };
        if let Err(cause) = taken.await {
            log::error("job_failed", json!({ "job": job.name(), "cause": cause.to_string() }));
        }
    }

    async fn run_all(&self, job: Job, errands: &[Errand]) -> Vec<Outcome> {
        let mut outcomes = vec![Err("no answer in time".to_owned()); errands.len()];
        let running = stream::iter(errands.iter().enumerate())
            .map(async |(index, errand)| (index, self.run(errand).await));
        let in_time = running.buffer_unordered(AT_ONCE).take_until(Delay::from(TIME_FOR_A_STEP));
        in_time.collect::<Vec<_>>().await.into_iter().for_each(|(index, outcome)| outcomes[index] = outcome);

        let causes: Vec<_> = outcomes.iter().filter_map(|outcome| outcome.as_ref().err()).collect();
        if let Some(cause) = causes.first() {
            let event = if job == Job::Report { "job_failed" } else { "kv_publish_failed" };
            log::error(
                event,
                json!({ "job": job.name(), "failed": causes.len(), "of": errands.len(), "cause": cause }),
            );
        }
        outcomes
    }

    async fn run(&self, errand: &Errand) -> Outcome {
        let kv = || self.app.masks().map_err(|error| error.0.detail);
        match errand {
            Errand::Write(key) => {
                let copy = self.shard.copy_for(key, now().instant).map_err(|cause| cause.to_string())?;
                kv()?.set(&key.to_string(), copy.as_deref()).await?;
            }
            Errand::Read(key) => return kv()?.get(&key.to_string()).await,
            Errand::Report(number, report) => {
                self.app.file_report(&self.id, *number, report).await.map_err(|error| error.0.detail)?;
            }
        }
        Ok(None)
    }
}
