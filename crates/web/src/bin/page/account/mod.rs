//! The signed-in user's state. Views read its signals and call its methods.

mod access;
mod actions;
mod load;
mod snapshot;
mod sync;
mod taps;

use std::sync::Arc;

use daybit_api::definitions::Program;
use daybit_api::{Name, UserId};
use daybit_core::{Date, Entry, Instant};
use daybit_web::api::{Api, Failure, MemberApi};
use daybit_web::browser::device_time;
use daybit_web::store::Store;
use leptos::prelude::*;

pub use snapshot::Snapshot;
pub use taps::{TAPS_KEY, Tap};

use crate::prompts::Prompt;
use crate::session::Session;

const PROGRAM_KEY: &str = "program";
const PROGRAMS_KEY: &str = "programs";

/// How the last check-in or make-up went.
#[derive(Clone)]
pub enum Outcome {
    Done { date: Date, rewards: Vec<Entry> },
    Failed(Failure),
}

/// It lives as long as the page, since ending a session loads the page again.
#[derive(Clone, Copy)]
pub struct Account {
    session: RwSignal<Session>,
    snapshot: RwSignal<Option<Arc<Snapshot>>>,
    taps: RwSignal<Vec<Tap>>,
    /// Whether the card has asked its host for a token since the last one that worked.
    asked_for_token: RwSignal<bool>,
    /// While the recovery key is replaced, the old token is refused for no fault.
    replacing_key: RwSignal<bool>,
    pub programs: RwSignal<Vec<Program>>,
    pub program: RwSignal<Name>,
    /// The server's time, to the minute.
    pub now: RwSignal<Instant>,
    /// Why the snapshot may be out of date.
    pub trouble: RwSignal<Option<Failure>>,
    pub outcome: RwSignal<Option<Outcome>>,
    pub prompt: RwSignal<Option<Prompt>>,
    /// Never stored.
    pub recovery_key: RwSignal<Option<String>>,
}

impl Account {
    /// Shows what the device has kept, and brings it up to date from then on.
    pub fn open(session: Session, program: Option<Name>) -> Self {
        let store = session.store.clone();
        let account = Self {
            session: RwSignal::new(session),
            snapshot: RwSignal::new(None),
            taps: RwSignal::new(store.get(TAPS_KEY).unwrap_or_default()),
            asked_for_token: RwSignal::new(false),
            replacing_key: RwSignal::new(false),
            programs: RwSignal::new(store.get(PROGRAMS_KEY).unwrap_or_default()),
            program: RwSignal::new(Name::daily()),
            now: RwSignal::new(device_time()),
            trouble: RwSignal::new(None),
            outcome: RwSignal::new(None),
            prompt: RwSignal::new(None),
            recovery_key: RwSignal::new(None),
        };
        account.show(program.or_else(|| store.text(PROGRAM_KEY)?.parse().ok()).unwrap_or_else(Name::daily));
        account.stay_current();
        account
    }

    pub fn show(self, program: Name) {
        self.keep(|store| store.set_text(PROGRAM_KEY, program.as_str()));
        self.snapshot.set(self.kept_snapshot(&program));
        self.program.set(program);
        self.outcome.set(None);
        self.advance_clock();
        self.refresh();
    }

    pub fn session(self) -> Session {
        self.session.get()
    }

    pub fn snapshot(self) -> Option<Arc<Snapshot>> {
        self.snapshot.get()
    }

    pub fn api(self) -> Api {
        let token = self.session().token.unwrap_or_default();
        Api::with_token(token.clone(), move || self.on_refused(&token))
    }

    pub fn member(self) -> MemberApi {
        self.api().member(&self.program.get(), UserId::ME)
    }

    fn kept_snapshot(self, program: &Name) -> Option<Arc<Snapshot>> {
        self.session().store.get(&snapshot_key(program)).map(Arc::new)
    }

    fn set_snapshot(self, snapshot: Snapshot) {
        self.keep(|store| store.set(&snapshot_key(&snapshot.summary.program), &snapshot));
        self.now.set(snapshot.now());
        self.snapshot.set(Some(Arc::new(snapshot)));
    }

    /// A reply that arrives after a sign-out must not be stored.
    fn keep(self, write: impl FnOnce(&Store)) {
        let session = self.session();
        if session.token.is_some() && session.owns_store() {
            write(&session.store);
        }
    }
}

fn snapshot_key(program: &Name) -> String {
    format!("snapshot {program}")
}
