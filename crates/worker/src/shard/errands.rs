//! The network's part in a shard's jobs.

use std::time::Duration;

use daybit_shard::jobs::{Errand, Failure, Job, Letter, Outcome, Webhook};
use futures_util::{FutureExt, StreamExt, stream};
use serde_json::json;
use worker::Delay;

use super::Host;
use crate::outside::Refused;
use crate::platform::{fetch, log, now};

/// An invocation has 6 connections.
const AT_ONCE: usize = 6;
/// So that a server which hangs leaves connections to KV and to the other jobs.
const AT_ONCE_OUTSIDE: usize = 2;
/// After this, a step begins no more requests to outside servers.
const TIME_TO_BEGIN: Duration = Duration::from_secs(4);
/// The next alarm waits for this one, so errands that hang would hold up every job.
const TIME_FOR_A_STEP: Duration =
    TIME_TO_BEGIN.saturating_add(fetch::TIMEOUT).saturating_add(Duration::from_secs(1));

impl Host {
    /// A failure is logged, and the shard has set the job to try again.
    pub(super) async fn take_step(&self, job: Job, requests: usize) {
        let taken = async {
            let Some(step) = self.shard.start(job, requests, now().instant)? else { return Ok(()) };
            let outcomes = self.run_all(job, &step.errands).await;
            self.shard.finish(step, &outcomes, now().instant)
        };
        if let Err(cause) = taken.await {
            log::error("job_failed", json!({ "job": job.name(), "cause": cause.to_string() }));
        }
    }

    async fn run_all(&self, job: Job, errands: &[Errand]) -> Vec<Outcome> {
        let mut outcomes = vec![Err("no answer in time".to_owned().into()); errands.len()];
        // A timer, since the runtime's clock stands still between two waits for the network.
        let closing = Delay::from(TIME_TO_BEGIN).shared();
        let may_begin = || closing.clone().now_or_never().is_none();
        let running = stream::iter(errands.iter().enumerate())
            .map(async |(index, errand)| (index, self.run(errand, &may_begin).await));
        let at_once = if job.goes_outside() { AT_ONCE_OUTSIDE } else { AT_ONCE };
        let in_time = running.buffer_unordered(at_once).take_until(Delay::from(TIME_FOR_A_STEP));
        in_time.collect::<Vec<_>>().await.into_iter().for_each(|(index, outcome)| outcomes[index] = outcome);

        let causes: Vec<_> =
            outcomes.iter().filter_map(|outcome| outcome.as_ref().err()?.cause.as_ref()).collect();
        if let Some(cause) = causes.first() {
            let (event, name) = match &errands[0] {
                Errand::Write(_) | Errand::Read(_) => ("kv_publish_failed", job.name()),
                Errand::Deliver(webhook, _) => ("webhook_failed", webhook.name.to_string()),
                Errand::Report(..) | Errand::Push(_) => ("job_failed", job.name()),
            };
            log::error(
                event,
                json!({ "job": name, "failed": causes.len(), "of": errands.len(), "cause": cause }),
            );
        }
        outcomes
    }

    async fn run(&self, errand: &Errand, may_begin: &dyn Fn() -> bool) -> Outcome {
        let kv = || self.app.masks().map_err(|error| error.0.detail);
        match errand {
            Errand::Write(key) => {
                let copy = self.shard.copy_for(key, now().instant).map_err(|cause| cause.to_string())?;
                kv()?.set(&key.to_string(), copy.as_deref()).await?;
            }
            Errand::Read(key) => return Ok(kv()?.get(&key.to_string()).await?),
            Errand::Report(number, report) => {
                self.app.file_report(&self.id, *number, report).await.map_err(|error| error.0.detail)?;
            }
            Errand::Deliver(webhook, letters) => self.deliver(webhook, letters, may_begin).await?,
            Errand::Push(_) if !may_begin() => return Err(Failure::default()),
            Errand::Push(push) => self.app.push(push).await.map_err(|refused| Failure {
                is_gone: matches!(refused, Refused::Status(404 | 410)),
                ..refused.to_string().into()
            })?,
        }
        Ok(None)
    }

    async fn deliver(
        &self,
        webhook: &Webhook,
        letters: &[Letter],
        may_begin: &dyn Fn() -> bool,
    ) -> Result<(), Failure> {
        for (delivered, letter) in letters.iter().enumerate() {
            if !may_begin() {
                return Err(Failure { delivered, ..Failure::default() });
            }
            if let Err(refused) = self.app.deliver(&webhook.endpoint, letter).await {
                if refused == Refused::Status(410) {
                    // If this fails, the next attempt gets the same answer.
                    self.app.disable_webhook(&webhook.name, &webhook.endpoint.url).await.ok();
                }
                return Err(Failure { delivered, ..refused.to_string().into() });
            }
        }
        Ok(())
    }
}
