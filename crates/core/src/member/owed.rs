//! Prizes that are owed. A repair or a pause pays nothing itself, but it can carry a streak or a total past a
//! threshold: say, by joining 4 days and 3 into a streak of 7. That rise is remembered, and the next check-in pays.

use serde::{Deserialize, Serialize};

use super::Member;
use super::rewards::{Figure, Paid, growth};
use crate::rules::{MAX_MAKE_UP_DAYS, Rewards, is_default};
use crate::{Calendar, Date, DateRange, Prize, Weekday};

/// How far a figure rose when past days were filled in for the user.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct Rise {
    figure: Figure,
    /// The figure before.
    from: u32,
    /// The figure afterwards.
    to: u32,
    /// The last of those days.
    date: Date,
    /// Whether it is that day's own streak that rose, which counts where streak prizes repeat, and not the longest.
    #[serde(default, skip_serializing_if = "is_default")]
    own_streak: bool,
}

impl Member {
    /// Runs `fill`, which marks these past days, and remembers how the figures rose.
    pub(super) fn mend(&mut self, calendar: &Calendar, days: DateRange, fill: impl FnOnce(&mut Self)) {
        let (date, week_starts_on) = (days.to, calendar.week_starts_on);
        let (before, nearby) =
            (self.figures(date, week_starts_on), Vec::from_iter(self.months.streaks_since(days.from)));
        fill(self);
        self.bridge(calendar, days);
        let after = self.figures(date, week_starts_on);
        for ((figure, from), to) in Figure::ALL.into_iter().zip(before).zip(after) {
            self.note_rise(Rise { figure, from, to, date, own_streak: false }, week_starts_on);
        }
        let (from, to) = growth(&nearby, &self.months, date);
        self.note_rise(Rise { figure: Figure::Streak, from, to, date, own_streak: true }, week_starts_on);
    }

    /// The thresholds that the remembered rises passed, unless an undo has lost them again. The list may repeat one.
    pub(super) fn owed<'a>(&self, rewards: &'a Rewards, week_starts_on: Weekday) -> Vec<(Paid, &'a Prize)> {
        let mut owed = Vec::new();
        for &rise @ Rise { figure, from, to, date, own_streak } in &self.unpaid_rises {
            let counts = own_streak == (figure == Figure::Streak && rewards.streak_repeats);
            if !counts || !self.is_in_reach(rise, week_starts_on) {
                continue;
            }
            let streak =
                if own_streak { self.months.current_streak(date) } else { self.months.longest_streak() };
            let reached = to.min(figure.value(&self.months, streak, date, week_starts_on));
            for (&days, prize) in figure.thresholds(rewards) {
                let threshold = Paid { figure, days, date };
                if from < days && days <= reached && !self.has_paid(rewards, threshold, week_starts_on) {
                    owed.push((threshold, prize));
                }
            }
        }
        owed
    }

    fn note_rise(&mut self, rise: Rise, week_starts_on: Weekday) {
        if rise.from == rise.to
            || self.unpaid_rises.contains(&rise)
            || !self.is_in_reach(rise, week_starts_on)
        {
            return;
        }
        let streak = rise.own_streak.then(|| self.months.streak_alive_on(rise.date)).flatten();
        let period = streak
            .map(|it| DateRange::new(it.start, it.end))
            .or(rise.figure.period(rise.date, week_starts_on));
        let leads_here = |earlier: &&mut Rise| {
            (earlier.figure, earlier.own_streak, earlier.to) == (rise.figure, rise.own_streak, rise.from)
                && period.is_none_or(|it| it.contains(earlier.date))
        };
        match self.unpaid_rises.iter_mut().find(leads_here) {
            Some(earlier) => *earlier = Rise { from: earlier.from, ..rise },
            None => self.unpaid_rises.push(rise),
        }
    }

    /// Whether a rise may still pay. An old week, month or streak may not, since what it won is forgotten.
    fn is_in_reach(&self, rise: Rise, week_starts_on: Weekday) -> bool {
        let pays_once = rise.figure.period(rise.date, week_starts_on).is_none() && !rise.own_streak;
        pays_once || rise.date >= self.today - MAX_MAKE_UP_DAYS as i32
    }

    fn figures(&self, date: Date, week_starts_on: Weekday) -> [u32; 4] {
        let longest = self.months.longest_streak();
        Figure::ALL.map(|figure| figure.value(&self.months, longest, date, week_starts_on))
    }
}
