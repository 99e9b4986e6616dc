//! All that belongs to one signed-in user. Views read its signals and call its methods.
//!
//! Another user gets another `Account`, so nothing of the first stays on screen or is sent in their name.

mod access;
mod actions;
mod days;
mod edits;
mod load;
mod reminders;
mod snapshot;
mod sync;
mod taps;

use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI64};

use daybit_api::definitions::Program;
use daybit_api::pauses::PauseView;
use daybit_api::{Name, UserId};
use daybit_core::{Date, DateRange, Entry, Instant};
use daybit_web::api::{Api, Failure, MemberApi};
use daybit_web::browser::device_time;
use daybit_web::calendar::Record;
use daybit_web::prize;
use daybit_web::store::Store;
use daybit_web::ui::Button;
use leptos::prelude::*;

pub use snapshot::Snapshot;

use crate::pending::{self, Tap};
use crate::push;
use crate::session::{Session, Token};

const PROGRAM_KEY: &str = "program";
const PROGRAMS_KEY: &str = "programs";
const NO_TIMELINES_KEY: &str = "no-timelines";

/// How the last check-in or make-up went.
#[derive(Clone)]
pub enum Outcome {
    /// `made_up` is empty for a check-in. `entries` is all that was added to the ledger.
    Done {
        made_up: Vec<Date>,
        entries: Vec<Entry>,
    },
    Failed(Failure),
}

/// What the user is being asked, in a dialog.
#[derive(Clone, PartialEq)]
pub enum Prompt {
    MakeUp(Vec<Date>),
    BuyFreeze,
    /// How much to add to the goal.
    Amount,
    /// A day's amount and note.
    Day(Date),
    Undo(Date),
    Pause,
    EndPause(String),
    NewRecoveryKey,
    SignOut,
    SignOutEverywhere,
    DeleteAccount,
}

