//! Keeps the snapshot up to date: on opening, waking, reconnecting, and when the day ends.

use std::cell::Cell;
use std::sync::Arc;

use daybit_api::check_ins::Summary;
use daybit_api::users::SettingsPatch;
use daybit_api::{Code, Name, UserId};
use daybit_core::time::MINUTE_MS;
use daybit_web::api::{Failure, Reply};
use daybit_web::browser::{device_time, every, listen};
use daybit_web::zone;
use futures::future::join3;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::{Account, PROGRAMS_KEY, Snapshot, TAPS_KEY};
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

    /// Says whether it worked. If not, `trouble` says why.
    pub(super) async fn load(self) -> bool {
        let (program, token) = (self.program.get(), self.session().token);
        let still_wanted = || self.program.get() == program && self.session().token == token;
        let failure = self.fetch(&program, &still_wanted).await.err();
        if !still_wanted() {
            return false;
        }
        let is_gone = failure.as_ref().and_then(Failure::code) == Some(Code::UnknownProgram);
        if is_gone && !host::is_embedded() && program != Name::daily() {
            self.show(Name::daily());
            return false;
        }
        let worked = failure.is_none();
        self.trouble.set(failure);
        worked
    }

    /// Takes in the summary that an action replied with.
    pub(super) fn accept(self, summary: Summary) {
        let Some(old) = self.snapshot().filter(|old| old.summary.program == summary.program) else { return };
        if old.summary.user == summary.user && !old.is_newer_than(&summary) {
            self.set_snapshot(Snapshot::new(
                old.rules.clone(),
                old.profile.clone(),
                summary,
                Some(&old),
                device_time(),
            ));
        }
    }

    async fn fetch(self, program: &Name, still_wanted: &dyn Fn() -> bool) -> Reply<()> {
        let api = self.api();
        let (user, member) = (api.user(UserId::ME), api.member(program, UserId::ME));
        let (programs, profile, summary) = join3(api.programs(), user.profile(), member.summary()).await;
        let (mut summary, mut profile, programs) = (summary?, profile?, programs?.programs);
        let listed = programs.iter().find(|listed| listed.program == *program);
        let rules = listed.ok_or(Failure::Unreadable)?.rules.clone();

        // An app's new user gets the device's zone too, before a day is shown in another one.
        if profile.time_zone.is_none() && summary.first_day.is_none() && rules.user_time_zones {
            let patch = SettingsPatch { time_zone: Some(zone::of_device()), ..SettingsPatch::default() };
            if let Ok(updated) = user.update(&patch).await {
                (profile, summary) = (updated, member.summary().await?);
            }
        }

        let old = self.snapshot();
        if !still_wanted() || old.as_ref().is_some_and(|old| old.is_newer_than(&summary)) {
            return Ok(());
        }
        if old
            .as_ref()
            .is_some_and(|old| old.summary.user != summary.user || old.summary.today != summary.today)
        {
            self.outcome.set(None);
        }
        let snapshot = Snapshot::new(rules, profile, summary, old.as_deref(), device_time());
        let (revision, has_history) =
            (snapshot.summary.revision, snapshot.history_revision == snapshot.summary.revision);
        self.keep(|store| store.set(PROGRAMS_KEY, &programs));
        self.programs.set(programs);
        self.set_snapshot(snapshot);
        self.trouble.set(None);
        self.asked_for_token.set(false);
        if has_history {
            return Ok(());
        }

        let read = member.history(revision).await?;
        if let Some(current) = self.snapshot().filter(|_| still_wanted()) {
            self.set_snapshot(current.with_history(read));
        }
        Ok(())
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
