//! Lets calls that arrive together share a commit.
//!
//! The runtime commits all that an object writes before it next waits. A batch needs a commit from each of 64 shards,
//! and on a server of one's own those queue for one disk, so several batches at once do much better by sharing them.

use std::cell::RefCell;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::Shared;
use worker::Delay;

#[derive(Default)]
pub struct Gathering(RefCell<Option<Shared<Delay>>>);

impl Gathering {
    /// Waits until the requests that have arrived are let in. All who joined meanwhile then go on in the same turn.
    pub fn join(&self) -> Shared<Delay> {
        let mut wait = self.0.borrow_mut();
        wait.take_if(|wait| wait.peek().is_some());
        wait.get_or_insert_with(|| Delay::from(Duration::ZERO).shared()).clone()
    }
}
