//! Thresholds that a repair carried a figure past. The next check-in pays them.

use serde::{Deserialize, Serialize};

use super::rewards::Paid;
use super::{Figure, Member};
use crate::rules::{MAX_MAKE_UP_DAYS, Rewards};
use crate::{Date, Weekday};

/// How far a figure rose when past days were filled in for the user.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct Rise {
    figure: Figure,
    /// The figure before the repair.
    from: u32,
    /// The figure after it.
    to: u32,
    /// The last of those days.
    date: Date,
}

impl Member {
    /// Runs `fill`, which marks a past day, and remembers how the figures rose.
    pub(super) fn mend(&mut self, date: Date, week_starts_on: Weekday, fill: impl FnOnce(&mut Self)) {
        let before = self.figures(date, week_starts_on);
        fill(self);
        let after = self.figures(date, week_starts_on);
        for ((figure, from), to) in Figure::ALL.into_iter().zip(before).zip(after) {
            let rise = Rise { figure, from, to, date };
            if from == to || self.unpaid_rises.contains(&rise) || !self.is_in_reach(rise, week_starts_on) {
                continue;
            }
            let period = figure.period(date, week_starts_on);
            let leads_here = |earlier: &&mut Rise| {
                (earlier.figure, earlier.to) == (figure, from)
                    && period.is_none_or(|it| it.contains(earlier.date))
            };
            match self.unpaid_rises.iter_mut().find(leads_here) {
                Some(earlier) => *earlier = Rise { from: earlier.from, ..rise },
                None => self.unpaid_rises.push(rise),
            }
        }
    }

    /// The thresholds that were risen past and are still reached, with their points. One may come twice.
    pub(super) fn owed(&self, rewards: &Rewards, week_starts_on: Weekday) -> Vec<(Paid, i64)> {
        let mut owed = Vec::new();
        for &rise in self.unpaid_rises.iter().filter(|&&rise| self.is_in_reach(rise, week_starts_on)) {
            let Rise { figure, from, to, date } = rise;
            let reached =
                to.min(figure.value(&self.months, self.months.longest_streak(), date, week_starts_on));
            for (&days, &points) in figure.thresholds(rewards) {
                if from < days && days <= reached && !self.has_paid(figure, days, date, week_starts_on) {
                    owed.push((Paid { figure, days, date }, points));
                }
            }
        }
        owed
    }

    /// What an older week or month was paid is forgotten, so it might be paid twice.
    fn is_in_reach(&self, rise: Rise, week_starts_on: Weekday) -> bool {
        rise.figure.period(rise.date, week_starts_on).is_none()
            || rise.date >= self.today - MAX_MAKE_UP_DAYS as i32
    }

    fn figures(&self, date: Date, week_starts_on: Weekday) -> [u32; 4] {
        let longest = self.months.longest_streak();
        Figure::ALL.map(|figure| figure.value(&self.months, longest, date, week_starts_on))
    }
}
