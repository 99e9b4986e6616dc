//! How many users have each value, which tells anyone's rank without a list of them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// Only balances can have more different values than this, so ranks by days are always exact.
const MOST_VALUES: usize = 10_000;

/// It is exact up to 10,000 different values. Past that, values that differ only in their last bits count as equal.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Histogram {
    /// How many of a value's highest bits tell it from others. `None` is all.
    precision: Option<u32>,
    counts: BTreeMap<i64, u32>,
}

impl Histogram {
    /// Adds pairs of a positive value and how many have it.
    pub fn add(&mut self, counts: impl IntoIterator<Item = (i64, u32)>) {
        for (value, count) in counts {
            *self.counts.entry(self.round(value)).or_default() += count;
        }
        if self.counts.len() > MOST_VALUES {
            let longest = self.counts.last_key_value().map_or(0, |(&value, _)| bits_in(value));
            self.precision = Some(self.precision.unwrap_or(longest) - 1);
            let finer = std::mem::take(&mut self.counts);
            self.add(finer);
        }
    }

    /// Equal values share a rank, and the best is 1.
    pub fn rank_of(&self, value: i64) -> u32 {
        1 + self.counts.range(self.round(value) + 1..).map(|(_, count)| count).sum::<u32>()
    }

    fn round(&self, value: i64) -> i64 {
        let dropped = self.precision.map_or(0, |kept| bits_in(value).saturating_sub(kept));
        value >> dropped << dropped
    }
}

fn bits_in(value: i64) -> u32 {
    i64::BITS - value.leading_zeros()
}
