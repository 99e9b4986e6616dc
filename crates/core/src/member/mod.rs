//! One user in one program.
//!
//! A caller loads a [`Member`], calls [`Member::settle`] and then one action, and saves it along with
//! [`Member::take_entries`]. Every change makes an entry, so without entries there is nothing to save.

mod actions;
mod days;
mod format_1;
mod import;
mod outlook;
mod owed;
mod points;
mod rewards;
mod travel;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

pub use actions::{Outcome, Repair, check_make_up};
pub use outlook::{NextReward, Rescue, perfect_run};
pub use points::{MAX_BALANCE, check_freeze_purchase};
pub use rewards::Figure;

use crate::ledger::MAX_SAFE_INTEGER;
use crate::rules::MAX_FREEZES;
use crate::{Date, DayClock, Entry, EntryId, EntryKind, History, Instant, Invalid, Month, Now};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct Member {
    months: History,
    /// Never before the last done day. After a change of clock it may be ahead of the clock, or behind it.
    today: Date,
    clock: DayClock,
    /// The balance.
    points: i64,
    /// How many are held.
    freezes: u32,
    last_entry: EntryId,
    /// When today last moved backwards under format 1's rules. Only the upgrade reads it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    went_back_at: Option<Instant>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    shift: Option<travel::Shift>,
    /// When the last two were made.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    last_check_ins: BTreeMap<Date, Instant>,
    /// The latest days that travel excused.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    travel_days: Vec<Date>,
    /// Days that were done once, and so pay nothing when they are done again.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    undone: BTreeSet<Date>,
    /// The thresholds that have been paid, so that none pays twice.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    paid: Vec<rewards::Paid>,
    /// The rises that repairs caused, whose thresholds the next check-in pays.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    unpaid_rises: Vec<owed::Rise>,
    /// By the month in which they were asked for.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    make_ups_used: BTreeMap<Month, u32>,
    #[serde(skip)]
    new_entries: Vec<Entry>,
}

impl Member {
    /// `ledger` is a random number, which makes this member's entry ids unique.
    pub fn new(ledger: u64, clock: DayClock, now: Now) -> Self {
        Self {
            months: History::default(),
            today: clock.today(now),
            clock,
            points: 0,
            freezes: 0,
            last_entry: EntryId { ledger, sequence: 0 },
            went_back_at: None,
            shift: None,
            last_check_ins: BTreeMap::new(),
            travel_days: Vec::new(),
            undone: BTreeSet::new(),
            paid: Vec::new(),
            unpaid_rises: Vec::new(),
            make_ups_used: BTreeMap::new(),
            new_entries: Vec::new(),
        }
    }

    pub fn history(&self) -> &History {
        &self.months
    }

    /// For storage, which keeps the history apart. [`Member::with_history`] puts it back.
    #[must_use]
    pub fn without_history(&self) -> Self {
        Self {
            months: History::default(),
            clock: self.clock.clone(),
            last_entry: self.last_entry.clone(),
            last_check_ins: self.last_check_ins.clone(),
            travel_days: self.travel_days.clone(),
            undone: self.undone.clone(),
            paid: self.paid.clone(),
            unpaid_rises: self.unpaid_rises.clone(),
            make_ups_used: self.make_ups_used.clone(),
            new_entries: self.new_entries.clone(),
            ..*self
        }
    }

    #[must_use]
    pub fn with_history(self, months: History) -> Self {
        Self { months, ..self }
    }

    pub fn today(&self) -> Date {
        self.today
    }

    pub fn clock(&self) -> &DayClock {
        &self.clock
    }

    pub fn points(&self) -> i64 {
        self.points
    }

    pub fn freezes(&self) -> u32 {
        self.freezes
    }

    pub fn last_entry(&self) -> &EntryId {
        &self.last_entry
    }

    /// Whether an entry with this id could be in this member's ledger.
    pub fn made_entry(&self, id: &EntryId) -> bool {
        id.ledger == self.last_entry.ledger && id.sequence <= self.last_entry.sequence
    }

    pub fn has_new_entries(&self) -> bool {
        !self.new_entries.is_empty()
    }

    /// The entries made since the member was loaded, oldest first.
    pub fn take_entries(&mut self) -> Vec<Entry> {
        std::mem::take(&mut self.new_entries)
    }

    /// Checks a member that comes from outside, as in a backup.
    pub fn validate(&self, now: Instant) -> Result<(), Invalid> {
        self.months.validate().map_err(|invalid| invalid.inside("months"))?;
        let follows_history = self.months.last_done().is_none_or(|last| last <= self.today);
        Invalid::unless(follows_history, "today", "must not be before the last done day")?;
        Invalid::unless(self.today <= now.latest_date(), "today", "has not begun anywhere yet")?;
        let all_begun = self.months.last_marked() <= Some(now.latest_date());
        Invalid::unless(all_begun, "months", "marks a day that has not begun anywhere yet")?;
        self.validate_travel()?;
        // Both leave room to go on, below the largest number that JavaScript holds exactly.
        Invalid::unless(
            self.last_entry.sequence < MAX_SAFE_INTEGER / 2,
            "last_entry",
            "is not an entry's id",
        )?;
        Invalid::unless_within(self.points, 0..=MAX_SAFE_INTEGER / 2, "points")?;
        Invalid::unless_within(self.freezes, 0..=MAX_FREEZES, "freezes")
    }

    /// Makes an entry and applies its points. The caller fills in any optional fields.
    fn record(&mut self, at: Instant, date: Date, kind: EntryKind, points: i64) -> &mut Entry {
        // Following the clock keeps ids from repeating after a restore of an older state.
        self.last_entry.sequence = (self.last_entry.sequence + 1).max(at.epoch_ms());
        self.points += points;
        self.new_entries.push_mut(Entry {
            id: self.last_entry.clone(),
            at,
            time_zone: self.clock.time_zone.clone(),
            date,
            kind,
            points,
            days: None,
            excuse: None,
            day_starts_at: None,
            reference: None,
            note: None,
        })
    }
}
