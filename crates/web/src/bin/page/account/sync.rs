//! When the snapshot is loaded again: on opening, waking, reconnecting, and when the day ends.

use std::cell::Cell;

use daybit_core::time::MINUTE_MS;
use daybit_web::api::Failure;
use daybit_web::browser::{every, listen};
use daybit_web::zone;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::{Account, Snapshot};

const TICK_MS: i32 = 1000;
const TICKS_BETWEEN_RETRIES: u32 = 15;

pub fn stay_current(current: Memo<Option<Account>>) {
    let on = |event, action: fn(Account)| listen(event, move |_| current.get().into_iter().for_each(action));
    on("visibilitychange", |account| {
        if !document().hidden() {
            account.advance_clock();
            account.retry();
        }
    });
    on("online", Account::retry);
    on("offline", |account| account.trouble.set(Some(Failure::Unreachable)));
    on("storage", Account::follow_other_tabs);

    let ticks = Cell::new(0);
    every(TICK_MS, move || {
        let Some(account) = current.get() else { return };
        ticks.set((ticks.get() + 1) % TICKS_BETWEEN_RETRIES);
        let retry = ticks.get() == 0 && account.trouble.get().is_some_and(|failure| failure.is_temporary());
        if account.advance_clock() || retry {
            account.refresh();
        }
    });
}

impl Account {
    pub fn refresh(self) {
        spawn_local(async move {
            if self.is_signed_in() && self.load().await {
                self.send_waiting_taps().await;
            }
        });
    }

    /// Says whether a new day has begun.
    pub(super) fn advance_clock(self) -> bool {
        let Some(snapshot) = self.snapshot() else { return false };
        let now = snapshot.now();
        let day_ended = now >= snapshot.summary.day_ends_at;
        if day_ended {
            let mut next = Snapshot::clone(&snapshot);
            next.roll_over(now, zone::offset);
            self.show_snapshot(Some(next));
            self.outcome.set(None);
        }
        if day_ended || now.epoch_ms() / MINUTE_MS != self.now.get().epoch_ms() / MINUTE_MS {
            self.now.set(now);
        }
        day_ended
    }

    fn follow_other_tabs(self) {
        self.read_taps();
        if let Some(kept) = self.kept_snapshot(&self.program.get())
            && self.snapshot().is_some_and(|shown| kept.summary.revision > shown.summary.revision)
        {
            self.show_snapshot(Some(kept));
        }
    }
}
