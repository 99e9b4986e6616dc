//! Batches of check-ins that reach one isolate together share their calls to the shards, and so their commits.
//!
//! A call and a commit for each of 64 shards are a large part of a batch's time. So the first batch waits a moment, and
//! then sends the items of all. The others share only plain data with it, and a promise, which the runtime lets one
//! request settle for another (`handle_cross_request_promise_resolution`).

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use daybit_api::Name;
use daybit_api::limits::MAX_BATCH_ITEMS;
use daybit_core::Instant;
use daybit_shard::calls::batches::{CheckInMany, Item};
use futures_util::future::select;
use js_sys::Promise;
use js_sys::futures::{JsFuture, future_to_promise};
use wasm_bindgen::prelude::*;
use worker::Delay;

use super::shares::{self, Replies};
use crate::app::App;
use crate::error::{Error, Result};
use crate::platform::now;
use crate::shard::ShardId;

const WAIT: Duration = Duration::from_millis(10);
/// Bounds the memory, and one shard's transaction.
const MOST_ITEMS: usize = 5 * MAX_BATCH_ITEMS;
/// An older gathering is not joined. The runtime may have ended its first request, which then sends nothing.
const TOO_OLD_MS: i64 = 100;
/// How long a batch waits for such a request. It is longer than the shards get.
const PATIENCE: Duration = Duration::from_secs(30);

#[wasm_bindgen(module = "cloudflare:workers")]
extern "C" {
    #[wasm_bindgen(js_name = waitUntil)]
    fn wait_until(promise: &Promise);
}

struct Gathering {
    program: Name,
    opened_at: Instant,
    items: RefCell<Vec<(ShardId, Item)>>,
    replies: OnceCell<Result<Rc<Replies>>>,
}

thread_local! {
    /// Each with the promise of its replies.
    static OPEN: RefCell<Vec<(Rc<Gathering>, Promise)>> = const { RefCell::new(Vec::new()) };
}

/// Gives the replies to all that were sent together, and the index of the first that is for these items.
pub async fn send(app: &App, program: &Name, items: Vec<(ShardId, Item)>) -> Result<(Rc<Replies>, usize)> {
    if items.is_empty() {
        return Ok((send_now(app, program, items).await?, 0));
    }
    let (gathering, replied) = find(program, items.len()).unwrap_or_else(|| open(app, program));
    let first = gathering.add(items);
    select(JsFuture::from(replied), Delay::from(PATIENCE)).await;
    let replies = gathering.replies.get().ok_or_else(|| Error::unavailable("a batch was not answered"))?;
    Ok((replies.clone()?, first))
}

async fn send_now(app: &App, program: &Name, items: Vec<(ShardId, Item)>) -> Result<Rc<Replies>> {
    let call = |items| CheckInMany { program: program.clone(), items };
    shares::send(app, program, items, call).await.map(Rc::new)
}

fn find(program: &Name, room: usize) -> Option<(Rc<Gathering>, Promise)> {
    let now = now().instant;
    OPEN.with_borrow_mut(|open| {
        open.retain(|(it, _)| (0..TOO_OLD_MS).contains(&(now - it.opened_at)));
        open.iter()
            .find(|(it, _)| it.program == *program && it.items.borrow().len() + room <= MOST_ITEMS)
            .cloned()
    })
}

fn open(app: &App, program: &Name) -> (Rc<Gathering>, Promise) {
    let gathering = Rc::new(Gathering {
        program: program.clone(),
        opened_at: now().instant,
        items: RefCell::default(),
        replies: OnceCell::new(),
    });
    let replied = future_to_promise(gathering.clone().wait_and_send(app.clone()));
    // The others depend on it, even if this request's caller hangs up.
    wait_until(&replied);
    OPEN.with_borrow_mut(|open| open.push((gathering.clone(), replied.clone())));
    (gathering, replied)
}

impl Gathering {
    /// Gives the index of the first that it adds.
    fn add(&self, more: Vec<(ShardId, Item)>) -> usize {
        let mut items = self.items.borrow_mut();
        let first = items.len();
        items.extend(more);
        first
    }

    async fn wait_and_send(self: Rc<Self>, app: App) -> std::result::Result<JsValue, JsValue> {
        Delay::from(WAIT).await;
        OPEN.with_borrow_mut(|open| open.retain(|(it, _)| !Rc::ptr_eq(it, &self)));
        let replies = send_now(&app, &self.program, self.items.take()).await;
        self.replies.get_or_init(|| replies);
        Ok(JsValue::UNDEFINED)
    }
}
