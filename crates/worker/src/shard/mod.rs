//! The Durable Object that owns a 64th of the users.
//!
//! It is keyed by [`ShardId`], and stores its users' settings, masks, ledgers, day bitmaps and timelines.
//! Each call is one synchronous transaction, so calls cannot interleave, and the runtime holds the reply
//! back until the commit is durable. The alarm publishes to KV, and deletes expired timeline days.

mod alarm;
pub mod calls;
mod client;
mod publisher;
mod store;

use wasm_bindgen::JsValue;
use worker::{DurableObject, Env, Request, Response, State, durable_object};

pub use client::ShardId;

use crate::app::App;
use crate::platform::object;

#[durable_object(alarm)]
pub struct Shard {
    store: store::Store,
    alarm: alarm::Alarm,
    publisher: publisher::Publisher,
}

impl DurableObject for Shard {
    fn new(state: State, env: Env) -> Self {
        Self {
            store: store::Store::new(&state),
            alarm: alarm::Alarm::new(state.storage()),
            publisher: publisher::Publisher::new(App::new(env)),
        }
    }

    async fn fetch(&self, request: Request) -> worker::Result<Response> {
        object::serve(request, async |operation, input| {
            self.alarm.recover(&self.store).await?;
            let (output, work) = self.store.transact(|tx| calls::dispatch(tx, operation, input))?;
            self.publisher.note_write(work.to_publish);
            // With no await before it, the alarm is stored in the same commit as the change.
            self.alarm.schedule(work).await?;
            Ok(output)
        })
        .await
    }

    async fn alarm(&self) -> worker::Result<Response> {
        self.alarm.ring(&self.store, &self.publisher).await.map_err(|error| JsValue::from(error.0.detail))?;
        Response::empty()
    }
}
