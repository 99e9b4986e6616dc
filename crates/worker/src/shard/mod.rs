//! The Durable Object that gives one [`daybit_shard::Shard`] its SQL, clock, alarm and network.
//!
//! It is keyed by [`ShardId`]. Each call is one synchronous transaction, so calls cannot interleave, and the
//! runtime holds the reply back until the commit is durable.

mod client;
mod errands;

use std::rc::Rc;
use std::time::Duration;

use daybit_shard::Platform;
use daybit_shard::calls::Answer;
use daybit_shard::jobs::Job;
use futures_util::FutureExt;
use futures_util::future::{join, join_all, select};
use js_sys::Promise;
use js_sys::futures::future_to_promise;
use wasm_bindgen::prelude::*;
use worker::worker_sys::DurableObjectState;
use worker::{Delay, Env, State};

pub use client::ShardId;

use crate::app::App;
use crate::error::Result;
use crate::platform::alarm::Alarm;
use crate::platform::{now, object, random, sql, zones};

/// How long an alarm waits for outside servers. Most answer by then, which saves setting it twice.
const PATIENCE: Duration = Duration::from_millis(300);

/// Exported by hand, since `#[durable_object]` takes each request and reply apart, and a check-in would pay for it.
#[wasm_bindgen]
pub struct Shard(Rc<Host>);

#[wasm_bindgen]
impl Shard {
    #[wasm_bindgen(constructor)]
    pub fn new(state: DurableObjectState, env: Env) -> Self {
        let (state, app) = (State::from(state), App::new(env));
        let shard = daybit_shard::Shard::new(Platform {
            db: sql::database(&state.storage()),
            zone_offset: zones::offset,
            random: Box::new(random::fill),
            publish_mode: app.publish_mode(),
        });
        Self(Rc::new(Host {
            shard,
            id: state.id().to_string(),
            alarm: Alarm::new(state.storage()),
            app,
            state,
        }))
    }

    pub fn fetch(&self, request: web_sys::Request) -> Promise {
        let host = self.0.clone();
        future_to_promise(async move {
            Ok(object::serve(&request, async |name, input| host.answer(name, input).await).await?.into())
        })
    }

    pub fn alarm(&self) -> Promise {
        let host = self.0.clone();
        future_to_promise(async move {
            host.run_jobs().await.map(|()| JsValue::UNDEFINED).map_err(|error| error.0.detail.into())
        })
    }
}

struct Host {
    shard: daybit_shard::Shard,
    /// The object's own, which names it to the catalog.
    id: String,
    alarm: Alarm,
    app: App,
    state: State,
}

impl Host {
    async fn answer(&self, name: &str, input: &str) -> Result<Answer> {
        self.alarm.recall().await?;
        loop {
            let now = now().instant;
            let answer = self.shard.answer(name, input, now);
            // With no wait before it, the alarm is stored in the same commit as the change.
            self.alarm.set_by(self.shard.next_alarm(now)?).await?;
            match answer? {
                Some(answer) if answer.needs_report => {
                    // The alarm is set, and tries again if this fails.
                    self.take_step(Job::Report, 0).await;
                    return Ok(answer);
                }
                Some(answer) => return Ok(answer),
                None => Delay::from(Duration::ZERO).await,
            }
        }
    }

    /// Sets its own retries, since the runtime gives up on a failing alarm after six.
    async fn run_jobs(self: &Rc<Self>) -> Result<()> {
        self.alarm.has_rung();
        let next = async {
            let due = self.shard.due_jobs(now().instant)?.into_iter();
            let (outside, inside): (Vec<_>, Vec<_>) = due.partition(|(job, _)| job.goes_outside());
            let outside = join_all(outside.into_iter().map(|(job, requests)| self.detach(job, requests)));
            let inside = join_all(inside.into_iter().map(|(job, _)| self.take_step(job, 0)));
            join(inside, select(outside, Delay::from(PATIENCE))).await;
            Result::Ok(self.shard.next_alarm(now().instant)?)
        };
        self.alarm.set_by(next.await.unwrap_or(Some(now().instant + daybit_shard::backoff::LONGEST_MS))).await
    }

    /// Takes a step that goes on after the alarm, since the next one would wait for a slow server too.
    fn detach(self: &Rc<Self>, job: Job, requests: usize) -> impl Future<Output = ()> + Unpin + use<> {
        let host = self.clone();
        let step = async move {
            host.take_step(job, requests).await;
            // If this fails, the alarm that was set for a busy job still rings.
            host.alarm.set_by(host.shard.next_alarm(now().instant).unwrap_or_default()).await.ok();
        };
        let step = step.boxed_local().shared();
        self.state.wait_until(step.clone());
        step
    }
}
