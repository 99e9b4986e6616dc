//! Earning, buying and using freezes, and what is remembered so that one can come back.

use serde::{Deserialize, Serialize};

use super::Member;
use super::points::check_affordable;
use crate::rules::{FreezeRules, MAX_FREEZES, MAX_LATE_HOURS, MAX_PAUSE_DAYS, is_default};
use crate::{Date, DayStatus, Entry, EntryKind, Excuse, Instant, Items, Prize, Refusal, Rules};

/// For how many days changes to freezes are remembered: as far back as a late activity can reach, in any zone.
const DAYS_LOGGED: i32 = MAX_LATE_HOURS as i32 / 24 + 3;

/// A recent day on which the number of freezes changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct FreezeDay {
    /// When the day began.
    pub(super) held: u32,
    /// The change that neither the day's check-in nor its end made.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) given: i32,
}

/// The cost of one more freeze, or the reason why it cannot be bought.
pub fn check_freeze_purchase<'a>(
    rules: &'a Rules,
    held: u32,
    points: i64,
    items: &Items,
) -> Result<&'a Prize, Refusal> {
    let Some(FreezeRules { max_held, cost: Some(cost), .. }) = &rules.freezes else {
        return Err(Refusal::FreezesOff);
    };
    if held >= *max_held {
        return Err(Refusal::FreezesFull { max_held: *max_held });
    }
    check_affordable(cost, points, items).map(|()| cost)
}

impl Member {
    /// The caller makes sure that `reference` is new.
    pub fn buy_freeze(&mut self, rules: &Rules, reference: &str, at: Instant) -> Result<(), Refusal> {
        if let Some(end) = rules.ends_on.filter(|&end| self.today > end) {
            return Err(Refusal::Ended(end));
        }
        let cost = check_freeze_purchase(rules, self.freezes, self.points, &self.items)?;
        self.give_freezes(1);
        let entry = self.record_prize(at, self.today, EntryKind::FreezeBought, cost.negated());
        entry.reference = Some(reference.to_owned());
        Ok(())
    }

    /// Learns from a ledger which days used a freeze. Format 1 kept that nowhere else.
    pub fn recall_freezes(&mut self, ledger: &[Entry]) {
        for entry in ledger.iter().filter(|entry| entry.excuse == Some(Excuse::Freeze)) {
            let is_undone = || ledger.iter().any(|it| it.kind == EntryKind::Undo && it.date == entry.date);
            if self.is_plainly_excused(entry.date) && !is_undone() {
                self.frozen.insert(entry.date);
            }
        }
    }

    /// Whether the day is excused by a freeze that it used.
    pub(super) fn is_frozen(&self, date: Date) -> bool {
        self.frozen.contains(&date) && self.is_plainly_excused(date)
    }

    /// Excuses a day for a freeze. The caller takes that freeze from those held.
    pub(super) fn freeze(&mut self, at: Instant, date: Date) {
        self.frozen.retain(|&old| old > date - MAX_PAUSE_DAYS as i32);
        self.frozen.insert(date);
        self.excuse(at, date, Excuse::Freeze);
    }

    /// Records that a day no longer needs its freeze. The caller adds that freeze to those held.
    pub(super) fn thaw(&mut self, at: Instant, date: Date) {
        self.frozen.remove(&date);
        self.record(at, date, EntryKind::FreezeReturned);
    }

    pub(super) fn earn_freeze(&mut self, rules: &FreezeRules, date: Date, at: Instant) {
        let has_room = self.freezes < rules.max_held;
        if has_room && date == self.today {
            self.count_freezes(1);
        } else if has_room {
            self.give_freezes(1);
        }
        self.record(at, date, if has_room { EntryKind::FreezeEarned } else { EntryKind::FreezeLost });
    }

    /// Changes the number held, for today's check-in or today's end. A late activity works such changes out anew.
    pub(super) fn count_freezes(&mut self, change: i32) -> &mut FreezeDay {
        let (today, held) = (self.today, self.freezes);
        self.freezes = held.saturating_add_signed(change).min(MAX_FREEZES);
        self.freeze_days.retain(|&date, _| date > today - DAYS_LOGGED);
        self.freeze_days.entry(today).or_insert(FreezeDay { held, given: 0 })
    }

    /// Changes the number held for any other reason, such as a purchase. A late activity keeps such changes.
    pub(super) fn give_freezes(&mut self, change: i32) {
        if change != 0 {
            let day = self.count_freezes(change);
            day.given = day.given.saturating_add(change);
        }
    }

    fn is_plainly_excused(&self, date: Date) -> bool {
        self.months.status(date) == DayStatus::Excused && self.months.day_off(date).is_none()
    }
}
