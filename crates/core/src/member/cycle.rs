//! The daily prizes, which go round in a cycle.
//!
//! Each done day has a **place**: it is the 1st, 2nd, 3rd… done day of its streak, or of its week, month or all time,
//! as `cycle_by` says. With the prizes `[5, 10, 20]`, places 1 to 4 pay 5, 10, 20 and 5.

use super::{Member, Terms};
use crate::rules::{Boost, CycleBy, Rewards, boosted};
use crate::{Date, DateRange, DayStatus, Entry, EntryKind, Instant, Prize, Rules};

/// Done days, earliest first, each with its place in its streak or period, counted from 1.
pub(super) type Places = Vec<(Date, u32)>;

impl Member {
    /// Which day of the cycle today is, counted from 1, whether or not it is done yet.
    pub fn cycle_day(&self, rules: &Rules) -> Option<u32> {
        let rewards = rules.rewards.as_ref()?;
        Some(rewards.cycle_index(self.place_of(rules, rewards.cycle_by, self.today))? as u32 + 1)
    }

    /// The place that today or a later day would have if it were the next day to be done.
    pub(super) fn place_of(&self, rules: &Rules, by: CycleBy, date: Date) -> u32 {
        let run =
            self.runs(rules, by, date).into_iter().find(|(days, _)| days.to >= date - 1 && days.from <= date);
        run.map_or(1, |(days, length)| length + u32::from(!(days.contains(date) && self.has_place(date))))
    }

    /// The places of the done days from `since` on. Filling in `since` can change these, and no earlier ones.
    pub(super) fn places(&self, rules: &Rules, by: CycleBy, since: Date) -> Places {
        let mut places = Places::new();
        for (days, length) in self.runs(rules, by, since) {
            let latest_first = days.within(DateRange::new(since, self.today)).dates().rev();
            let placed = latest_first.filter(|&date| self.has_place(date)).zip((1..=length).rev());
            places.extend(placed.filter(|&(date, _)| self.months.is_done(date)));
        }
        places.reverse();
        places
    }

    /// The stretches of days within which places are counted, each with how many places it has.
    ///
    /// By streak, they are the streaks that touch `since` or come after it, latest first. Otherwise it is the one
    /// period that holds `since`.
    pub(super) fn runs(&self, rules: &Rules, by: CycleBy, since: Date) -> Vec<(DateRange, u32)> {
        let with_undone = |days: DateRange, done: u32| {
            let undone = self.undone.range(days.from..=days.to).filter(|&&date| !self.months.is_done(date));
            (days, done + undone.count() as u32)
        };
        match period(rules, by, since) {
            Some(days) => vec![with_undone(days, self.months.count_in(days, |masks| masks.mask))],
            None => {
                let streaks = self.months.streaks_since(since);
                streaks.map(|it| with_undone(DateRange::new(it.start, it.end), it.length)).collect()
            }
        }
    }

    /// Pays the daily prize for a newly done day. `before` are the places from before it was done.
    ///
    /// Filling in a past day moves the days after it to later places. The user then gets what all these days pay
    /// at their new places, less what they pay at their old ones. Nothing is taken back.
    pub(super) fn pay_cycle(
        &mut self,
        rules: &Rules,
        rewards: &Rewards,
        date: Date,
        before: &Places,
        terms: Terms,
        at: Instant,
    ) -> Option<Entry> {
        let after = self.places(rules, rewards.cycle_by, date);
        // For a make-up, a boost counts on a day only if it covers both that day and the one that is made up.
        let is_made_up = self.months.status(date) == DayStatus::MadeUp;
        let boosts_of =
            |day| rules.boosts_on(day, terms.tags).filter(move |it| !is_made_up || it.covers(date));
        let (mut base, mut prize, mut times) = (0, Prize::default(), vec![0; rewards.daily.len()]);
        for (places, sign) in [(&after, 1), (before, -1)] {
            for &(day, place) in places {
                let index = rewards.cycle_index(place)?;
                base += sign * rewards.daily[index].points;
                prize.points += sign * boosted(rewards.daily[index].points, boosts_of(day));
                times[index] += sign;
            }
        }
        prize.points = prize.points.max(0);
        for (day, times) in rewards.daily.iter().zip(times) {
            prize.items.add(&day.items, times.max(0));
        }
        if prize.is_nothing() {
            return None;
        }

        let paid_for = if rewards.cycle_by == CycleBy::Streak { after.first() } else { after.last() };
        let boosts: Vec<Boost> = boosts_of(date).filter(|_| prize.points > 0).cloned().collect();
        let entry = self.record_prize(at, date, EntryKind::Daily, prize);
        entry.cycle_day =
            paid_for.and_then(|&(_, place)| rewards.cycle_index(place)).map(|index| index as u32 + 1);
        (entry.base, entry.boosts) = ((!boosts.is_empty()).then_some(base.max(0)), boosts);
        Some(entry.clone())
    }

    /// A day that was undone keeps its place, so that the next is not paid the same prize again.
    fn has_place(&self, date: Date) -> bool {
        self.months.is_done(date) || self.undone.contains(&date)
    }
}

/// The days that share a cycle with this one. `None` means those of its streak.
pub(super) fn period(rules: &Rules, by: CycleBy, date: Date) -> Option<DateRange> {
    match by {
        CycleBy::Streak => None,
        CycleBy::Total => Some(DateRange::new(Date::EARLIEST, Date::LATEST)),
        CycleBy::Week => Some(DateRange::week_of(date, rules.week_starts_on)),
        CycleBy::Month => Some(date.month().range()),
    }
}
