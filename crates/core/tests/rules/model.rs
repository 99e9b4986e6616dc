//! The rules as docs/rules.md words them: a map of dates, walked a day at a time, with no bits.

use std::collections::{BTreeMap, BTreeSet};

use daybit_core::time::DAY_MS;
use daybit_core::{Date, DateRange, DayClock, DayStatus, Instant, Rules, Streak};

use crate::story::now;

pub type Days = BTreeMap<Date, DayStatus>;

pub fn naive_streaks(days: &Days) -> Vec<Streak> {
    let starts = days.keys().filter(|&&day| !days.contains_key(&(day - 1)));
    let runs = starts.map(|&start| {
        let run: Vec<_> = (0..).map_while(|offset| days.get(&(start + offset))).collect();
        let length = run.iter().filter(|status| status.is_done()).count() as u32;
        Streak { start, end: start + (run.len() as i32 - 1), length }
    });
    runs.filter(|streak| streak.length > 0).collect()
}

pub struct Model {
    pub rules: Rules,
    pub days: Days,
    pub today: Date,
    pub points: i64,
    pub freezes: u32,
    clock: DayClock,
    ever_done: BTreeSet<Date>,
    paid: BTreeSet<String>,
    make_ups_asked_on: Vec<Date>,
    went_back_at: Option<Instant>,
}

impl Model {
    pub fn new(rules: Rules, clock: DayClock, at: Instant) -> Self {
        let (days, points, freezes, ever_done, paid, make_ups_asked_on, went_back_at) = Default::default();
        let today = clock.today(now(at));
        Self { rules, days, today, points, freezes, clock, ever_done, paid, make_ups_asked_on, went_back_at }
    }

    pub fn current_streak(&self) -> u32 {
        naive_streaks(&self.days).iter().find(|streak| streak.end >= self.today - 1).map_or(0, |it| it.length)
    }

    pub fn pass_time(&mut self, at: Instant) {
        while self.today < self.clock.today(now(at)) {
            if !self.days.contains_key(&self.today) && self.current_streak() > 0 && self.freezes > 0 {
                self.freezes -= 1;
                self.days.insert(self.today, DayStatus::Excused);
            }
            self.today = self.today + 1;
        }
    }

    pub fn change_clock(&mut self, clock: DayClock, at: Instant) {
        let (old, new) = (self.clock.today(now(at)), clock.today(now(at)));
        self.clock = clock;
        while self.today < new {
            if self.current_streak() > 0 {
                self.days.entry(self.today).or_insert(DayStatus::Excused);
            }
            self.today = self.today + 1;
        }
        let rested = self.went_back_at.is_none_or(|then| at - then >= 30 * DAY_MS);
        match self.days.keys().last() {
            None if new < old => self.today = new,
            Some(&last) if new < old && rested && last < self.today => {
                self.today = new.max(last);
                self.went_back_at = Some(at);
            }
            _ => {}
        }
    }

    pub fn check_in(&mut self) -> bool {
        let is_new = !self.is_done(self.today);
        if is_new {
            self.complete(self.today, DayStatus::CheckedIn);
        }
        is_new
    }

    /// `None` is a refusal.
    pub fn make_up(&mut self, day: Date) -> Option<bool> {
        if self.is_done(day) {
            return Some(false);
        }
        let rules = self.rules.make_ups?;
        let used = self.make_ups_asked_on.iter().filter(|asked| asked.month() == self.today.month()).count();
        let in_window = (1..=rules.within_days as i32).contains(&(self.today - day));
        if !in_window || used >= rules.per_month as usize || self.points < rules.cost {
            return None;
        }
        self.points -= rules.cost;
        self.make_ups_asked_on.push(self.today);
        self.complete(day, DayStatus::MadeUp);
        Some(true)
    }

    pub fn buy_freeze(&mut self) -> Option<()> {
        let cost = self.rules.freezes.filter(|rules| self.freezes < rules.max_held)?.cost?;
        self.spend(cost).map(|()| self.freezes += 1)
    }

    pub fn spend(&mut self, points: i64) -> Option<()> {
        (points <= self.points).then(|| self.points -= points)
    }

    fn is_done(&self, day: Date) -> bool {
        self.days.get(&day).is_some_and(|status| status.is_done())
    }

    /// Each figure, under a name that is the same for as long as its thresholds pay only once.
    fn figures(&self, day: Date) -> [(String, u32); 4] {
        let done_in = |range: DateRange| range.dates().filter(|&day| self.is_done(day)).count() as u32;
        let week = DateRange::week_of(day, self.rules.week_starts_on);
        [
            ("streak".to_owned(), naive_streaks(&self.days).iter().map(|it| it.length).max().unwrap_or(0)),
            (format!("week {}", week.from), done_in(week)),
            (format!("month {}", day.month()), done_in(day.month().range())),
            ("total".to_owned(), self.days.values().filter(|status| status.is_done()).count() as u32),
        ]
    }

    fn worth_of_all_streaks(&self, worth: impl Fn(u32) -> i64) -> i64 {
        naive_streaks(&self.days).iter().map(|streak| worth(streak.length)).sum()
    }

    fn complete(&mut self, day: Date, status: DayStatus) {
        let (rewards, freezes) = (self.rules.rewards.clone().unwrap_or_default(), self.rules.freezes);
        let cycle = |length| rewards.daily.iter().cycle().take(length as usize).sum();
        let multiples =
            |length| freezes.and_then(|it| it.earn_every).map_or(0, |every| i64::from(length / every));
        let measure = |model: &Self| {
            (model.figures(day), model.worth_of_all_streaks(cycle), model.worth_of_all_streaks(multiples))
        };
        let before = measure(self);
        self.days.insert(day, status);
        let after = measure(self);

        if self.ever_done.insert(day) {
            self.points += (after.1 - before.1).max(0);
            self.freezes +=
                u32::from(after.2 > before.2 && freezes.is_some_and(|it| self.freezes < it.max_held));
        }
        let thresholds = [&rewards.streak, &rewards.week_total, &rewards.month_total, &rewards.total];
        for (index, thresholds) in thresholds.into_iter().enumerate() {
            let ((name, old), (_, new)) = (&before.0[index], &after.0[index]);
            for (days, points) in thresholds {
                if old < days && days <= new && self.paid.insert(format!("{name} {days}")) {
                    self.points += points;
                }
            }
        }
    }
}
