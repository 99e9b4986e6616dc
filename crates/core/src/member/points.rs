//! Granting and spending points.

use super::Member;
use crate::{Entry, EntryKind, Instant, Refusal, Rules};

/// Grants stop here, which leaves rewards room below the largest number that JSON readers hold exactly.
pub const MAX_BALANCE: i64 = 1_000_000_000_000_000;

pub(super) fn check_affordable(cost: i64, balance: i64) -> Result<(), Refusal> {
    if cost <= balance { Ok(()) } else { Err(Refusal::NotEnoughPoints { cost, balance }) }
}

/// The cost of one more freeze, or the reason why it cannot be bought.
pub fn check_freeze_purchase(rules: &Rules, held: u32, balance: i64) -> Result<i64, Refusal> {
    let freezes = rules.freezes.ok_or(Refusal::FreezesOff)?;
    let cost = freezes.cost.ok_or(Refusal::FreezesOff)?;
    if held >= freezes.max_held {
        return Err(Refusal::FreezesFull { max_held: freezes.max_held });
    }
    check_affordable(cost, balance)?;
    Ok(cost)
}

impl Member {
    /// The caller makes sure that `reference` is new.
    pub fn buy_freeze(&mut self, rules: &Rules, reference: &str, at: Instant) -> Result<(), Refusal> {
        if let Some(end) = rules.ends_on.filter(|&end| self.today > end) {
            return Err(Refusal::Ended(end));
        }
        let cost = check_freeze_purchase(rules, self.freezes, self.points)?;
        self.freezes += 1;
        self.record(at, self.today, EntryKind::FreezeBought, -cost).reference = Some(reference.to_owned());
        Ok(())
    }

    /// Grants points, or spends them if negative. The caller makes sure that `reference` is new.
    pub fn adjust_points(
        &mut self,
        points: i64,
        reference: &str,
        note: Option<String>,
        at: Instant,
    ) -> Result<Entry, Refusal> {
        check_affordable(points.saturating_neg(), self.points)?;
        if points > 0 && self.points.saturating_add(points) > MAX_BALANCE {
            return Err(Refusal::BalanceTooHigh(MAX_BALANCE));
        }
        let kind = if points < 0 { EntryKind::Spend } else { EntryKind::Grant };
        let entry = self.record(at, self.today, kind, points);
        entry.reference = Some(reference.to_owned());
        entry.note = note;
        Ok(entry.clone())
    }
}
