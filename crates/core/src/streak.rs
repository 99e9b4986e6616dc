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
    fn is_alive_on(self, today: Date) -> bool {
        self.contains(today) || self.end == today - 1
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct StreakLengths {
    /// The done days of the streak that is alive, or 0.
    pub current: u32,
    /// Those of the best streak so far.
    pub longest: u32,
    /// With a schedule: the weeks of the current streak that have as many done days as it asks for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weeks: Option<u32>,
}

impl History {
    /// Earliest first.
    pub fn streaks(&self) -> Vec<Streak> {
        let mut streaks: Vec<_> = self.latest_streaks().collect();
        streaks.reverse();
        streaks
    }

    /// Latest first. It reads only as far back as it is followed.
    pub fn latest_streaks(&self) -> impl Iterator<Item = Streak> {
        let within_months = self.months().rev().flat_map(|(month, masks)| {
            let day_zero = month.first() - 1;
            masks.marked().runs().rev().map(move |run| Streak {
                start: day_zero + run.start as i32,
                end: day_zero + (run.end as i32 - 1),
                length: masks.mask.count_in(run),
            })
        });
        let mut pieces = within_months.peekable();
        let joined = std::iter::from_fn(move || {
            let mut streak = pieces.next()?;
            while let Some(earlier) = pieces.next_if(|piece| piece.end == streak.start - 1) {
                streak.start = earlier.start;
                streak.length += earlier.length;
            }
            Some(streak)
        });
        joined.filter(|streak| streak.length > 0)
    }

    /// The streaks whose last day is the day before `date`, or later. Latest first.
    pub(crate) fn streaks_since(&self, date: Date) -> impl Iterator<Item = Streak> {
        self.latest_streaks().take_while(move |streak| streak.end >= date - 1)
    }

    pub fn streak_alive_on(&self, today: Date) -> Option<Streak> {
        self.streaks_since(today).find(|streak| streak.is_alive_on(today))
    }

    pub fn current_streak(&self, today: Date) -> u32 {
        self.streak_alive_on(today).map_or(0, |streak| streak.length)
    }

    pub fn longest_streak(&self) -> u32 {
        self.latest_streaks().map(|streak| streak.length).max().unwrap_or(0)
    }

    pub fn streak_lengths(&self, today: Date) -> StreakLengths {
        StreakLengths { current: self.current_streak(today), longest: self.longest_streak(), weeks: None }
    }
}
