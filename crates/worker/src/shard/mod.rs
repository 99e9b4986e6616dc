//! The Durable Object that gives one [`daybit_shard::Shard`] its SQL, clock, alarm and network.
//!
//! It is keyed by [`ShardId`]. Each call is one synchronous transaction, so calls cannot interleave, and the
//! runtime holds the reply back until the commit is durable.

mod alarm;
mod client;
mod errands;

use std::rc::Rc;
use std::time::Duration;

use daybit_shard::Platform;
use daybit_shard::calls::Answer;
use daybit_shard::jobs::Job;
use futures_util::future::join_all;
use js_sys::Promise;
use js_sys::futures::future_to_promise;
use wasm_bindgen::prelude::*;
use worker::worker_sys::DurableObjectState;
use worker::{Delay, Env, State};

pub use client::ShardId;

use crate::app::App;
use crate::error::Result;
use crate::platform::{now, object, random, sql, zones};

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
            alarm: alarm::Alarm::new(state.storage()),
            app,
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
    alarm: alarm::Alarm,
    app: App,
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
                    self.take_step(Job::Report).await;
                    return Ok(answer);
                }
                Some(answer) => return Ok(answer),
                None => Delay::from(Duration::ZERO).await,
            }
        }
    }

    /// Sets its own retries, since the runtime gives up on a failing alarm after six.
    async fn run_jobs(&self) -> Result<()> {
        self.alarm.has_rung();
        let next = async {
            join_all(self.shard.due_jobs(now().instant)?.into_iter().map(|job| self.take_step(job))).await;
            Result::Ok(self.shard.next_alarm(now().instant)?)
        };
        self.alarm.set_by(next.await.unwrap_or(Some(now().instant + daybit_shard::backoff::LONGEST_MS))).await
    }
}
