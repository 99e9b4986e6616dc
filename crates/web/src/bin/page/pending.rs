//! The taps that the server has yet to confirm. Each names its user, and is kept while others sign in.

use std::cell::RefCell;

use daybit_api::{Name, UserId};
use daybit_core::Date;
use daybit_web::browser::take_root_attribute;
use daybit_web::store::{Lifetime, Store};
use serde::{Deserialize, Serialize};

const KEY: &str = "taps";
/// Beyond this the oldest taps are dropped, since some users never sign in again.
const MOST_KEPT: usize = 200;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Tap {
    pub user: UserId,
    pub program: Name,
    pub date: Date,
    /// The device's zone, sent for a user who has none yet.
    pub time_zone: Option<String>,
    /// Its day ended before it reached the server.
    pub late: bool,
    /// Without one, the tap is a check-in.
    #[serde(default)]
    pub activity: Option<Activity>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Activity {
    pub id: String,
    pub amount: u32,
}

thread_local! {
    /// For where storage is blocked, as it often is in a frame.
    static UNSTORED: RefCell<Vec<Tap>> = const { RefCell::new(Vec::new()) };
}

/// Takes over a tap made before the client arrived, and those that release 0.1 kept with its sign-ins.
pub fn gather() {
    let early = take_root_attribute("data-tap").and_then(|json| daybit_web::json::parse(&json));
    let mut found: Vec<Tap> = early.into_iter().collect();
    for store in [Lifetime::Device, Lifetime::Tab].map(|lifetime| Store::new(lifetime, "session")) {
        found.extend(store.get::<Vec<Tap>>(KEY).unwrap_or_default());
        store.remove(KEY);
    }
    found.iter().for_each(add);
}

pub fn of(user: &UserId) -> Vec<Tap> {
    let mut taps = all();
    taps.retain(|tap| tap.user == *user);
    taps
}

/// It takes the place of an earlier tap that does the same.
pub fn add(tap: &Tap) {
    rewrite(&|other| other.does_the_same_as(tap), Some(tap));
}

pub fn remove(tap: &Tap) {
    rewrite(&|other| other.does_the_same_as(tap), None);
}

pub fn forget(user: &UserId) {
    rewrite(&|tap| tap.user == *user, None);
}

impl Tap {
    fn does_the_same_as(&self, other: &Self) -> bool {
        (&self.user, &self.program, self.date, &self.activity)
            == (&other.user, &other.program, other.date, &other.activity)
    }
}

/// It reads the list afresh, since other tabs write it too.
fn rewrite(goes: &dyn Fn(&Tap) -> bool, added: Option<&Tap>) {
    let mut taps = all();
    taps.retain(|tap| !goes(tap));
    taps.extend(added.cloned());
    taps.drain(..taps.len().saturating_sub(MOST_KEPT));
    store().set(KEY, &taps);
    UNSTORED.set(taps);
}

fn all() -> Vec<Tap> {
    store().get(KEY).unwrap_or_else(|| UNSTORED.with_borrow(Vec::clone))
}

fn store() -> Store {
    Store::new(Lifetime::Device, "pending")
}
