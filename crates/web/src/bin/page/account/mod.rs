//! All that belongs to one signed-in user. Views read its signals and call its methods.
//!
//! Another user gets another `Account`, so nothing of the first stays on screen or is sent in their name.

mod access;
mod actions;
mod days;
mod load;
mod snapshot;
mod sync;
mod taps;

use std::ops::Deref;
use std::sync::Arc;

use daybit_api::definitions::Program;
use daybit_api::{Name, UserId};
use daybit_core::{Date, Entry, Instant};
use daybit_web::api::{Api, Failure, MemberApi};
use daybit_web::browser::device_time;
use daybit_web::points;
use daybit_web::store::Store;
use leptos::prelude::*;

pub use snapshot::Snapshot;

use crate::pending::{self, Tap};
use crate::session::{Session, Token};

const PROGRAM_KEY: &str = "program";
const PROGRAMS_KEY: &str = "programs";
const NO_TIMELINES_KEY: &str = "no-timelines";

/// How the last thing done on the main view went.
#[derive(Clone)]
pub enum Outcome {
    /// A check-in or else make-ups, and all that they added to the ledger.
    Done {
        made_up: Vec<Date>,
        entries: Vec<Entry>,
    },
    Failed(Failure),
}

/// What the user is being asked to confirm.
#[derive(Clone, PartialEq)]
pub enum Prompt {
    MakeUp(Vec<Date>),
    BuyFreeze,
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
    snapshot: RwSignal<Option<Arc<Snapshot>>>,
    taps: RwSignal<Vec<Tap>>,
    taps_on_their_way: StoredValue<Vec<Tap>>,
    /// `None` until they are known.
    pub programs: RwSignal<Option<Vec<Program>>>,
    pub program: RwSignal<Name>,
    pub has_timelines: RwSignal<bool>,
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
        self.snapshot == other.snapshot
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
            snapshot: RwSignal::new(None),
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
        self.keep(PROGRAM_KEY, Some(program.as_str()));
        self.show_snapshot(self.kept_snapshot(&program));
        self.program.set(program);
        self.outcome.set(None);
        self.advance_clock();
        self.refresh();
    }

    pub fn user(self) -> UserId {
        self.token.get_value().user
    }

    pub fn snapshot(self) -> Option<Arc<Snapshot>> {
        self.snapshot.get()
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

    fn kept_snapshot(self, program: &Name) -> Option<Snapshot> {
        let snapshot: Snapshot = self.store()?.get(&snapshot_key(program))?;
        (snapshot.summary.user == self.user()).then_some(snapshot)
    }

    fn set_snapshot(self, snapshot: Snapshot) {
        if let Some(store) = self.store() {
            store.set(&snapshot_key(&snapshot.summary.program), &snapshot);
        }
        self.now.set(snapshot.now());
        self.show_snapshot(Some(snapshot));
    }

    fn show_snapshot(self, snapshot: Option<Snapshot>) {
        points::set_label(snapshot.as_ref().and_then(|snapshot| snapshot.rules.points_label.clone()));
        self.snapshot.set(snapshot.map(Arc::new));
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
