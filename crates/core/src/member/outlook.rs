//! What a user can look forward to.

use serde::{Deserialize, Serialize};

use super::cycle::period;
use super::rewards::{Figure, Paid};
use super::walk::{Fate, Walk};
use super::{Member, Terms, check_make_up};
use crate::rules::{Rewards, boosted};
use crate::time::DAY_MS;
use crate::{Date, DateRange, DayClock, Entry, EntryKind, Instant, Items, Now, Prize, Rules};

/// The nearest threshold that coming every day would win or, if there is none, the next daily prize.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct NextReward {
    /// The kind of the entry that will pay it.
    pub kind: EntryKind,
    /// For `daily`, with that day's boosts.
    pub points: i64,
    #[serde(default, skip_serializing_if = "Items::is_empty")]
    pub items: Items,
    /// The threshold; for `daily`, the day's place in the streak, or in what else the cycle counts.
    pub days: u32,
    /// The check-ins that it still takes, one a day. Today's counts if it is still open.
    pub in_days: u32,
    /// The day of the last of them.
    pub date: Date,
}

impl NextReward {
    /// `coming` are the days on which the user must still check in to win it.
    fn new(kind: EntryKind, Prize { points, items }: Prize, days: u32, coming: DateRange) -> Self {
        Self { kind, points, items, days, in_days: coming.day_count(), date: coming.to }
    }
}

/// A broken streak that the user's make-ups and points can still mend.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Rescue {
    /// The days to make up, earliest first.
    pub dates: Vec<Date>,
    /// The current streak once they are made up.
    pub streak: u32,
    /// What all of these make-ups cost together.
    pub cost: Prize,
}

impl Member {
    /// `tags` are the user's.
    pub fn next_reward(&self, rules: &Rules, tags: &[String]) -> Option<NextReward> {
        let rewards = rules.rewards.as_ref()?;
        let open_day = self.today + i32::from(self.months.is_done(self.today));
        let first = rules.starts_on.map_or(open_day, |start| start.max(open_day));
        let streak = if first == open_day { self.months.current_streak(self.today) } else { 0 };
        let in_campaign = |next: &NextReward| next.date <= rules.ends_on.unwrap_or(Date::LATEST);

        let thresholds = self.next_thresholds(rules, rewards, first, streak);
        let nearest = thresholds.into_iter().filter(in_campaign).min_by_key(|next| next.date);
        nearest.or_else(|| self.next_daily(rules, rewards, first, tags).filter(in_campaign))
    }

    /// When each threshold is next paid, to a user who comes daily from `first` with this streak behind them.
    fn next_thresholds(&self, rules: &Rules, rewards: &Rewards, first: Date, streak: u32) -> Vec<NextReward> {
        let best = if rewards.streak_repeats { streak } else { self.months.longest_streak() };
        let week_starts_on = rules.week_starts_on;
        let paid_on = |figure: Figure, days: u32| {
            let mut from = first;
            // This period, and then up to three more: a threshold of 31 days may have to wait that long for its month.
            for _ in 0..4 {
                let value = figure.value(&self.months, best, from, week_starts_on);
                let period = figure.period(from, week_starts_on);
                if value < days && !self.has_paid(rewards, Paid { figure, days, date: from }, week_starts_on)
                {
                    let progress = if figure == Figure::Streak { streak } else { value };
                    let date = from + (days - progress - 1) as i32;
                    if period.is_none_or(|period| period.contains(date)) {
                        return Some(date);
                    }
                }
                from = period?.to + 1;
            }
            None
        };
        let next = |figure: Figure, days, prize: &Prize, date| {
            NextReward::new(figure.entry_kind(), prize.clone(), days, DateRange::new(first, date))
        };
        let owed = self.owed(rewards, week_starts_on).into_iter();
        let mut found = Vec::from_iter(owed.map(|(paid, prize)| next(paid.figure, paid.days, prize, first)));
        for figure in Figure::ALL {
            for (&days, prize) in figure.thresholds(rewards) {
                found.extend(paid_on(figure, days).map(|date| next(figure, days, prize, date)));
            }
        }
        found
    }

    fn next_daily(
        &self,
        rules: &Rules,
        rewards: &Rewards,
        first: Date,
        tags: &[String],
    ) -> Option<NextReward> {
        let mut place = self.place_of(rules, rewards.cycle_by, first);
        // Look two cycles ahead, since a new week or month may restart the cycle just before its one prize.
        for date in DateRange::new(first, first + 2 * rewards.daily.len() as i32).dates() {
            let mut prize = rewards.daily[rewards.cycle_index(place)?].clone();
            prize.points = boosted(prize.points, rules.boosts_on(date, tags));
            if !prize.is_nothing() && !self.undone.contains(&date) {
                return Some(NextReward::new(EntryKind::Daily, prize, place, DateRange::new(first, date)));
            }
            let begins_again = period(rules, rewards.cycle_by, date).is_some_and(|days| days.to == date);
            place = if begins_again { 1 } else { place + 1 };
        }
        None
    }

    /// The make-ups that would join the last broken streak to today, if the user can have them all.
    pub fn rescue(&self, rules: &Rules) -> Option<Rescue> {
        rules.make_ups.as_ref()?;
        let calendar = rules.calendar();
        let read_on = calendar.streak_date(self.today);
        let broken = self.months.latest_streaks().find(|streak| streak.end < read_on - 1)?;
        let (mut dates, mut cost) = (Vec::new(), Prize::default());
        let mut held = Prize { points: self.points, items: self.items.clone() };
        let mut walk = Walk::from(broken.end + 1, self, &calendar);
        while walk.date < read_on {
            let mut fate = walk.fate(self);
            if matches!(fate, Fate::Missed | Fate::Closed) {
                let left = self.make_ups_left(rules) - dates.len() as u32;
                let price =
                    check_make_up(rules, walk.date, self.today, left, held.points, &held.items).ok()?;
                held.add(price, -1);
                cost.add(price, 1);
                dates.push(walk.date);
                fate = Fate::Done;
            }
            walk.pass(fate);
        }
        let streak = walk.length + u32::from(self.months.is_done(read_on));
        Some(Rescue { streak, dates, cost }).filter(|rescue| !rescue.dates.is_empty())
    }
}

/// Each day's entries for a new user with these tags who checks in daily from `start`. It stops when a campaign does.
pub fn perfect_run(rules: &Rules, start: Date, days: u32, tags: &[String]) -> Vec<Vec<Entry>> {
    let on_day = |day: u32| Now {
        instant: Instant::utc_midnight(start) + i64::from(day) * DAY_MS,
        zone_offset: |_, _| 0,
    };
    let mut member = Member::new(0, DayClock::midnight("UTC"), on_day(0));
    let (calendar, terms) = (rules.calendar(), Terms { tags, amount: u32::MAX, pay: true });
    (0..days)
        .map(on_day)
        .map_while(|now| {
            member.settle(&calendar, now);
            member.check_in(rules, None, terms, now.instant).ok()?;
            Some(member.take_entries())
        })
        .collect()
}
