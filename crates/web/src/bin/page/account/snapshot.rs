//! All that the page last heard about one user in one program.

use daybit_api::check_ins::{HistoryView, Summary};
use daybit_api::users::Profile;
use daybit_core::member::check_make_up;
use daybit_core::time::{MINUTE_MS, ZoneOffset};
use daybit_core::{Date, DateRange, DayClock, DayStatus, History, Instant, Refusal, Rules};
use daybit_web::browser::device_time;
use daybit_web::calendar::{Look, Record};
use serde::{Deserialize, Serialize};

/// The most days of a reward cycle that fit in a row.
const ROW_DAYS: u32 = 7;

#[derive(Clone, Serialize, Deserialize)]
pub struct Snapshot {
    pub rules: Rules,
    pub profile: Profile,
    pub summary: Summary,
    pub history: History,
    /// The revision at which the whole history was last read.
    pub history_revision: i64,
    /// The device's zone, while the server has yet to learn it.
    pub assumed_zone: Option<String>,
    /// The server's today. Until it is asked again, `summary.today` may move on from it.
    confirmed_day: Date,
    /// How far the server's clock is ahead of the device's.
    clock_skew_ms: i64,
}

impl Snapshot {
    /// `earlier` lends its history, until that is read again.
    pub fn new(
        rules: Rules,
        profile: Profile,
        summary: Summary,
        earlier: Option<&Self>,
        at: Instant,
    ) -> Self {
        let earlier = earlier.filter(|earlier| earlier.summary.user == summary.user);
        let mut history = earlier.map(|earlier| earlier.history.clone()).unwrap_or_default();
        for (date, &status) in summary.month.month.range().dates().zip(&summary.month.days) {
            history.set(date, status);
        }
        Self {
            history,
            history_revision: earlier.map_or(0, |earlier| earlier.history_revision),
            assumed_zone: None,
            confirmed_day: summary.today,
            clock_skew_ms: summary.now - at,
            rules,
            profile,
            summary,
        }
    }

    pub fn with_history(&self, read: HistoryView) -> Self {
        let mut history = read.months;
        // The user checked in while it was on its way.
        if read.revision < self.summary.revision {
            let month = self.confirmed_day.month();
            history.merge(month, self.history.month(month));
        }
        Self { history, history_revision: read.revision, ..self.clone() }
    }

    pub fn now(&self) -> Instant {
        device_time() + self.clock_skew_ms
    }

    pub fn clock(&self) -> DayClock {
        self.rules.calendar().clock_for(Some(&self.summary.time_zone), self.profile.day_starts_at)
    }

    /// Replies can overtake each other.
    pub fn is_newer_than(&self, summary: &Summary) -> bool {
        let own = &self.summary;
        own.user == summary.user && own.revision > summary.revision && own.now >= summary.now
    }

    /// Exact for a user without a marked day, whose today may move either way.
    pub fn assume_zone(&mut self, zone: String, zone_offset: ZoneOffset) {
        self.summary.time_zone.clone_from(&zone);
        self.assumed_zone = Some(zone);
        let clock = self.clock();
        self.confirmed_day = clock.date_at(self.summary.now, zone_offset);
        self.summary.today = self.confirmed_day;
        self.summary.day_ends_at = clock.start_of(self.confirmed_day + 1, zone_offset);
    }

    /// Moves on to the day that has begun by `now`, as far as that can be told without the server.
    pub fn roll_over(&mut self, now: Instant, zone_offset: ZoneOffset) {
        let (clock, summary) = (self.clock(), &mut self.summary);
        summary.today = clock.date_at(now, zone_offset).max(summary.today + 1);
        summary.day_ends_at = clock.start_of(summary.today + 1, zone_offset);
        summary.checked_in_today = self.history.is_done(summary.today);
        summary.rescue = None;
        let ended = DateRange::new(self.confirmed_day, summary.today - 1);
        if ended.dates().filter(|&date| self.history.status(date) == DayStatus::None).count()
            > summary.freezes as usize
        {
            summary.streak.current = 0;
        }
    }

    pub fn minutes_left(&self, now: Instant) -> u32 {
        ((self.summary.day_ends_at - now + MINUTE_MS - 1) / MINUTE_MS).max(1) as u32
    }

    pub fn done_this_month(&self) -> u32 {
        self.history.month(self.summary.today.month()).mask.count()
    }

    pub fn record(&self, pending: Vec<Date>) -> Record {
        let mut record = Record { pending, ..Record::new(&self.summary, &self.rules, self.history.clone()) };
        record.known.to = self.confirmed_day - 1;
        if self.history.total() != self.summary.total_days {
            record.known.from = self.confirmed_day.month().first();
        }
        let window = self.rules.make_ups.map_or(0, |make_ups| make_ups.within_days);
        let open = |&date: &Date| matches!(record.look(date), Look::Missed | Look::Excused);
        let recent = DateRange::new(record.today - window as i32, record.today).dates();
        record.offered = recent.filter(open).filter(|&date| self.make_up_cost(date).is_ok()).collect();
        record
    }

    pub fn make_up_cost(&self, date: Date) -> Result<i64, Refusal> {
        check_make_up(&self.rules, date, self.summary.today, self.summary.make_ups_left, self.summary.points)
    }

    pub fn streak_if_made_up(&self, date: Date) -> u32 {
        let mut history = self.history.clone();
        history.set(date, DayStatus::MadeUp);
        history.current_streak(self.summary.today)
    }

    /// The day of the streak that today is, or would be.
    pub fn streak_day(&self) -> u32 {
        self.summary.streak.current + u32::from(!self.summary.checked_in_today)
    }

    /// The streak's days around today, each with what the cycle pays for it.
    pub fn cycle_row(&self) -> Vec<(u32, i64)> {
        let Some(rewards) = &self.rules.rewards else { return Vec::new() };
        let prize = |day| Some((day, rewards.daily[rewards.cycle_index(day)?]));
        row_around(self.streak_day(), rewards.daily.len() as u32).filter_map(prize).collect()
    }
}

/// A whole round of a short cycle, or a week of a flat or long one.
fn row_around(day: u32, cycle_days: u32) -> std::ops::Range<u32> {
    let round = if cycle_days <= 1 { ROW_DAYS } else { cycle_days };
    let (length, into_round) = (round.min(ROW_DAYS), day.saturating_sub(1) % round);
    let first = day - into_round + (into_round / length * length).min(round - length);
    first..first + length
}

#[cfg(test)]
mod tests {
    use super::row_around;

    #[test]
    fn the_row_holds_today_and_stays_in_one_round() {
        for (day, cycle_days, row) in
            [(1, 1, 1..8), (8, 1, 8..15), (5, 3, 4..7), (7, 7, 1..8), (30, 30, 24..31), (39, 30, 38..45)]
        {
            assert_eq!(row_around(day, cycle_days), row, "day {day} of a cycle of {cycle_days}");
        }
    }
}
