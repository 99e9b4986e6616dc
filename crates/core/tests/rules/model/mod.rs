//! The rules as docs/rules.md words them: a map of dates, walked a day at a time, with no bits.

mod days_off;
mod prizes;

use std::collections::{BTreeMap, BTreeSet};

use daybit_core::rules::Schedule;
use daybit_core::time::{DAY_MS, HOUR_MS, MINUTE_MS};
use daybit_core::{Date, DateRange, DayClock, DayOff, DayStatus, Instant, Prize, Rules, Streak};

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

#[derive(Clone)]
pub struct Model {
    pub rules: Rules,
    pub days: Days,
    pub today: Date,
    pub points: i64,
    pub items: BTreeMap<String, i64>,
    pub freezes: u32,
    pub tags: Vec<String>,
    pub days_off: BTreeMap<Date, DayOff>,
    pauses: Vec<DateRange>,
    /// Each earlier one, with the day on which the next began.
    schedules: Vec<(Date, Option<Schedule>)>,
    frozen: BTreeSet<Date>,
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
    undone: BTreeSet<Date>,
    /// The day that reached a threshold, the index of the figure, and the threshold.
    paid: Vec<(Date, usize, u32)>,
    /// The same for those that a repair or a pause reached.
    owed: Vec<(Date, usize, u32)>,
    make_ups_asked_on: Vec<Date>,
}

impl Model {
    pub fn new(rules: Rules, clock: DayClock, at: Instant) -> Self {
        let (days, points, freezes, undone, paid, owed, make_ups_asked_on) = Default::default();
        let (left_today, changed_at, check_ins, travel_days) = Default::default();
        let (items, tags, days_off, pauses, schedules, frozen) = Default::default();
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
            undone,
            items,
            tags,
            days_off,
            pauses,
            schedules,
            frozen,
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
            self.days_off.remove(&day);
            self.bridge(DateRange::new(day, self.today));
        }
    }

    pub fn change_schedule(&mut self, schedule: Option<Schedule>) {
        let old = std::mem::replace(&mut self.rules.schedule, schedule);
        if !self.days.is_empty() && old != self.rules.schedule {
            self.schedules.push((self.today, old));
        }
    }

    /// `None` is a refusal.
    pub fn check_in(&mut self, pay: bool, at: Instant) -> Option<bool> {
        if self.is_done(self.today) {
            return Some(false);
        }
        self.is_open(self.today).then_some(())?;
        self.check_ins.retain(|&(date, _)| date != self.today);
        self.check_ins.push((self.today, at));
        self.changed_at = None;
        self.complete(self.today, DayStatus::CheckedIn, pay);
        Some(true)
    }

    pub fn repair(&mut self, day: Date, status: DayStatus) -> Option<()> {
        if day >= self.today || self.is_done(day) {
            return (day < self.today && status.is_done()).then_some(());
        }
        let before = self.clone();
        if self.days.insert(day, status) != Some(status) {
            self.days_off.remove(&day);
            self.bridge(DateRange::new(day, day));
        }
        self.owed.extend(self.crossed(&before, day));
        Some(())
    }

    /// `None` is a refusal.
    pub fn make_up(&mut self, day: Date) -> Option<bool> {
        if self.is_done(day) {
            return Some(false);
        }
        let rules = self.rules.make_ups.clone()?;
        let used = self.make_ups_asked_on.iter().filter(|asked| asked.month() == self.today.month()).count();
        let in_window = (1..=rules.within_days as i32).contains(&(self.today - day));
        (in_window && self.is_open(day) && used < rules.per_month as usize).then_some(())?;
        self.spend(&rules.cost)?;
        self.make_ups_asked_on.push(self.today);
        self.complete(day, DayStatus::MadeUp, true);
        Some(true)
    }

    pub fn undo(&mut self, day: Date) {
        self.days_off.remove(&day);
        self.frozen.remove(&day);
        if self.days.remove(&day).is_some_and(DayStatus::is_done) {
            self.undone.insert(day);
            self.bridge(DateRange::new(day, day));
        }
    }

    pub fn buy_freeze(&mut self) -> Option<()> {
        self.rules.ends_on.is_none_or(|end| self.today <= end).then_some(())?;
        let cost = self.rules.freezes.clone().filter(|rules| self.freezes < rules.max_held)?.cost?;
        self.spend(&cost).map(|()| self.freezes += 1)
    }

    pub fn spend(&mut self, cost: &Prize) -> Option<()> {
        self.can_pay(cost).then(|| self.receive(cost, -1))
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
        if !self.excuse_if_off(day)
            && !self.days.contains_key(&day)
            && self.is_open(day)
            && self.current_streak() > 0
        {
            if cut_short && self.travel_can_excuse(day, 1) {
                self.travel_days.push(day);
                self.days.insert(day, DayStatus::Excused);
            } else if self.freezes > 0 {
                self.freezes -= 1;
                self.frozen.insert(day);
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
                if !self.days.contains_key(&day) {
                    self.travel_days.push(day);
                    self.repair(day, DayStatus::Excused);
                }
            }
        }
    }

    fn is_open(&self, day: Date) -> bool {
        self.rules.check_open_on(day).is_ok()
    }

    fn is_done(&self, day: Date) -> bool {
        self.days.get(&day).is_some_and(|status| status.is_done())
    }
}
