//! The rules as docs/rules.md words them: a map of dates, walked a day at a time, with no bits.

use std::collections::{BTreeMap, BTreeSet};

use daybit_core::rules::Thresholds;
use daybit_core::time::{DAY_MS, HOUR_MS, MINUTE_MS};
use daybit_core::{Date, DateRange, DayClock, DayStatus, Instant, Rules, Streak};

use crate::story::{now, zone_offset};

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
    /// The clocks that today has had for an hour or for a check-in, before the present one.
    left_today: Vec<DayClock>,
    today_began: Instant,
    /// The soonest that today may end.
    promised: Instant,
    /// The latest change, unless a check-in has followed it.
    changed_at: Option<Instant>,
    check_ins: Vec<(Date, Instant)>,
    travel_days: Vec<Date>,
    ever_done: BTreeSet<Date>,
    paid: BTreeSet<String>,
    /// The day that was repaired, the index of the figure, and the threshold.
    owed: Vec<(Date, usize, u32)>,
    make_ups_asked_on: Vec<Date>,
}

impl Model {
    pub fn new(rules: Rules, clock: DayClock, at: Instant) -> Self {
        let (days, points, freezes, ever_done, paid, owed, make_ups_asked_on) = Default::default();
        let (left_today, changed_at, check_ins, travel_days) = Default::default();
        let today = clock.today(now(at));
        let today_began = clock.start_of(today, zone_offset);
        Self {
            rules,
            days,
            today,
            points,
            freezes,
            clock,
            left_today,
            today_began,
            promised: today_began,
            changed_at,
            check_ins,
            travel_days,
            ever_done,
            paid,
            owed,
            make_ups_asked_on,
        }
    }

    pub fn current_streak(&self) -> u32 {
        let last_due = self.rules.ends_on.unwrap_or(Date::LATEST).min(self.today - 1);
        let alive = |streak: &&Streak| streak.end >= last_due && streak.start <= last_due + 1;
        naive_streaks(&self.days).iter().find(alive).map_or(0, |it| it.length)
    }

    pub fn day_ends_at(&self) -> Instant {
        let earlier = self.check_ins.iter().filter(|(date, _)| *date < self.today);
        let limits = earlier.map(|&(_, at)| at + (12 * HOUR_MS + MINUTE_MS));
        limits.chain([self.promised, self.start_of(self.today + 1)]).max().expect("an end")
    }

    pub fn pass_time(&mut self, at: Instant) {
        while self.day_ends_at() <= at {
            let began_late = |clock: &DayClock| clock.start_of(self.today, zone_offset) < self.today_began;
            let cut_short = began_late(&self.clock) || self.left_today.iter().any(began_late);
            let ended = self.day_ends_at();
            self.next_day(cut_short, ended);
            self.promised = self.changed_at.map_or(ended, |at| ended.max(at + 61 * MINUTE_MS));
        }
    }

    pub fn change_clock(&mut self, clock: DayClock, first_zone: bool, at: Instant) {
        if clock == self.clock {
            return;
        }
        if self.changed_at.is_none_or(|then| at - then > HOUR_MS) {
            self.promised = self.promised.max(self.day_ends_at().min(at + 6 * HOUR_MS));
            self.left_today.push(self.clock.clone());
        }
        let forwards = self.start_of(self.today) - clock.start_of(self.today, zone_offset);
        let on_the_clock = clock.today(now(at));
        (self.clock, self.changed_at) = (clock, Some(at));
        match self.days.keys().last().copied() {
            None => {
                self.begin(on_the_clock, self.start_of(on_the_clock));
                self.check_ins.clear();
            }
            Some(last_marked) if first_zone => {
                self.begin(self.today.min(on_the_clock.max(last_marked)), at);
                self.pass_time(at);
                if self.today >= on_the_clock {
                    self.begin(self.today, self.start_of(self.today).min(at));
                }
            }
            Some(_) => {
                self.excuse_journey(forwards, at);
                self.pass_time(at);
            }
        }
    }

    pub fn import(&mut self, day: Date, at: Instant) {
        while self.today < day {
            self.next_day(true, at);
            self.changed_at = None;
        }
        if !self.is_done(day) {
            self.days.insert(day, DayStatus::CheckedIn);
        }
    }

    /// `None` is a refusal.
    pub fn check_in(&mut self, at: Instant) -> Option<bool> {
        if self.is_done(self.today) {
            return Some(false);
        }
        self.is_open(self.today).then_some(())?;
        self.check_ins.retain(|&(date, _)| date != self.today);
        self.check_ins.push((self.today, at));
        self.changed_at = None;
        self.complete(self.today, DayStatus::CheckedIn);
        for (day, index, days) in std::mem::take(&mut self.owed) {
            let (name, value) = &self.figures(day)[index];
            if days <= *value && self.paid.insert(format!("{name} {days}")) {
                self.points += self.thresholds()[index][&days];
            }
        }
        Some(true)
    }

