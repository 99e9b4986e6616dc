//! Check-ins. A tap is stored before it is sent, and names its date, so it is always safe to send again.

use daybit_api::{Code, UserId};
use daybit_core::{Date, EntryKind};
use daybit_web::api::Failure;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::{Account, Outcome};
use crate::pending::{self, Tap};

impl Account {
    pub fn check_in(self) {
        let Some(snapshot) = self.snapshot() else { return };
        let tap = Tap {
            user: self.user(),
            program: snapshot.summary.program.clone(),
            date: snapshot.summary.today,
            time_zone: snapshot.assumed_zone.clone(),
            late: false,
        };
        self.outcome.set(None);
        self.hold(&tap);
        spawn_local(async move {
            match self.send(&tap, true).await {
                None => {}
                // It may have counted. The server is asked, and until it answers the tap is pending.
                Some(failure) if failure.leaves_doubt() => self.refresh(),
                Some(failure) if failure.is_unauthorized() => self.trouble.set(Some(failure)),
                Some(failure) => self.roll_back(&tap, failure),
            }
        });
    }

    /// The days of this program that are tapped and not yet confirmed.
    pub fn pending_days(self) -> Vec<Date> {
        self.open_taps().into_iter().filter(|tap| !tap.late).map(|tap| tap.date).collect()
    }

    pub fn late_tap(self) -> Option<Tap> {
        let today = self.snapshot()?.summary.today;
        self.open_taps().into_iter().rfind(|tap| tap.late && tap.date < today)
    }

    pub fn dismiss(self, tap: &Tap) {
        pending::remove(tap);
        self.read_taps();
    }

    pub(super) fn read_taps(self) {
        self.taps.set(pending::of(&self.user()));
    }

    pub(super) async fn send_waiting_taps(self) {
        for tap in pending::of(&self.user()) {
            if tap.late || self.taps_on_their_way.get_value().contains(&tap) {
                continue;
            }
            match self.send(&tap, false).await {
                None => {}
                Some(failure) if failure.is_temporary() || failure.is_unauthorized() => {
                    return self.trouble.set(Some(failure));
                }
                Some(failure) => self.roll_back(&tap, failure),
            }
        }
    }

    /// Settles the tap, or else says why it could not.
    async fn send(self, tap: &Tap, is_first_try: bool) -> Option<Failure> {
        let member = self.api().member(&tap.program, UserId::ME);
        self.taps_on_their_way.write_value().push(tap.clone());
        let reply = member.check_in(tap.date, tap.time_zone.clone()).await;
        self.taps_on_their_way.write_value().retain(|other| other != tap);
        match reply {
            Ok(reply) => {
                self.dismiss(tap);
                self.trouble.set(None);
                if is_first_try && !reply.created {
                    // Another device was first.
                    self.accept(reply.summary);
                } else {
                    let is_today = tap.date == reply.summary.today;
                    let entries = self.complete(reply, EntryKind::CheckIn).await;
                    if is_today && tap.program == self.program.get() {
                        self.outcome.set(Some(Outcome::Done { made_up: Vec::new(), entries }));
                    }
                }
            }
            Err(failure) if failure.code() == Some(Code::DayChanged) => {
                self.hold(&Tap { late: true, ..tap.clone() });
                self.load().await;
            }
            Err(failure) => return Some(failure),
        }
        None
    }

    /// A refused tap of another program waits until that is shown, so that the user is told.
    fn roll_back(self, tap: &Tap, failure: Failure) {
        if tap.program == self.program.get() {
            self.outcome.set(Some(Outcome::Failed(failure)));
        } else if failure.code() != Some(Code::UnknownProgram) {
            return;
        }
        self.dismiss(tap);
    }

    fn hold(self, tap: &Tap) {
        pending::add(tap);
        self.read_taps();
    }

    fn open_taps(self) -> Vec<Tap> {
        let (Some(snapshot), mut taps) = (self.snapshot(), self.taps.get()) else { return Vec::new() };
        taps.retain(|tap| tap.program == snapshot.summary.program && !snapshot.history.is_done(tap.date));
        taps
    }
}
