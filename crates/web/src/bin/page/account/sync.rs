//! When the snapshot is loaded again: on opening, waking, reconnecting, and when the day ends.

use std::cell::Cell;
use std::sync::atomic::Ordering::Relaxed;

use daybit_api::Name;
use daybit_core::time::MINUTE_MS;
use daybit_web::api::Failure;
use daybit_web::browser::{every, listen};
use daybit_web::zone;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::{Account, Snapshot};
use crate::push;

const TICK_MS: i32 = 1000;
/// After a failure that may pass, the page loads again this often, and then sends the taps that are waiting.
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
    on("daybit:language", |account| spawn_local(account.renew_pushes()));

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
                self.load_edits().await;
                self.renew_pushes().await;
            }
        });
    }

    /// Moves `now` on, and each program on screen whose day has ended to its next day. Says whether one had.
    pub(super) fn advance_clock(self) -> bool {
        let mut day_ended = false;
        for snapshot in self.snapshots.get().iter().filter(|it| self.follows(&it.summary.program)) {
            let now = snapshot.now();
            if now >= snapshot.summary.day_ends_at {
                let mut next = Snapshot::clone(snapshot);
                next.roll_over(now, zone::offset);
                self.show_snapshot(next);
                self.outcome.set(None);
                day_ended = true;
            }
        }
        if let Some(now) = self.snapshot().map(|snapshot| snapshot.now())
            && (day_ended || now.epoch_ms() / MINUTE_MS != self.now.get().epoch_ms() / MINUTE_MS)
        {
            self.now.set(now);
        }
        day_ended
    }

    /// Keeps every program up to date, and not just the current one, while the overview is on screen.
    pub fn follow_all_programs(self, is_on: bool) {
        self.follows_all.store(is_on, Relaxed);
        if is_on {
            self.follow_other_tabs();
            self.advance_clock();
            // If the first load is still under way, it will load the other programs itself.
            if self.has_loaded.load(Relaxed) {
                self.load_other_programs();
            }
        }
    }

    pub(super) fn follows(self, program: &Name) -> bool {
        self.follows_all.load(Relaxed) || *program == self.program.get()
    }

    fn follow_other_tabs(self) {
        self.read_taps();
        self.gets_pushes.set(push::is_for(&self.user()));
        for listed in self.programs.get().iter().flatten().filter(|it| self.follows(&it.program)) {
            self.recall(&listed.program);
        }
    }
}