/// Nearly every closure of the page holds one, so it is a single pointer.
#[derive(Clone, Copy)]
pub struct Account(&'static Belongings);

pub struct Belongings {
    pub session: Session,
    /// It is replaced only by another of the same user's.
    token: StoredValue<Token>,
    /// One for each program that has been shown.
    snapshots: RwSignal<Vec<Arc<Snapshot>>>,
    /// Whether the overview is on screen, so that every program is kept up to date.
    follows_all: AtomicBool,
    has_loaded: AtomicBool,
    /// When the last activity was added, in ms on the device's clock.
    last_added_at: AtomicI64,
    taps: RwSignal<Vec<Tap>>,
    taps_on_their_way: StoredValue<Vec<Tap>>,
    /// `None` until they are known.
    pub programs: RwSignal<Option<Vec<Program>>>,
    pub program: RwSignal<Name>,
    /// The user's pauses and the days with a note, in that program.
    pub pauses: RwSignal<Vec<PauseView>>,
    noted: RwSignal<Vec<Date>>,
    pub has_timelines: RwSignal<bool>,
    /// Whether this browser gets the user's pushes.
    pub gets_pushes: RwSignal<bool>,
    /// The server's time, to the minute.
    pub now: RwSignal<Instant>,
    /// Why the snapshot may be out of date.
    pub trouble: RwSignal<Option<Failure>>,
    pub outcome: RwSignal<Option<Outcome>>,
    pub prompt: RwSignal<Option<Prompt>>,
}

impl Deref for Account {
    type Target = Belongings;

    fn deref(&self) -> &Belongings {
        self.0
    }
}

impl PartialEq for Account {
    fn eq(&self, other: &Self) -> bool {
        self.snapshots == other.snapshots
    }
}

impl Account {
    /// Follows the session, and keeps the account up to date.
    pub fn of_whoever_is_signed_in(session: Session, program: Option<Name>) -> Memo<Option<Self>> {
        // An account outlives its views, since replies to its calls may still arrive.
        let page = Owner::current().unwrap_or_default();
        let current = Memo::new(move |before: Option<&Option<Self>>| {
            let token = session.token()?;
            untrack(|| match before.copied().flatten().filter(|account| account.user() == token.user) {
                Some(account) => {
                    account.token.set_value(token);
                    account.refresh();
                    Some(account)
                }
                None => Some(page.with(|| Self::open(session, token, program.clone()))),
            })
        });
        sync::stay_current(current);
        current
    }

    /// Shows what the device has kept, until the server has answered.
    fn open(session: Session, token: Token, program: Option<Name>) -> Self {
        let store = session.store(&token.user);
        let kept = |key| store.as_ref()?.text(key);
        let belongings = Belongings {
            session,
            snapshots: RwSignal::new(Vec::new()),
            follows_all: AtomicBool::new(false),
            has_loaded: AtomicBool::new(false),
            last_added_at: AtomicI64::new(0),
            pauses: RwSignal::new(Vec::new()),
            noted: RwSignal::new(Vec::new()),
            gets_pushes: RwSignal::new(push::is_for(&token.user)),
            taps: RwSignal::new(pending::of(&token.user)),
            taps_on_their_way: StoredValue::new(Vec::new()),
            token: StoredValue::new(token),
            programs: RwSignal::new(store.as_ref().and_then(|store| store.get(PROGRAMS_KEY))),
            program: RwSignal::new(Name::daily()),
            has_timelines: RwSignal::new(kept(NO_TIMELINES_KEY).is_none()),
            now: RwSignal::new(device_time()),
            trouble: RwSignal::new(None),
            outcome: RwSignal::new(None),
            prompt: RwSignal::new(None),
        };
        let account = Self(Box::leak(Box::new(belongings)));
        account.show(program.or_else(|| kept(PROGRAM_KEY)?.parse().ok()).unwrap_or_else(Name::daily));
        account.look_for_timelines();
        account
    }

    pub fn show(self, program: Name) {
        self.turn_to(program);
        self.outcome.set(None);
        self.advance_clock();
        self.refresh();
    }

    /// Makes it the program that actions apply to, and asks the server nothing.
    pub fn turn_to(self, program: Name) {
        self.keep(PROGRAM_KEY, Some(program.as_str()));
        self.recall(&program);
        if program != self.program.get() {
            self.program.set(program);
            self.outcome.set(None);
            self.pauses.set(Vec::new());
            self.noted.set(Vec::new());
        }
        self.use_labels();
    }

    /// Draws a button that opens the dialog for `prompt`.
    pub fn asks(self, button: Button, prompt: Prompt) -> AnyView {
        button.on_press(move || self.prompt.set(Some(prompt.clone())))
    }

    pub fn user(self) -> UserId {
        self.token.get_value().user
    }

    pub fn snapshot(self) -> Option<Arc<Snapshot>> {
        self.snapshot_of(&self.program.get())
    }

    pub fn snapshot_of(self, program: &Name) -> Option<Arc<Snapshot>> {
        self.snapshots.read().iter().find(|snapshot| snapshot.summary.program == *program).cloned()
    }

    /// The last outcome, if it is this program's. A failure is left out once today turns out to be done after all.
    pub fn outcome_of(self, Snapshot { summary, .. }: &Snapshot) -> Option<Outcome> {
        let is_untrue = |outcome: &Outcome| matches!(outcome, Outcome::Failed(_)) && summary.checked_in_today;
        self.outcome.get().filter(|outcome| summary.program == self.program.get() && !is_untrue(outcome))
    }

    pub fn record(self, snapshot: &Snapshot) -> Record {
        let mut record = snapshot.record(self.pending_days(snapshot));
        if snapshot.summary.program == self.program.get() {
            record.noted = self.noted.get();
            let days = |pause: &PauseView| DateRange::new(pause.from, pause.to);
            record.pauses.extend(self.pauses.read().iter().map(days).filter(|days| days.to > record.today));
        }
        record
    }

    pub fn api(self) -> Api {
        let token = self.token.get_value().text;
        Api::renewing(token.clone(), move |refusal| Box::pin(self.renew(token.clone(), refusal)))
    }

    pub fn member(self) -> MemberApi {
        self.api().member(&self.program.get(), UserId::ME)
    }

    fn is_signed_in(self) -> bool {
        self.session.token().is_some_and(|token| token.user == self.user())
    }

    /// Shows what the device has kept of a program, if that is more than this tab knows.
    fn recall(self, program: &Name) {
        let kept = self.store().and_then(|store| store.get::<Snapshot>(&snapshot_key(program)));
        if let Some(kept) = kept.filter(|kept| kept.summary.user == self.user())
            && self.snapshot_of(program).is_none_or(|shown| kept.summary.revision > shown.summary.revision)
        {
            self.show_snapshot(kept);
        }
    }

    fn set_snapshot(self, snapshot: Snapshot) {
        if let Some(store) = self.store() {
            store.set(&snapshot_key(&snapshot.summary.program), &snapshot);
        }
        self.now.set(snapshot.now());
        self.show_snapshot(snapshot);
    }

    fn show_snapshot(self, snapshot: Snapshot) {
        self.drop_snapshot(&snapshot.summary.program);
        self.snapshots.write().push(Arc::new(snapshot));
        self.use_labels();
    }

    fn drop_snapshot(self, program: &Name) {
        self.snapshots.write().retain(|snapshot| snapshot.summary.program != *program);
    }

    fn use_labels(self) {
        if let Some(snapshot) = self.snapshot() {
            prize::use_labels_of(&snapshot.rules);
        }
    }

    /// `None` in the card, and after a sign-out, so that a late reply is not stored.
    fn store(self) -> Option<Store> {
        self.session.store(&self.user())
    }

    fn kept(self, key: &str) -> Option<String> {
        self.store()?.text(key)
    }

    fn keep(self, key: &str, text: Option<&str>) {
        match (self.store(), text) {
            (Some(store), Some(text)) => store.set_text(key, text),
            (Some(store), None) => store.remove(key),
            (None, _) => {}
        }
    }
}

fn snapshot_key(program: &Name) -> String {
    format!("snapshot {program}")
}
