//! All that the page last heard about one user in one program.

use daybit_api::check_ins::Summary;
use daybit_api::users::Profile;
use daybit_core::member::check_make_up;
use daybit_core::time::{MINUTE_MS, ZoneOffset};
use daybit_core::{
    Date, DateRange, DayClock, DayStatus, Entry, Excuse, History, Instant, Month, MonthMasks, Refusal, Rules,
};
use daybit_web::browser::device_time;
use daybit_web::calendar::{Look, Record};
use serde::{Deserialize, Serialize};

/// The most days of a reward cycle that fit in a row.
const ROW_DAYS: u32 = 7;
/// A freeze that was used longer ago is no news.
const NEWS_DAYS: i32 = 31;

#[derive(Clone, Serialize, Deserialize)]
pub struct Snapshot {
    pub rules: Rules,
    pub profile: Profile,
    pub summary: Summary,
    pub history: History,
    past: Option<Past>,
    /// The last of [`Self::recent_excuses`] whose reason was looked up.
    explained: Option<Date>,
    #[serde(default)]
    frozen_days: Vec<Date>,
    /// The device's zone, while the server has yet to learn it.
    pub assumed_zone: Option<String>,
    /// The server's today. Until it is asked again, `summary.today` may move on from it.
    confirmed_day: Date,
    /// How far the server's clock is ahead of the device's.
    clock_skew_ms: i64,
}

/// Which state of the months before this one has been read.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Past {
    pub revision: i64,
    pub before: Month,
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
        let (explained, frozen_days) =
            earlier.map(|earlier| (earlier.explained, earlier.frozen_days.clone())).unwrap_or_default();
        let earlier = earlier.filter(|_| has_past(&summary));
        Self {
            history: with_month_of(&summary, earlier.map(|earlier| &earlier.history)),
            past: earlier.and_then(|earlier| earlier.past),
            explained,
            frozen_days,
            assumed_zone: None,
            confirmed_day: summary.today,
            clock_skew_ms: summary.now - at,
            rules,
            profile,
            summary,
        }
    }

    /// `None` if the earlier months are up to date, as they are after a check-in.
    pub fn past_to_read(&self) -> Option<Past> {
        let wanted = Past { revision: self.summary.history_revision, before: self.summary.month.month };
        (has_past(&self.summary) && self.past != Some(wanted)).then_some(wanted)
    }

    /// What was read may be behind in this month, which the summary has. It is dropped if it was overtaken.
    pub fn with_past(&self, past: Past, read: History) -> Self {
        if self.past_to_read() != Some(past) {
            return self.clone();
        }
        Self { history: with_month_of(&self.summary, Some(&read)), past: Some(past), ..self.clone() }
    }

    /// The days excused since the user last came before today, latest first.
    fn recent_excuses(&self) -> impl Iterator<Item = Date> {
        let away = (1..=NEWS_DAYS)
            .map(|ago| self.confirmed_day - ago)
            .take_while(|&date| !self.history.is_done(date));
        away.filter(|&date| self.history.status(date) == DayStatus::Excused)
    }

    pub fn has_unexplained_excuse(&self) -> bool {
        self.recent_excuses().next().is_some_and(|date| Some(date) != self.explained)
    }

    pub fn with_excuses(&self, ledger: &[Entry]) -> Self {
        let frozen = ledger.iter().filter(|entry| entry.excuse == Some(Excuse::Freeze));
        let frozen_days = frozen.map(|entry| entry.date).collect();
        Self { explained: self.recent_excuses().next(), frozen_days, ..self.clone() }
    }

    /// The days that used a freeze while the user was away, latest first.
    pub fn recent_freezes(&self) -> Vec<Date> {
        self.recent_excuses().filter(|date| self.frozen_days.contains(date)).collect()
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
        own.revision > summary.revision && own.now >= summary.now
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

    /// Moves on to the day that has begun by `now`. The summary has said how long the streak lasts.
    pub fn roll_over(&mut self, now: Instant, zone_offset: ZoneOffset) {
        let (clock, summary) = (self.clock(), &mut self.summary);
        summary.today = clock.date_at(now, zone_offset).max(summary.today + 1);
        summary.day_ends_at = clock.start_of(summary.today + 1, zone_offset);
        summary.checked_in_today = self.history.is_done(summary.today);
        summary.rescue = None;
        if summary.streak_ends_at.is_some_and(|end| end <= now) {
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

    pub fn can_write(&self) -> bool {
        self.rules.user_access.can_write()
    }

    pub fn make_up_cost(&self, date: Date) -> Result<i64, Refusal> {
        if !self.can_write() {
            return Err(Refusal::MakeUpsOff);
        }
        check_make_up(&self.rules, date, self.summary.today, self.summary.make_ups_left, self.summary.points)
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

fn has_past(summary: &Summary) -> bool {
    summary.first_day.is_some_and(|first| first.month() < summary.month.month)
}

/// The earlier months of a history, and the summary's own.
fn with_month_of(summary: &Summary, past: Option<&History>) -> History {
    let (mut history, view) = (History::default(), &summary.month);
    for (month, masks) in past.into_iter().flat_map(History::months).filter(|(month, _)| *month < view.month)
    {
        history.merge(month, masks);
    }
    history.merge(
        view.month,
        MonthMasks { mask: view.mask, made_up_mask: view.made_up_mask, excused_mask: view.excused_mask },
    );
    history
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
