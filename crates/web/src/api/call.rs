//! A call with the type of its reply. All calls share the code that sends them, and differ only in how they read.

use std::marker::PhantomData;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll};

use serde::de::DeserializeOwned;

use super::{Failure, Reply, Request, Work};
use crate::{browser, json};

const PAUSE_BEFORE_REPEAT_MS: i32 = 500;

#[must_use = "nothing is sent until it is awaited"]
pub struct Call<T> {
    request: Rc<Request>,
    work: Work,
    reply: PhantomData<fn() -> T>,
}

impl<T> Call<T> {
    pub(super) fn new(request: Rc<Request>) -> Self {
        Self { work: request.clone().send(), request, reply: PhantomData }
    }

    /// For a write that is safe to repeat: see [`insist`].
    pub fn insist(self) -> Self {
        #[inline(never)]
        fn erased(request: Rc<Request>) -> Work {
            Box::pin(insist(async move |_| request.clone().send().await))
        }
        Self { work: erased(self.request.clone()), ..self }
    }

    /// The reply's body as it came, which is empty for a 204.
    pub fn text(self) -> Work {
        self.work
    }
}

impl<T: DeserializeOwned> Future for Call<T> {
    type Output = Reply<T>;

    #[inline(never)]
    fn poll(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<Reply<T>> {
        self.work.as_mut().poll(context).map(|text| json::parse(&text?).ok_or(Failure::Unreadable))
    }
}

/// Makes a write that is safe to repeat, and repeats it if the reply does not say whether it took effect.
///
/// It is repeated once, and not at all if the browser was offline. `write` is told whether it is the repeat.
pub async fn insist<T>(write: impl AsyncFn(bool) -> Reply<T>) -> Reply<T> {
    let (was_online, mut is_repeat) = (browser::is_online(), false);
    loop {
        match write(is_repeat).await {
            Err(failure) if is_repeat && failure.is_temporary() => return Err(Failure::InDoubt),
            Err(failure) if was_online && failure.leaves_doubt() => is_repeat = true,
            reply => return reply,
        }
        browser::sleep(PAUSE_BEFORE_REPEAT_MS).await;
    }
}
