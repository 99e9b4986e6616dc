//! Programs and timelines that were created while a backup ran, and so are not on its first page.

use std::collections::{BTreeMap, BTreeSet};

use daybit_core::time::DAY_MS;
use daybit_core::timeline::{MAX_KEEP_DAYS, TimelineDay};
use serde::Deserialize;
use serde_json::{Value, json};

use super::plan::{items, push, text};
use crate::terminal::quote;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Kind {
    /// The field that names one.
    one: &'static str,
    /// The field that lists them.
    list: &'static str,
}

const PROGRAM: Kind = Kind { one: "program", list: "programs" };
const TIMELINE: Kind = Kind { one: "timeline", list: "timelines" };

type Key = (Kind, String);

#[derive(Default)]
pub struct Definitions {
    /// The rules of each program and timeline, as the file first gives them.
    rules: BTreeMap<Key, Value>,
    /// A backup of format 1 can use a name that it never defines. These rules are guessed from its first user's data.
    guessed: BTreeMap<Key, Value>,
}

impl Definitions {
    pub fn survey(&mut self, page: &Value) {
        for (key, definition) in defined_on(page) {
            self.guessed.remove(&key);
            self.rules.entry(key).or_insert_with(|| definition["rules"].clone());
        }
        for record in items(&page["users"]) {
            for (key, part) in named_in(record).filter(|(key, _)| !self.rules.contains_key(key)) {
                let guess = if key.0 == PROGRAM { guess_program(part) } else { guess_timeline(part) };
                self.guessed.entry(key).or_insert(guess);
            }
        }
    }

    pub fn notes(&self) -> Vec<String> {
        let note = |(kind, name): &Key| {
            format!(
                "Mended: the {} {} was created during the backup, which lacks its rules. Its users' data is \
                 restored. Unless the deployment has it, it gets plain rules, so set them again.",
                kind.one,
                quote(name)
            )
        };
        self.guessed.keys().map(note).collect()
    }

    /// Gives a page the definitions that its users need. The first page gets all, so that the deployment
    /// can check that they are not too many.
    pub fn mend(&self, number: u64, page: &mut Value) {
        let present: BTreeSet<_> = defined_on(page).map(|(key, _)| key).collect();
        let used: BTreeSet<_> = items(&page["users"]).iter().flat_map(named_in).map(|(key, _)| key).collect();
        for (key @ (kind, name), rules) in self.rules.iter().chain(&self.guessed) {
            if (number == 0 || used.contains(key)) && !present.contains(key) {
                push(&mut page["needs"][kind.list], json!({ kind.one: name, "rules": rules }));
            }
        }
    }
}

/// The items of an object's `programs` and `timelines`.
fn named_in(object: &Value) -> impl Iterator<Item = (Key, &Value)> {
    [PROGRAM, TIMELINE].into_iter().flat_map(move |kind| {
        items(&object[kind.list]).iter().map(move |item| ((kind, text(&item[kind.one]).to_owned()), item))
    })
}

fn defined_on(page: &Value) -> impl Iterator<Item = (Key, &Value)> {
    named_in(page).chain(named_in(&page["needs"]))
}

/// In the member's zone, so that the restore does not move their day.
fn guess_program(member: &Value) -> Value {
    json!({ "time_zone": member["state"]["clock"]["time_zone"].as_str().unwrap_or("UTC") })
}

/// With the slots of a stored day, and keeping days as long as that one was kept.
fn guess_timeline(record: &Value) -> Value {
    let Ok(day) = TimelineDay::deserialize(&record["days"][0]) else { return json!({}) };
    let keep_days = ((day.expires_at - day.span.start + DAY_MS / 2) / DAY_MS).clamp(1, MAX_KEEP_DAYS.into());
    json!({ "slot_minutes": day.slot_minutes, "keep_days": keep_days })
}
