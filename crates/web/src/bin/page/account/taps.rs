//! Check-ins and activities. A tap is stored before it is sent, and names its date, so it is always safe to send again.

use std::sync::atomic::Ordering::Relaxed;

use daybit_api::check_ins::CheckInReply;
use daybit_api::days::AddActivity;
use daybit_api::{Code, UserId};
use daybit_core::{Date, EntryKind};
use daybit_web::api::Failure;
use daybit_web::browser::{device_time, random_id};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::{Account, Outcome, Snapshot};
use crate::pending::{self, Activity, Tap};

/// Shorter than the guard in `ui/presses.rs`, since tapping the same button quickly is how a goal is counted up.
const DOUBLE_TAP_MS: i64 = 350;

impl Account {
    pub fn check_in(self) {
        self.tap(None);
    }

    /// An activity cannot be taken back, so the second tap of a double tap adds none.
    pub fn add_activity(self, amount: u32) {
        let now = device_time().epoch_ms();
        if !(0..DOUBLE_TAP_MS).contains(&(now - self.last_added_at.load(Relaxed))) {
            self.last_added_at.store(now, Relaxed);
            self.tap(Some(Activity { id: random_id(), amount }));
        }
    }

    fn tap(self, activity: Option<Activity>) {
        let Some(snapshot) = self.snapshot() else { return };
        let tap = Tap {
            user: self.user(),
            program: snapshot.summary.program.clone(),
            date: snapshot.summary.today,
            time_zone: snapshot.assumed_zone.clone(),
            late: false,
            activity,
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

    /// The days whose check-ins are not yet confirmed. Activities that reach the goal count as one.
    pub(super) fn pending_days(self, snapshot: &Snapshot) -> Vec<Date> {
        let summary = &snapshot.summary;
        let reaches_goal = summary.progress.is_some_and(|it| self.amount_today(snapshot) >= it.goal);
        let does_day = |tap: &Tap| tap.activity.is_none() || (reaches_goal && tap.date == summary.today);
        self.open_taps(snapshot)
            .into_iter()
            .filter(|tap| !tap.late && does_day(tap))
            .map(|tap| tap.date)
            .collect()
    }

    pub fn is_pending(self, snapshot: &Snapshot) -> bool {
        self.pending_days(snapshot).contains(&snapshot.summary.today)
    }

    pub fn has_waiting_taps(self, snapshot: &Snapshot) -> bool {
        self.open_taps(snapshot).iter().any(|tap| !tap.late && tap.date == snapshot.summary.today)
    }

    /// Today's progress towards the goal, with the activities that are not yet confirmed.
    pub fn amount_today(self, snapshot: &Snapshot) -> u32 {
        let waiting = self.open_taps(snapshot).into_iter().filter(|tap| tap.date == snapshot.summary.today);
        let confirmed = snapshot.summary.progress.map_or(0, |progress| progress.amount);
        waiting
            .filter_map(|tap| tap.activity)
            .fold(confirmed, |sum, activity| sum.saturating_add(activity.amount))
    }

    /// The latest tap whose day had ended by the time that it reached the server.
    pub fn late_tap(self, snapshot: &Snapshot) -> Option<Tap> {
        self.open_taps(snapshot).into_iter().rfind(|tap| tap.late && tap.date < snapshot.summary.today)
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
        let (date, time_zone) = (tap.date, tap.time_zone.clone());
        let call = match &tap.activity {
            None => member.check_in(date, time_zone),
            Some(Activity { id, amount }) => {
                let activity =
                    AddActivity { amount: Some(*amount), date: Some(date), time_zone, at: None, pay: None };
                member.add_activity(id, &activity)
            }
        };
        let reply = call.await;
        self.taps_on_their_way.write_value().retain(|other| other != tap);
        match reply {
            Ok(reply) => {
                self.dismiss(tap);
                self.trouble.set(None);
                if !has_done_day(tap, &reply, is_first_try) {
                    self.take_in_summary(reply.summary);
                } else {
                    let is_today = tap.date == reply.summary.today;
                    let entries = self.complete(reply, EntryKind::CheckIn).await;
                    if is_today && tap.program == self.program.get() {
                        self.outcome.set(Some(Outcome::Done { made_up: Vec::new(), entries }));
                    }
                }
            }
            Err(failure) if failure.code() == Some(Code::DayChanged) => {
                // The user is told once for the day, however many activities it had.
                self.dismiss(tap);
                self.hold(&Tap { late: true, activity: None, ..tap.clone() });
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

    fn open_taps(self, snapshot: &Snapshot) -> Vec<Tap> {
        let mut taps = self.taps.get();
        taps.retain(|tap| tap.program == snapshot.summary.program && !snapshot.history.is_done(tap.date));
        taps
    }
}

/// Whether it was this tap that completed the day. It was not if another device came first, or if an activity fell
/// short of the goal.
fn has_done_day(tap: &Tap, reply: &CheckInReply, is_first_try: bool) -> bool {
    if reply.created {
        return tap.activity.is_none() || reply.entries.iter().any(|entry| entry.kind == EntryKind::CheckIn);
    }
    // Nothing was created. On a later try, that may be because an earlier one worked and its reply was lost.
    !is_first_try
        && (tap.activity.is_none() || (tap.date == reply.summary.today && reply.summary.checked_in_today))
}
