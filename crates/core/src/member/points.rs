//! Granting and spending points, items and freezes.

use super::Member;
use crate::rules::MAX_FREEZES;
use crate::{Entry, EntryKind, Instant, Items, Prize, Refusal, Rules};

/// Grants stop here, which leaves rewards room below the largest number that JSON readers hold exactly.
pub const MAX_BALANCE: i64 = 1_000_000_000_000_000;

pub(super) fn check_affordable(cost: &Prize, points: i64, items: &Items) -> Result<(), Refusal> {
    if cost.points > points {
        return Err(Refusal::NotEnoughPoints { cost: cost.points, balance: points });
    }
    match cost.items.iter().find(|&(item, cost)| cost > items.count(item)) {
        Some((item, cost)) => {
            Err(Refusal::NotEnoughItems { item: item.to_owned(), cost, held: items.count(item) })
        }
        None => Ok(()),
    }
}

impl Member {
    /// Grants what is positive and spends what is negative, all or nothing.
    ///
    /// The caller makes sure that `reference` is new.
    pub fn adjust(
        &mut self,
        rules: &Rules,
        change: Prize,
        freezes: i32,
        reference: &str,
        note: Option<String>,
        at: Instant,
    ) -> Result<Entry, Refusal> {
        self.check_change(&change, freezes, rules.freezes.as_ref().map_or(MAX_FREEZES, |it| it.max_held))?;
        let spends = change.points < 0 || freezes < 0 || change.items.iter().any(|(_, count)| count < 0);
        let entry =
            self.record_change(if spends { EntryKind::Spend } else { EntryKind::Grant }, change, freezes, at);
        (entry.reference, entry.note) = (Some(reference.to_owned()), note);
        Ok(entry.clone())
    }

    /// Adds what the user held in another system, unless that has been done. Says whether it was added.
    pub fn open_balance(&mut self, held: Prize, freezes: u32, at: Instant) -> Result<bool, Refusal> {
        if self.has_opening_balance {
            return Ok(false);
        }
        let freezes = freezes.min(MAX_FREEZES - self.freezes) as i32;
        self.check_change(&held, freezes, MAX_FREEZES)?;
        self.has_opening_balance = true;
        self.record_change(EntryKind::OpeningBalance, held, freezes, at);
        Ok(true)
    }

    fn check_change(&self, change: &Prize, freezes: i32, max_held: u32) -> Result<(), Refusal> {
        check_affordable(&change.negated(), self.points, &self.items)?;
        let items = change.items.iter().map(|(item, count)| (self.items.count(item), count));
        let overflows = |(held, more): (i64, i64)| more > 0 && held.saturating_add(more) > MAX_BALANCE;
        if items.chain([(self.points, change.points)]).any(overflows) {
            return Err(Refusal::BalanceTooHigh(MAX_BALANCE));
        }
        match self.freezes.checked_add_signed(freezes) {
            None => Err(Refusal::NotEnoughFreezes { held: self.freezes }),
            Some(held) if freezes > 0 && held > max_held => Err(Refusal::FreezesFull { max_held }),
            Some(_) => Ok(()),
        }
    }

    fn record_change(&mut self, kind: EntryKind, change: Prize, freezes: i32, at: Instant) -> &mut Entry {
        self.give_freezes(freezes);
        let entry = self.record_prize(at, self.today, kind, change);
        entry.freezes = (freezes != 0).then_some(freezes);
        entry
    }
}
