//! What a user can look forward to.

use serde::{Deserialize, Serialize};

use super::rewards::Paid;
use super::{Figure, Member, check_make_up};
use crate::rules::Rewards;
use crate::time::DAY_MS;
use crate::{Date, DateRange, DayClock, DayStatus, Entry, EntryKind, Instant, Now, Rules};

/// The nearest threshold that coming every day would win or, if there is none, the next daily prize.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct NextReward {
    /// The kind of the entry that will pay it.
    pub kind: EntryKind,
    /// What it pays.
    pub points: i64,
    /// The threshold; for `daily`, the day of the streak.
    pub days: u32,
    /// The check-ins that it still takes, one a day. Today's counts if it is still open.
    pub in_days: u32,
    /// The day of the last of them.
    pub date: Date,
}

/// A broken streak that the user's make-ups and points can still mend.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Rescue {
    /// The days to make up, earliest first.
    pub dates: Vec<Date>,
    /// The current streak once they are made up.
    pub streak: u32,
    /// The points that all of those make-ups take.
    pub cost: i64,
}

impl Member {
    pub fn next_reward(&self, rules: &Rules) -> Option<NextReward> {
        let rewards = rules.rewards.as_ref()?;
        let open_day = self.today + i32::from(self.months.is_done(self.today));
        let first = rules.starts_on.map_or(open_day, |start| start.max(open_day));
        let streak = if first == open_day { self.months.current_streak(self.today) } else { 0 };
        let in_campaign = |next: &NextReward| next.date <= rules.ends_on.unwrap_or(Date::LATEST);

        let thresholds = self.next_thresholds(rules, rewards, first, streak);
        let nearest = thresholds.into_iter().filter(in_campaign).min_by_key(|next| next.date);
        nearest.or_else(|| self.next_daily(rewards, first, streak).filter(in_campaign))
    }

    /// When each threshold is next paid, to a user who comes daily from `first` with this streak behind them.
    fn next_thresholds(&self, rules: &Rules, rewards: &Rewards, first: Date, streak: u32) -> Vec<NextReward> {
        let (longest, week_starts_on) = (self.months.longest_streak(), rules.week_starts_on);
        let paid_on = |figure: Figure, days: u32| {
            let mut from = first;
            // Of any three months in a row, one has 31 days.
            for _ in 0..4 {
                let value = figure.value(&self.months, longest, from, week_starts_on);
                let period = figure.period(from, week_starts_on);
                if value < days && !self.has_paid(figure, days, from, week_starts_on) {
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
        let owed = self.owed(rewards, week_starts_on).into_iter();
        let mut found = Vec::from_iter(owed.map(|(Paid { figure, days, .. }, points)| NextReward {
            kind: figure.entry_kind(),
            points,
            days,
            in_days: 1,
            date: first,
        }));
        for figure in Figure::ALL {
            for (&days, &points) in figure.thresholds(rewards) {
                found.extend(paid_on(figure, days).map(|date| {
                    let in_days = DateRange::new(first, date).day_count();
                    NextReward { kind: figure.entry_kind(), points, days, in_days, date }
                }));
            }
        }
        found
    }

    fn next_daily(&self, rewards: &Rewards, first: Date, streak: u32) -> Option<NextReward> {
        (1..=rewards.daily.len() as u32 + 1).find_map(|in_days| {
            let (days, date) = (streak + in_days, first + (in_days as i32 - 1));
            let points = rewards.daily[rewards.cycle_index(days)?];
            let pays = points > 0 && !self.undone.contains(&date);
            pays.then_some(NextReward { kind: EntryKind::Daily, points, days, in_days, date })
        })
    }

    /// The make-ups that would join the last broken streak to today, if the user can have them all.
    pub fn rescue(&self, rules: &Rules) -> Option<Rescue> {
        let read_on = rules.calendar().streak_date(self.today);
        let broken = self.months.latest_streaks().find(|streak| streak.end < read_on - 1)?;
        let (mut dates, mut cost) = (Vec::new(), 0);
        for date in DateRange::new(broken.end + 1, read_on - 1).dates() {
            if self.months.status(date) == DayStatus::None {
                let left = self.make_ups_left(rules) - dates.len() as u32;
                cost += check_make_up(rules, date, self.today, left, self.points - cost).ok()?;
                dates.push(date);
            }
        }
        let mut mended = self.months.clone();
        dates.iter().for_each(|&date| mended.set(date, DayStatus::MadeUp));
        Some(Rescue { streak: mended.current_streak(read_on), dates, cost })
    }
}

/// Each day's entries for a new user who checks in daily from `start`. It stops when a campaign does.
pub fn perfect_run(rules: &Rules, start: Date, days: u32) -> Vec<Vec<Entry>> {
    let on_day = |day: u32| Now {
        instant: Instant::utc_midnight(start) + i64::from(day) * DAY_MS,
        zone_offset: |_, _| 0,
    };
    let mut member = Member::new(0, DayClock::midnight("UTC"), on_day(0));
    let calendar = rules.calendar();
    (0..days)
        .map(on_day)
        .map_while(|now| {
            member.settle(&calendar, now);
            member.check_in(rules, None, now.instant).ok()?;
            Some(member.take_entries())
        })
        .collect()
}
