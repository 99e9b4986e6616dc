//! One user in one program.
//!
//! A caller loads a [`Member`], calls [`Member::settle`] and then one action, and saves it along with
//! [`Member::take_entries`]. Without new entries or a changed history there is nothing to save.

mod actions;
mod activities;
mod cycle;
mod days;
mod forecast;
mod format_1;
mod freezes;
mod import;
mod late;
mod outlook;
mod owed;
mod pauses;
mod points;
mod reminders;
mod rewards;
mod travel;
mod walk;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

pub use actions::{Outcome, Repair, Terms, check_make_up};
pub use activities::Activity;
pub use days::WeekProgress;
pub use forecast::Forecast;
pub use freezes::check_freeze_purchase;
pub use outlook::{NextReward, Rescue, perfect_run};
pub use pauses::Pause;
pub use points::MAX_BALANCE;
pub use reminders::{RemindAt, Reminder, ReminderSettings};

use crate::ledger::MAX_SAFE_INTEGER;
use crate::rules::{MAX_FREEZES, is_default};
use crate::{Date, DayClock, Entry, EntryId, EntryKind, History, Instant, Invalid, Items, Month, Now, Prize};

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
    #[serde(default, skip_serializing_if = "Items::is_empty")]
    items: Items,
    /// How many are held.
    freezes: u32,
    last_entry: EntryId,
    /// When today last moved backwards under format 1's rules. Only the upgrade reads it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    went_back_at: Option<Instant>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    shift: Option<travel::Shift>,
    /// When the last two check-ins were made.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    last_check_ins: BTreeMap<Date, Instant>,
    /// The latest days that travel excused.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    travel_days: Vec<Date>,
    /// Days that were done once, or paid for elsewhere, and so pay nothing when they are done again.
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
    /// The user's own, and those that the backend gave them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pauses: Vec<Pause>,
    /// Earliest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    past_schedules: Vec<walk::PastSchedule>,
    /// The days of the last three years that used a freeze.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    frozen: BTreeSet<Date>,
    /// For a late activity, which decides the last days again.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    freeze_days: BTreeMap<Date, freezes::FreezeDay>,
    /// The last day that the user was reminded of.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    reminded_on: Option<Date>,
    /// Whether what the user held in another system has been imported.
    #[serde(default, skip_serializing_if = "is_default")]
    has_opening_balance: bool,
    /// Each with the streak that it left, where the end of a day made it.
    #[serde(skip)]
    new_entries: Vec<(Entry, Option<u32>)>,
    #[serde(skip)]
    actor: Option<String>,
}

impl Member {
    /// `ledger` is a random number, which makes this member's entry ids unique.
    pub fn new(ledger: u64, clock: DayClock, now: Now) -> Self {
        Self {
            months: History::default(),
            today: clock.today(now),
            clock,
            points: 0,
            items: Items::default(),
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
            pauses: Vec::new(),
            past_schedules: Vec::new(),
            frozen: BTreeSet::new(),
            freeze_days: BTreeMap::new(),
            reminded_on: None,
            has_opening_balance: false,
            new_entries: Vec::new(),
            actor: None,
        }
    }

    pub fn history(&self) -> &History {
        &self.months
    }

    /// For storage, which keeps the history apart. [`Member::with_history`] puts a stored one back.
    pub fn without_history<T>(&mut self, read: impl FnOnce(&Self) -> T) -> T {
        let months = std::mem::take(&mut self.months);
        let output = read(self);
        self.months = months;
        output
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

    pub fn items(&self) -> &Items {
        &self.items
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
        self.take_entries_with_streaks().into_iter().map(|(entry, _)| entry).collect()
    }

    /// Like [`Member::take_entries`]. An entry that the end of a day made comes with the streak that this left.
    pub fn take_entries_with_streaks(&mut self) -> Vec<(Entry, Option<u32>)> {
        std::mem::take(&mut self.new_entries)
    }

    /// Names the key that makes the entries from here on. Call it after [`Member::settle`], since no key ends a day.
    pub fn act_as(&mut self, actor: Option<String>) {
        self.actor = actor;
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
        self.validate_pauses()?;
        let mut schedules = self.past_schedules.iter().filter_map(|past| past.schedule.as_ref());
        schedules.try_for_each(|it| it.validate().map_err(|invalid| invalid.inside("past_schedules")))?;
        let are_possible = self.freeze_days.values().all(|day| day.held <= MAX_FREEZES);
        Invalid::unless(
            are_possible,
            "freeze_days",
            format_args!("must hold at most {MAX_FREEZES} freezes"),
        )?;
        // Both leave room to go on, below the largest number that JavaScript holds exactly.
        Invalid::unless(
            self.last_entry.sequence < MAX_SAFE_INTEGER / 2,
            "last_entry",
            "is not an entry's id",
        )?;
        Invalid::unless_within(self.points, 0..=MAX_SAFE_INTEGER / 2, "points")?;
        let mut items = self.items.iter();
        items.try_for_each(|(_, count)| Invalid::unless_within(count, 1..=MAX_SAFE_INTEGER / 2, "items"))?;
        Invalid::unless_within(self.freezes, 0..=MAX_FREEZES, "freezes")
    }

    /// Makes an entry. The caller fills in any optional fields.
    fn record(&mut self, at: Instant, date: Date, kind: EntryKind) -> &mut Entry {
        self.record_prize(at, date, kind, Prize::default())
    }

    /// Makes an entry that adds or takes points and items. Nothing else changes them, so the ledger always adds up.
    fn record_prize(&mut self, at: Instant, date: Date, kind: EntryKind, change: Prize) -> &mut Entry {
        // Following the clock keeps ids from repeating after a restore of an older state.
        self.last_entry.sequence = (self.last_entry.sequence + 1).max(at.epoch_ms());
        self.points += change.points;
        self.items.add(&change.items, 1);
        let entry =
            Entry::new(self.last_entry.clone(), at, self.clock.time_zone.clone(), date, kind, change.points);
        &mut self
            .new_entries
            .push_mut((Entry { items: change.items, actor: self.actor.clone(), ..entry }, None))
            .0
    }

    /// Notes the streak that the last entry left.
    fn note_streak(&mut self, length: u32) {
        if let Some((_, streak)) = self.new_entries.last_mut() {
            *streak = Some(length);
        }
    }
}
