//! Check-ins. A tap is stored before it is sent, and names its date, so it survives being offline.

use daybit_api::check_ins::CheckInReply;
use daybit_api::{Code, Name, UserId};
use daybit_core::{Date, DayStatus};
use daybit_web::api::Failure;
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde::{Deserialize, Serialize};

use super::{Account, Outcome, Snapshot};
use crate::host;

pub const TAPS_KEY: &str = "taps";

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Tap {
    user: UserId,
    program: Name,
    pub date: Date,
    /// For a user who has none yet.
    time_zone: Option<String>,
    /// Its day ended before it reached the server.
    late: bool,
}

impl Account {
    pub fn check_in(self) {
        let Some(snapshot) = self.snapshot() else { return };
        let summary = &snapshot.summary;
        let tap = Tap {
            user: summary.user.clone(),
            program: summary.program.clone(),
            date: summary.today,
            time_zone: snapshot.assumed_zone.clone(),
            late: false,
        };
        self.outcome.set(None);
        self.replace_tap(&tap, Some(tap.clone()));
        spawn_local(async move {
            match self.send(&tap).await {
                None => {}
                // It waits for the network, or for the host's next token.
                Some(failure) if failure == Failure::Unreachable || failure.is_unauthorized() => {
                    self.trouble.set(Some(failure));
                }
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
        self.replace_tap(tap, None);
    }

    pub(super) async fn send_waiting_taps(self) {
        let Some(snapshot) = self.snapshot() else { return };
        for tap in self.taps.get() {
            if tap.user != snapshot.summary.user {
                self.dismiss(&tap);
            } else if !tap.late {
                match self.send(&tap).await {
                    None => {}
                    Some(failure) if failure.is_temporary() || failure.is_unauthorized() => {
                        return self.trouble.set(Some(failure));
                    }
                    Some(failure) => self.roll_back(&tap, failure),
                }
            }
        }
    }

    /// Shows what a check-in or make-up paid.
    pub(super) fn complete(self, reply: CheckInReply) {
        if reply.created {
            host::announce(&reply);
        }
        let CheckInReply { date, created, rewards, summary, .. } = reply;
        let is_shown =
            |shown: &Snapshot| shown.summary.program == summary.program && shown.summary.user == summary.user;
        let Some(shown) = self.snapshot().filter(|shown| is_shown(shown)) else { return };
        if created {
            self.outcome.set(Some(Outcome::Done { date, rewards }));
        }
        // A summary holds only the current month.
        if date.month() != summary.month.month {
            let mut snapshot = Snapshot::clone(&shown);
            snapshot.history.set(date, if created { DayStatus::MadeUp } else { DayStatus::CheckedIn });
            self.set_snapshot(snapshot);
        }
        self.accept(summary);
    }

    /// Settles the tap, or else says why it could not.
    async fn send(self, tap: &Tap) -> Option<Failure> {
        match self.api().member(&tap.program, UserId::ME).check_in(tap.date, tap.time_zone.clone()).await {
            Ok(reply) => {
                self.complete(reply);
                self.dismiss(tap);
                self.trouble.set(None);
            }
            Err(failure) if failure.code() == Some(Code::DayChanged) => {
                self.replace_tap(tap, Some(Tap { late: true, ..tap.clone() }));
                self.load().await;
            }
            Err(failure) => return Some(failure),
        }
        None
    }

    fn roll_back(self, tap: &Tap, failure: Failure) {
        self.dismiss(tap);
        if tap.program == self.program.get() {
            self.outcome.set(Some(Outcome::Failed(failure)));
        }
    }

    fn open_taps(self) -> Vec<Tap> {
        let (Some(snapshot), mut taps) = (self.snapshot(), self.taps.get()) else { return Vec::new() };
        let summary = &snapshot.summary;
        taps.retain(|tap| {
            tap.user == summary.user && tap.program == summary.program && !snapshot.history.is_done(tap.date)
        });
        taps
    }

    fn replace_tap(self, old: &Tap, new: Option<Tap>) {
        let mut taps = self.taps.get();
        taps.retain(|tap| (&tap.program, tap.date) != (&old.program, old.date));
        taps.extend(new);
        self.keep(|store| store.set(TAPS_KEY, &taps));
        self.taps.set(taps);
    }
}
