//! Rest days and pauses.

use daybit_core::{Date, DateRange, DayOff, DayStatus, Streak};

use super::{Model, naive_streaks};

impl Model {
    /// The streak that holds the day, or ended the day before.
    pub(super) fn streak_around(&self, day: Date) -> Option<Streak> {
        naive_streaks(&self.days).into_iter().rfind(|it| it.start <= day && day - 1 <= it.end)
    }

    pub fn day_off(&self, day: Date) -> Option<DayOff> {
        if self.pauses.iter().chain(self.rules.paused.values()).any(|pause| pause.contains(day)) {
            return Some(DayOff::Paused);
        }
        let earlier = self.schedules.iter().find(|(until, _)| day < *until);
        let schedule = earlier.map_or(&self.rules.schedule, |(_, schedule)| schedule).as_ref()?;
        let is_rest = match (&schedule.weekdays, schedule.per_week) {
            (Some(due), _) => !due.iter().any(|&weekday| weekday as i32 == (day.epoch_days() + 3) % 7),
            (_, per_week) => {
                let from = self.streak_before(day)?.start.max(day.week_start(self.rules.week_starts_on));
                let rested = DateRange::new(from, day - 1)
                    .dates()
                    .filter(|it| self.days_off.get(it) == Some(&DayOff::Rest));
                (rested.count() as u32) < 7 - per_week?
            }
        };
        is_rest.then_some(DayOff::Rest)
    }

    /// Excuses a day that has ended undone, if it was not due. Says whether it did.
    pub(super) fn excuse_if_off(&mut self, day: Date) -> bool {
        let has_joined = self.days.iter().any(|(&earlier, status)| earlier < day && status.is_done());
        let counts = |day_off: &DayOff| {
            self.streak_before(day).is_some()
                || *day_off == DayOff::Paused
                    && (has_joined || self.pauses.iter().any(|pause| pause.contains(day)))
        };
        let day_off =
            self.day_off(day).filter(counts).filter(|_| self.is_open(day) && !self.days.contains_key(&day));
        day_off.inspect(|&day_off| self.take_off(day, day_off)).is_some()
    }

    /// Has the streaks that the changed days are in go on over the days off that follow.
    pub(super) fn bridge(&mut self, changed: DateRange) {
        for day in DateRange::new(changed.from, self.today - 1).dates() {
            if self.streak_before(day).is_some() {
                self.excuse_if_off(day);
            } else if day > changed.to {
                break;
            }
        }
    }

    pub fn pause(&mut self, days: DateRange) {
        self.pauses.push(days);
        self.excuse_past(days);
    }

    pub fn pause_everyone(&mut self, id: &str, days: DateRange) {
        let is_new = !self.rules.paused.values().any(|&known| known == days);
        self.rules.paused.insert(id.to_owned(), days);
        let first_done = self.days.iter().find(|(_, status)| status.is_done()).map(|(&day, _)| day);
        if let Some(first) = first_done.filter(|_| is_new) {
            self.excuse_past(DateRange::new(days.from.max(first), days.to));
        }
    }

    fn excuse_past(&mut self, days: DateRange) {
        let past = DateRange::new(days.from, days.to.min(self.today - 1));
        if past.day_count() == 0 {
            return;
        }
        let before = self.clone();
        for day in past.dates() {
            let was_frozen = self.is_open(day) && !self.is_done(day) && self.frozen.remove(&day);
            self.freezes += u32::from(was_frozen);
            if self.is_open(day)
                && (was_frozen || !self.days.contains_key(&day) || self.days_off.contains_key(&day))
            {
                self.take_off(day, DayOff::Paused);
            }
        }
        self.bridge(past);
        self.owed.extend(self.crossed(&before, past.to));
    }

    fn take_off(&mut self, day: Date, day_off: DayOff) {
        self.days.insert(day, DayStatus::Excused);
        self.days_off.insert(day, day_off);
    }

    /// The streak that has a done day before this one, and reaches it.
    fn streak_before(&self, day: Date) -> Option<Streak> {
        let has_begun = |it: &Streak| DateRange::new(it.start, day - 1).dates().any(|day| self.is_done(day));
        self.streak_around(day).filter(has_begun)
    }
}
