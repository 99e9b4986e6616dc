//! How the snapshot is loaded: the summary first, so that the button works, and then the history.

use daybit_api::check_ins::Summary;
use daybit_api::users::{Profile, SettingsPatch};
use daybit_api::{Code, Name, UserId};
use daybit_core::Rules;
use daybit_web::api::{Failure, Reply};
use daybit_web::browser::device_time;
use daybit_web::zone;
use futures::future::join3;
use leptos::prelude::*;

use super::{Account, PROGRAMS_KEY, Snapshot};
use crate::host;

impl Account {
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
        self.keep(|store| store.set(PROGRAMS_KEY, &programs));
        self.programs.set(programs);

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

        let revision = summary.revision;
        if still_wanted() {
            self.take_in(&rules, profile, summary, None);
        }
        if self.snapshot().is_some_and(|shown| shown.history_revision != revision) {
            let read = member.history(revision).await?;
            if let Some(shown) = self.snapshot().filter(|_| still_wanted()) {
                self.set_snapshot(shown.with_history(read));
            }
        }
        Ok(())
    }

    fn take_in(self, rules: &Rules, profile: Profile, summary: Summary, assumed_zone: Option<String>) {
        self.trouble.set(None);
        self.asked_for_token.set(false);
        let old = self.snapshot();
        if let Some(old) = &old {
            if old.is_newer_than(&summary) {
                return;
            } else if old.summary.user != summary.user || old.summary.today != summary.today {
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
