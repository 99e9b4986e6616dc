//! When the snapshot is loaded again: on opening, waking, reconnecting, and when the day ends.

use std::cell::Cell;
use std::sync::Arc;

use daybit_core::time::MINUTE_MS;
use daybit_web::api::Failure;
use daybit_web::browser::{every, listen};
use daybit_web::zone;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::{Account, Snapshot, TAPS_KEY};
use crate::{host, session};

const TICK_MS: i32 = 1000;
const TICKS_BETWEEN_RETRIES: u32 = 15;

impl Account {
    pub(super) fn stay_current(self) {
        let wake = move |_| {
            if !document().hidden() {
                self.advance_clock();
                self.refresh();
            }
        };
        listen("visibilitychange", wake);
        listen("online", move |_| self.refresh());
        listen("offline", move |_| self.trouble.set(Some(Failure::Unreachable)));
        if !host::is_embedded() {
            listen("storage", move |_| self.follow_other_tab());
        }

        let ticks = Cell::new(0);
        every(TICK_MS, move || {
            ticks.set((ticks.get() + 1) % TICKS_BETWEEN_RETRIES);
            let retry = ticks.get() == 0 && self.trouble.get().is_some_and(|failure| failure.is_temporary());
            if self.advance_clock() || retry {
                self.refresh();
            }
        });
    }

    pub fn refresh(self) {
        if self.session().token.is_some() {
            spawn_local(async move {
                if self.load().await {
                    self.send_waiting_taps().await;
                }
            });
        }
    }

    /// Says whether a new day has begun.
    pub(super) fn advance_clock(self) -> bool {
        let Some(snapshot) = self.snapshot() else { return false };
        let now = snapshot.now();
        let day_ended = now >= snapshot.summary.day_ends_at;
        if day_ended {
            let mut next = Snapshot::clone(&snapshot);
            next.roll_over(now, zone::offset);
            self.snapshot.set(Some(Arc::new(next)));
            self.outcome.set(None);
        }
        if day_ended || now.epoch_ms() / MINUTE_MS != self.now.get().epoch_ms() / MINUTE_MS {
            self.now.set(now);
        }
        day_ended
    }

    fn follow_other_tab(self) {
        let session = self.session();
        if !session.owns_store() {
            return session::reload();
        }
        self.taps.set(session.store.get(TAPS_KEY).unwrap_or_default());
        if let Some(kept) = self.kept_snapshot(&self.program.get())
            && self.snapshot().is_some_and(|shown| kept.summary.revision > shown.summary.revision)
        {
            self.snapshot.set(Some(kept));
        }
    }
}
