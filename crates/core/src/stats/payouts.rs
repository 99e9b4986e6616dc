//! What rewards have paid, by the date that each was for.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Date, Entry, EntryKind, Prize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Payouts(pub BTreeMap<Date, Prize>);

impl Payouts {
    /// Adds the prize `times` times, so -1 takes it back. A date that comes to nothing is left out.
    pub fn add(&mut self, date: Date, prize: &Prize, times: i64) {
        let sum = self.0.entry(date).or_default();
        sum.add(prize, times);
        if sum.is_nothing() {
            self.0.remove(&date);
        }
    }

    /// Adds what those of the entries paid that are rewards. Grants and opening balances are not.
    pub fn add_rewards(&mut self, entries: Vec<Entry>, times: i64) {
        use EntryKind::{Daily, MonthTotal, Streak, Total, WeekTotal};
        for Entry { kind, date, points, items, .. } in entries {
            if matches!(kind, Daily | Streak | WeekTotal | MonthTotal | Total) {
                self.add(date, &Prize { points, items }, times);
            }
        }
    }
}
