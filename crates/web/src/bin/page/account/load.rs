//! How the snapshot is loaded: the summary first, so that the button works, and then the earlier months.

use std::sync::atomic::Ordering::Relaxed;

use daybit_api::check_ins::Summary;
use daybit_api::definitions::Program;
use daybit_api::users::{Profile, SettingsPatch};
use daybit_api::{Code, Name, UserId};
use daybit_core::Rules;
use daybit_web::api::{Failure, Reply};
use daybit_web::browser::device_time;
use daybit_web::zone;
use futures::future::join3;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::{Account, NO_TIMELINES_KEY, PROGRAM_KEY, PROGRAMS_KEY, Snapshot};
use crate::host;

impl Account {
    /// Says whether it worked. If not, `trouble` says why.
    pub(super) async fn load(self) -> bool {
        let (program, token) = (self.program.get(), self.token.get_value().text);
        let still_wanted = || self.follows(&program) && self.is_signed_in();
        let failure = self.fetch(&program, &token, &still_wanted).await.err();
        // A new token starts a load of its own.
        if !still_wanted() || (failure.is_some() && self.token.get_value().text != token) {
            return false;
        }
        if failure.as_ref().and_then(Failure::code) == Some(Code::UnknownProgram) {
            self.drop_snapshot(&program);
            let other = self.programs.get().and_then(|listed| Some(listed.first()?.program.clone()));
            if let Some(other) = other.filter(|other| *other != program && !host::is_embedded()) {
                self.show(other);
                return false;
            }
        }
        // A success leaves `trouble` alone: `take_in` has cleared it, and another program's load may have set it
        // since.
        let Some(failure) = failure else { return true };
        self.trouble.set(Some(failure));
        false
    }

    /// Takes in the summary that an action replied with.
    pub(super) fn take_in_summary(self, summary: Summary) {
        if let Some(old) = self.snapshot_of(&summary.program) {
            self.take_in(&old.rules, old.profile.clone(), summary, None);
        }
    }

    /// While the overview is on screen, loads each program other than the current one.
    pub(super) fn load_other_programs(self) {
        let Some(first) = self.snapshot().filter(|_| self.follows_all.load(Relaxed)) else { return };
        for other in
            self.programs.get().into_iter().flatten().filter(|it| it.program != first.summary.program)
        {
            let profile = first.profile.clone();
            spawn_local(async move {
                if let Err(failure) = self.fetch_other(other, profile).await {
                    self.trouble.set(Some(failure));
                }
            });
        }
    }

    async fn fetch_other(self, Program { program, rules }: Program, profile: Profile) -> Reply<()> {
        let summary = self.api().member(&program, UserId::ME).summary().await?;
        self.take_in(&rules, profile, summary, None);
        self.fetch_past(&program).await
    }

    pub(super) fn look_for_timelines(self) {
        spawn_local(async move {
            if !host::is_embedded()
                && let Ok(list) = self.api().timelines().await
            {
                self.keep(NO_TIMELINES_KEY, list.timelines.is_empty().then_some(""));
                self.has_timelines.set(!list.timelines.is_empty());
            }
        });
    }

    async fn fetch(self, program: &Name, token: &str, still_wanted: &dyn Fn() -> bool) -> Reply<()> {
        let api = self.api();
        let (user, member) = (api.user(UserId::ME), api.member(program, UserId::ME));
        let (programs, profile, summary) = join3(api.programs(), user.profile(), member.summary()).await;
        let (mut profile, programs) = (profile?, programs?.programs);
        self.on_accepted(token);
        self.keep(PROGRAM_KEY, Some(self.program.get().as_str()));
        if let Some(store) = self.store() {
            store.set(PROGRAMS_KEY, &programs);
        }
        let rules =
            programs.iter().find(|listed| listed.program == *program).map(|listed| listed.rules.clone());
        self.programs.set(Some(programs));
        let (mut summary, rules) = (summary?, rules.ok_or(Failure::Unreadable)?);

        // An app's new user gets the device's zone, and is shown its day without waiting for that.
        let is_new = profile.time_zone.is_none() && summary.first_day.is_none() && rules.user_time_zones;
        if let Some(zone) = zone::of_device().filter(|_| is_new && still_wanted()) {
            self.take_in(&rules, profile.clone(), summary, Some(zone.clone()));
            match user
                .update(&SettingsPatch { time_zone: Some(Some(zone)), ..SettingsPatch::default() })
                .await
            {
                Ok(updated) => profile = updated,
                Err(failure) if failure.is_temporary() => return Err(failure),
                // The zone is too new for the server, so the program's applies.
                Err(_) => {}
            }
            summary = member.summary().await?;
        }

        if still_wanted() {
            self.take_in(&rules, profile, summary, None);
            self.has_loaded.store(true, Relaxed);
            self.load_other_programs();
            self.fetch_past(program).await?;
        }
        Ok(())
    }

    async fn fetch_past(self, program: &Name) -> Reply<()> {
        let member = self.api().member(program, UserId::ME);
        let shown = || self.snapshot_of(program).filter(|_| self.is_signed_in());
        if let Some(wanted) = shown().and_then(|shown| shown.past_to_read()) {
            let read = member.history_before(wanted.before, wanted.revision).await?;
            if let Some(shown) = shown() {
                self.set_snapshot(shown.with_past(wanted, read.months));
            }
        }
        // Only the ledger says why a day was excused. The calendar is right without it.
        if shown().is_some_and(|shown| shown.has_unexplained_excuse())
            && let Ok(page) = member.ledger(None).await
            && let Some(shown) = shown()
        {
            self.set_snapshot(shown.with_excuses(&page.entries));
        }
        Ok(())
    }

    fn take_in(self, rules: &Rules, profile: Profile, summary: Summary, assumed_zone: Option<String>) {
        let (old, is_current) = (self.snapshot_of(&summary.program), summary.program == self.program.get());
        if is_current {
            self.trouble.set(None);
        }
        if let Some(old) = &old {
            if old.is_newer_than(&summary) {
                return;
            } else if is_current && old.summary.today != summary.today {
                self.outcome.set(None);
            }
        }
        let mut snapshot = Snapshot::new(rules.clone(), profile, summary, old.as_deref(), device_time());
        if let Some(assumed) = assumed_zone {
            snapshot.assume_zone(assumed, zone::offset);
        }
        self.set_snapshot(snapshot);
    }
}
