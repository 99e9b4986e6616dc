//! Streaks, read off the masks.

use serde::{Deserialize, Serialize};

use crate::{Date, History};

/// A run of days without a `none` that holds a done day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Streak {
    pub start: Date,
    pub end: Date,
    /// Its done days. Excused days do not count.
    pub length: u32,
}

impl Streak {
    pub fn contains(self, date: Date) -> bool {
        (self.start..=self.end).contains(&date)
    }

    /// A streak stays alive until the day after its last one ends.
    pub fn is_alive_on(self, today: Date) -> bool {
        self.contains(today) || self.end == today - 1
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct StreakLengths {
    pub current: u32,
    pub longest: u32,
}

impl History {
    /// Earliest first.
    pub fn streaks(&self) -> Vec<Streak> {
        let mut streaks: Vec<Streak> = Vec::new();
        for (month, masks) in self.months() {
            let day_zero = month.first() - 1;
            for run in masks.marked().runs() {
                let (start, end) = (day_zero + run.start as i32, day_zero + (run.end as i32 - 1));
                let length = masks.mask.count_in(run);
                match streaks.last_mut() {
                    Some(open) if open.end == start - 1 => {
                        open.end = end;
                        open.length += length;
                    }
                    _ => streaks.push(Streak { start, end, length }),
                }
            }
        }
        streaks.retain(|streak| streak.length > 0);
        streaks
    }

    pub fn streak_lengths(&self, today: Date) -> StreakLengths {
        let streaks = self.streaks();
        let alive = streaks.iter().rev().find(|streak| streak.is_alive_on(today));
        StreakLengths { current: alive.map_or(0, |streak| streak.length), longest: longest(&streaks) }
    }
}

pub(crate) fn longest(streaks: &[Streak]) -> u32 {
    streaks.iter().map(|streak| streak.length).max().unwrap_or(0)
}
