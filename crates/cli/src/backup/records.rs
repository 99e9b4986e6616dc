//! Follows each user's record through the pages of a backup, since a long one spans several.
//!
//! A user who was deleted while the backup ran can leave half a record, or two if they came back. The half and the
//! earlier of the two are left out of the restore.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use anyhow::{Context, Result, ensure};
use daybit_core::EntryId;
use serde_json::{Value, json};

use super::plan::{items, push, text};
use crate::terminal::quote;

/// A page's number, and an index among its users.
type Place = (u64, usize);

/// Where a record lies. On each page after its first, it goes on as the first user.
#[derive(Clone, Copy)]
struct Extent {
    first: Place,
    last_page: u64,
}

impl Extent {
    fn places(self) -> impl Iterator<Item = Place> {
        let Self { first, last_page } = self;
        [first].into_iter().chain((first.0 + 1..=last_page).map(|page| (page, 0)))
    }
}

/// The record that is being read.
struct Open {
    user: String,
    extent: Extent,
    /// By program: the last entry's id, and how much of the balance the entries so far do not explain.
    ledgers: BTreeMap<String, (Option<EntryId>, i128)>,
}

#[derive(Default)]
pub struct Records {
    open: Option<Open>,
    /// The records that were read to their end, by user.
    whole: HashMap<String, Extent>,
    left_out: BTreeSet<Place>,
    /// For a backup of format 1: what to add to a record's first part, and to which of its lists. See [`outline`].
    moved_up: BTreeMap<Place, Vec<(&'static str, Value)>>,
    notes: Vec<String>,
}

impl Records {
    pub fn survey(&mut self, number: u64, page: &Value) -> Result<()> {
        let users = items(&page["users"]);
        if users.first().is_none_or(begins) {
            let falls_short = |open: &Open| open.ledgers.values().any(|&(_, unexplained)| unexplained != 0);
            let was_cut = |open: &mut Open| page["withdrawn"]["user"] == *open.user || falls_short(open);
            if let Some(Open { user, extent, .. }) = self.open.take_if(was_cut) {
                self.leave_out(&user, extent, "which has only a part of them. That is left out.");
            }
            self.close();
        }
        for (index, record) in users.iter().enumerate() {
            let user = text(&record["user"]);
            if begins(record) {
                self.close();
                let extent = Extent { first: (number, index), last_page: number };
                self.open = Some(Open { user: user.to_owned(), extent, ledgers: BTreeMap::new() });
            }
            let open = self.open.as_mut().filter(|open| open.user == user);
            let open =
                open.with_context(|| format!("the beginning of the user {} is missing", quote(user)))?;
            open.extent.last_page = number;
            open.read_ledgers(record)?;
            if !begins(record) && page["format"] == 1 {
                self.moved_up.entry(open.extent.first).or_default().extend(outline(record));
            }
        }
        Ok(())
    }

    /// Gives a sentence for each record that is left out.
    pub fn finish(&mut self) -> Vec<String> {
        self.close();
        self.whole = HashMap::new();
        std::mem::take(&mut self.notes)
    }

    pub fn mend(&self, number: u64, page: &mut Value) {
        // `withdrawn` tells the deployment to drop a half-restored user. That half is never sent, so neither is this.
        page["withdrawn"] = Value::Null;
        let Value::Array(users) = page["users"].take() else { return };
        let kept =
            users.into_iter().enumerate().filter(|&(index, _)| !self.left_out.contains(&(number, index)));
        let with_outline = |(index, mut record): (usize, Value)| {
            for (list, item) in self.moved_up.get(&(number, index)).into_iter().flatten() {
                push(&mut record[list], item.clone());
            }
            record
        };
        page["users"] = kept.map(with_outline).collect();
    }

    fn close(&mut self) {
        if let Some(Open { user, extent, .. }) = self.open.take()
            && let Some(earlier) = self.whole.insert(user.clone(), extent)
        {
            self.leave_out(&user, earlier, "and came back. Their earlier record is left out.");
        }
    }

    fn leave_out(&mut self, user: &str, extent: Extent, ending: &str) {
        self.left_out.extend(extent.places());
        self.notes.push(format!("Mended: the user {} was deleted during the backup, {ending}", quote(user)));
    }
}

impl Open {
    fn read_ledgers(&mut self, record: &Value) -> Result<()> {
        let points = |object: &Value| i128::from(object["points"].as_i64().unwrap_or(0));
        let id = |value: &Value| text(value).parse::<EntryId>().ok();
        for member in items(&record["programs"]) {
            let state = &member["state"];
            let program = text(&member["program"]).to_owned();
            let (last, unexplained) =
                self.ledgers.entry(program).or_insert_with(|| (id(&state["last_entry"]), points(state)));
            for entry in items(&member["ledger"]) {
                let belongs = id(&entry["id"])
                    .zip(last.as_ref())
                    .is_some_and(|(id, last)| id.ledger == last.ledger && id.sequence <= last.sequence);
                ensure!(belongs, "the user {} has an entry that is not from their ledger", quote(&self.user));
                *unexplained -= points(entry);
            }
        }
        Ok(())
    }
}

fn begins(record: &Value) -> bool {
    record["account"].is_object()
}

/// A record's programs and timelines, without their ledgers and days.
///
/// The deployment needs them all in a user's first part, to tell which badges are newer and what would be lost.
/// Format 1 could first name one on a later page, so it is copied forward. Its second mention is ignored.
fn outline(record: &Value) -> impl Iterator<Item = (&'static str, Value)> {
    let members = items(&record["programs"]).iter().filter(|member| member["state"].is_object());
    let members = members.map(|it| {
        (
            "programs",
            json!({ "program": it["program"], "state": it["state"], "badge": it["badge"], "ledger": [] }),
        )
    });
    let timelines = items(&record["timelines"]).iter();
    members.chain(timelines.map(|it| ("timelines", json!({ "timeline": it["timeline"], "days": [] }))))
}
