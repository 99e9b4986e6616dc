//! Something that the user asked for: one at a time, with its outcome in words.

use std::pin::Pin;

use leptos::prelude::*;
use leptos::task::spawn_local;

use super::{live, nothing, tag, text};
use crate::api::Reply;

#[derive(Clone, PartialEq)]
enum Progress {
    Idle,
    Running,
    Done(String),
    Failed(String),
}

#[derive(Clone, Copy)]
pub struct Task(RwSignal<Progress>);

impl Default for Task {
    fn default() -> Self {
        Self(RwSignal::new(Progress::Idle))
    }
}

impl Task {
    /// The work ends with what to tell the user, which may be nothing. If earlier work is still running, this work
    /// is not started.
    pub fn run(self, work: impl Future<Output = Reply<String>> + 'static) {
        self.run_erased(Box::pin(work));
    }

    /// Reports a mistake that was found before anything was sent.
    pub fn refuse(self, message: String) {
        self.0.set(Progress::Failed(message));
    }

    /// Takes back the last outcome, which an edit has made untrue.
    pub fn forget(self) {
        if untrack(|| self.0.get()) != Progress::Running {
            self.0.set(Progress::Idle);
        }
    }

    /// The region in which the outcome appears and is read out.
    pub fn status(self) -> AnyView {
        let outcome = live(move || match self.0.get() {
            Progress::Idle => nothing(),
            Progress::Running => text("working", crate::tr!("common-working")),
            Progress::Done(message) => text("", message),
            Progress::Failed(message) => text("error", message),
        });
        tag("p").class("status").with("role", "status").around(outcome)
    }

    fn run_erased(self, work: Pin<Box<dyn Future<Output = Reply<String>>>>) {
        if untrack(|| self.0.get()) == Progress::Running {
            return;
        }
        self.0.set(Progress::Running);
        spawn_local(async move {
            self.0.set(work.await.map_or_else(|failure| Progress::Failed(failure.message()), Progress::Done));
        });
    }
}
