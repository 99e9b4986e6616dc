//! What days pay: the worth of all days is worked out before and after, and the difference is paid.

use std::collections::BTreeMap;

use daybit_core::rules::{CycleBy, Rewards};
use daybit_core::{Date, DateRange, DayStatus, Prize};

use super::{Model, naive_streaks};

/// The streak, and the done days of the week, of the month and in all.
type Figures = [u32; 4];

impl Model {
    pub fn can_pay(&self, cost: &Prize) -> bool {
        cost.points <= self.points
            && cost.items.iter().all(|(item, count)| count <= self.items.get(item).copied().unwrap_or(0))
    }

    pub fn receive(&mut self, prize: &Prize, times: i64) {
        self.points += prize.points * times;
        for (item, count) in prize.items.iter() {
            *self.items.entry(item.to_owned()).or_default() += count * times;
        }
        self.items.retain(|_, count| *count != 0);
    }

    pub(super) fn complete(&mut self, day: Date, status: DayStatus, pay: bool) {
        let before = self.clone();
        self.days.insert(day, status);
        self.days_off.remove(&day);
        self.bridge(DateRange::new(day, day));
        if !pay {
            self.undone.insert(day);
        } else if !self.undone.contains(&day) {
            self.pay_cycle(day, &before.places());
            let has_room = self.rules.freezes.as_ref().is_some_and(|it| self.freezes < it.max_held);
            self.freezes += u32::from(self.multiples() > before.multiples() && has_room);
        }
        let mut due = self.crossed(&before, day);
        if status == DayStatus::CheckedIn && pay {
            let still_reached = |&(day, index, days): &(Date, usize, u32)| days <= self.reached(day)[index];
            due.extend(self.owed.iter().copied().filter(still_reached));
            self.owed.clear();
        }
        for (day, index, days) in due {
            if !self.has_paid(day, index, days) {
                self.paid.push((day, index, days));
                self.receive(&self.thresholds()[index][&days], pay.into());
            }
        }
    }

    /// The figures before some days were marked. Where streak prizes repeat, the streak is the longest that they joined.
    fn figures_in(&self, before: &Self, day: Date) -> Figures {
        let mut figures = before.reached(day);
        if self.rewards().streak_repeats {
            let joined = self.streak_around(day);
            let parts = naive_streaks(&before.days)
                .into_iter()
                .filter(|it| joined.is_some_and(|all| all.contains(it.start)));
            figures[0] = parts.map(|part| part.length).max().unwrap_or(0);
        }
        figures
    }

    /// The thresholds that the figures have reached since `before`, each with its figure's index.
    pub(super) fn crossed(&self, before: &Self, day: Date) -> Vec<(Date, usize, u32)> {
        let (before, after) = (self.figures_in(before, day), self.reached(day));
        let all = self.thresholds().into_iter().enumerate();
        let all =
            all.flat_map(|(index, thresholds)| thresholds.into_keys().map(move |days| (day, index, days)));
        all.filter(|&(_, index, days)| before[index] < days && days <= after[index]).collect()
    }

    fn reached(&self, day: Date) -> Figures {
        let done_in = |range: DateRange| range.dates().filter(|&day| self.is_done(day)).count() as u32;
        let streak = match self.rewards().streak_repeats {
            true => self.streak_around(day).map(|it| it.length),
            false => naive_streaks(&self.days).iter().map(|it| it.length).max(),
        };
        [
            streak.unwrap_or(0),
            done_in(DateRange::week_of(day, self.rules.week_starts_on)),
            done_in(day.month().range()),
            self.days.values().filter(|status| status.is_done()).count() as u32,
        ]
    }

    fn has_paid(&self, day: Date, index: usize, days: u32) -> bool {
        let own_streak = self.streak_around(day).map_or((day, day), |it| (it.start, it.end));
        let period = match index {
            0 if self.rewards().streak_repeats => DateRange::new(own_streak.0 - 1, own_streak.1 + 1),
            1 => DateRange::week_of(day, self.rules.week_starts_on),
            2 => day.month().range(),
            _ => DateRange::new(Date::EARLIEST, Date::LATEST),
        };
        self.paid.iter().any(|paid| (paid.1, paid.2) == (index, days) && period.contains(paid.0))
    }

    fn rewards(&self) -> Rewards {
        self.rules.rewards.clone().unwrap_or_default()
    }

    fn thresholds(&self) -> [BTreeMap<u32, Prize>; 4] {
        let rewards = self.rewards();
        [rewards.streak, rewards.week_total, rewards.month_total, rewards.total]
    }

    fn count_with_undone(&self, days: DateRange) -> usize {
        days.dates().filter(|&day| self.is_done(day) || self.undone.contains(&day)).count()
    }

    fn multiples(&self) -> usize {
        let Some(every) = self.rules.freezes.as_ref().and_then(|it| it.earn_every) else { return 0 };
        let lengths = naive_streaks(&self.days)
            .into_iter()
            .map(|it| self.count_with_undone(DateRange::new(it.start, it.end)));
        lengths.map(|length| length / every as usize).sum()
    }

    /// Each done day's entry of the cycle.
    fn places(&self) -> Vec<(Date, usize)> {
        let (rewards, streaks) = (self.rewards(), naive_streaks(&self.days));
        let first_ever = self.days.keys().chain(&self.undone).min().copied().unwrap_or(self.today);
        let place = |day: Date| {
            let first = match rewards.cycle_by {
                CycleBy::Streak => streaks.iter().find(|it| it.contains(day))?.start,
                CycleBy::Total => first_ever,
                CycleBy::Week => day.week_start(self.rules.week_starts_on),
                CycleBy::Month => day.month().first(),
            };
            Some((
                day,
                (self.count_with_undone(DateRange::new(first, day)) - 1).checked_rem(rewards.daily.len())?,
            ))
        };
        self.days.keys().copied().filter(|&day| self.is_done(day)).filter_map(place).collect()
    }

    fn pay_cycle(&mut self, done: Date, before: &[(Date, usize)]) {
        let (cycle, after) = (self.rewards().daily, self.places());
        let worth = |&(day, index): &(Date, usize)| {
            let boosts = self.rules.boosts.iter().filter(|boost| {
                let covers =
                    |day| boost.from.is_none_or(|from| from <= day) && boost.to.is_none_or(|to| day <= to);
                covers(day) && covers(done) && boost.tag.as_ref().is_none_or(|tag| self.tags.contains(tag))
            });
            let (times, by) =
                boosts.fold((1, 1), |(times, by), boost| (times * i64::from(boost.percent), by * 100));
            cycle[index].points * times / by
        };
        self.points += (after.iter().map(worth).sum::<i64>() - before.iter().map(worth).sum::<i64>()).max(0);
        for (index, prize) in cycle.iter().enumerate() {
            let count = |places: &[(Date, usize)]| places.iter().filter(|it| it.1 == index).count() as i64;
            self.receive(
                &Prize { points: 0, items: prize.items.clone() },
                (count(&after) - count(before)).max(0),
            );
        }
    }
}