    pub fn repair(&mut self, day: Date, status: DayStatus) -> Option<()> {
        if day >= self.today || self.is_done(day) {
            return (day < self.today && status.is_done()).then_some(());
        }
        let before = self.figures(day);
        self.days.insert(day, status);
        let crossed = self.crossed(&before, day);
        self.owed.extend(crossed.into_iter().map(|(index, days)| (day, index, days)));
        Some(())
    }

    /// `None` is a refusal.
    pub fn make_up(&mut self, day: Date) -> Option<bool> {
        if self.is_done(day) {
            return Some(false);
        }
        let rules = self.rules.make_ups?;
        let used = self.make_ups_asked_on.iter().filter(|asked| asked.month() == self.today.month()).count();
        let in_window = (1..=rules.within_days as i32).contains(&(self.today - day));
        if !in_window || !self.is_open(day) || used >= rules.per_month as usize || self.points < rules.cost {
            return None;
        }
        self.points -= rules.cost;
        self.make_ups_asked_on.push(self.today);
        self.complete(day, DayStatus::MadeUp);
        Some(true)
    }

    pub fn undo(&mut self, day: Date) {
        if self.days.remove(&day).is_some_and(DayStatus::is_done) {
            self.ever_done.insert(day);
        }
    }

    pub fn buy_freeze(&mut self) -> Option<()> {
        self.rules.ends_on.is_none_or(|end| self.today <= end).then_some(())?;
        let cost = self.rules.freezes.filter(|rules| self.freezes < rules.max_held)?.cost?;
        self.spend(cost).map(|()| self.freezes += 1)
    }

    pub fn spend(&mut self, points: i64) -> Option<()> {
        (points <= self.points).then(|| self.points -= points)
    }

    fn start_of(&self, day: Date) -> Instant {
        self.clock.start_of(day, zone_offset)
    }

    fn begin(&mut self, day: Date, at: Instant) {
        (self.today, self.today_began, self.promised, self.changed_at) = (day, at, at, None);
        self.left_today.clear();
    }

    fn next_day(&mut self, cut_short: bool, at: Instant) {
        let day = self.today;
        if !self.days.contains_key(&day) && self.is_open(day) && self.current_streak() > 0 {
            if cut_short && self.travel_can_excuse(day, 1) {
                self.travel_days.push(day);
                self.days.insert(day, DayStatus::Excused);
            } else if self.freezes > 0 {
                self.freezes -= 1;
                self.days.insert(day, DayStatus::Excused);
            }
        }
        (self.today, self.today_began, self.promised) = (day + 1, at, at);
        self.left_today.clear();
    }

    fn travel_can_excuse(&self, from: Date, count: usize) -> bool {
        self.travel_days.iter().filter(|&&day| from - day < 30).count() + count <= 4
    }

    fn excuse_journey(&mut self, forwards: i64, at: Instant) {
        let streaks = naive_streaks(&self.days);
        let Some(last) = streaks.iter().rfind(|streak| streak.start < self.today) else { return };
        let missed: Vec<_> = DateRange::new(last.end + 1, self.today - 1).dates().collect();
        let first_ended = self.today_began - (missed.len() as i64 - 1) * DAY_MS;
        let on_the_way = at - first_ended < forwards.abs() || missed.len() == 1 && forwards >= 6 * HOUR_MS;
        let all_missed = missed.iter().all(|&day| self.is_open(day) && !self.days.contains_key(&day));
        if on_the_way && all_missed && self.travel_can_excuse(last.end + 1, missed.len()) {
            for day in missed {
                self.travel_days.push(day);
                self.repair(day, DayStatus::Excused);
            }
        }
    }

    fn is_open(&self, day: Date) -> bool {
        self.rules.check_open_on(day).is_ok()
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

    fn thresholds(&self) -> [Thresholds; 4] {
        let rewards = self.rules.rewards.clone().unwrap_or_default();
        [rewards.streak, rewards.week_total, rewards.month_total, rewards.total]
    }

    /// The thresholds that the figures have reached since `before`, each with its figure's index.
    fn crossed(&self, before: &[(String, u32); 4], day: Date) -> Vec<(usize, u32)> {
        let after = self.figures(day);
        let all = self.thresholds().into_iter().enumerate();
        let all = all.flat_map(|(index, thresholds)| thresholds.into_keys().map(move |days| (index, days)));
        all.filter(|&(index, days)| before[index].1 < days && days <= after[index].1).collect()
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
        for (index, days) in self.crossed(&before.0, day) {
            if self.paid.insert(format!("{} {days}", before.0[index].0)) {
                self.points += self.thresholds()[index][&days];
            }
        }
    }
}
