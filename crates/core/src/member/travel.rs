//! What a change of zone or day start does: it moves the end of today, and leaves its date alone.

use serde::{Deserialize, Serialize};

use super::Member;
use crate::rules::Calendar;
use crate::time::{DAY_MS, HOUR_MS, MINUTE_MS, ZoneOffset};
use crate::{Date, DateRange, DayClock, DayStatus, EntryKind, Excuse, Instant, Invalid, Now};

/// A change that brings the end of today nearer leaves at least this much of it.
const NOTICE_MS: i64 = 6 * HOUR_MS;
/// No stretch this long holds more than two check-ins.
const TWO_CHECK_INS_MS: i64 = 12 * HOUR_MS;
/// A change can be taken back this soon, unless the user has checked in since. The minute lets a full hour count.
const TRIAL_MS: i64 = HOUR_MS + MINUTE_MS;
/// A flight that moves the clock this far forwards can take up a whole date.
const LONG_HAUL_MS: i64 = 6 * HOUR_MS;
/// Travel excuses at most this many days in any [`TRAVEL_WINDOW_DAYS`].
const TRAVEL_DAYS: usize = 4;
const TRAVEL_WINDOW_DAYS: i32 = 30;

/// How today differs from that date on the user's clock, from a change until the two agree again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct Shift {
    began_at: Instant,
    earliest_end: Instant,
    /// Whether today began late by a clock that the user has since left.
    cut_short: bool,
    /// Until when the latest change can be taken back.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    trial_ends_at: Option<Instant>,
}

impl Shift {
    pub(super) fn beginning(at: Instant) -> Self {
        Self { began_at: at, earliest_end: at, cut_short: false, trial_ends_at: None }
    }

    /// The shift of the day that begins `at`. There is none if the user's clock begins that day then too, and the
    /// change can no longer be taken back.
    pub(super) fn next_day(self, at: Instant, on_the_clock: Instant) -> Option<Self> {
        // No date is skipped while the change can be taken back, since today never goes back.
        let earliest_end = self.trial_ends_at.map_or(at, |trial_end| trial_end.max(at));
        (at != on_the_clock || earliest_end > at).then_some(Self {
            began_at: at,
            earliest_end,
            cut_short: false,
            ..self
        })
    }
}

impl Member {
    pub(super) fn day_began_at(&self, zone_offset: ZoneOffset) -> Instant {
        self.shift.map_or_else(|| self.clock.start_of(self.today, zone_offset), |shift| shift.began_at)
    }

    pub fn day_ends_at(&self, zone_offset: ZoneOffset) -> Instant {
        let on_the_clock = self.clock.start_of(self.today + 1, zone_offset);
        self.shift.map_or(on_the_clock, |shift| on_the_clock.max(self.held_until(self.today, shift)))
    }

    /// Changes the zone or the day start. No stored date moves.
    ///
    /// `first_zone` says that the user has never had a zone, so that their days so far were only a guess.
    pub fn change_clock(&mut self, calendar: &Calendar, clock: DayClock, first_zone: bool, now: Now) {
        if clock == self.clock {
            return;
        }
        self.settle(calendar, now);
        let shift = self.shift_on_leaving_clock(now);
        let [old_start, new_start] = [&self.clock, &clock].map(|it| it.start_of(self.today, now.zone_offset));
        let day_starts_at = clock.day_starts_at;
        self.clock = clock;
        self.record(now.instant, self.today, EntryKind::ZoneChange).day_starts_at = Some(day_starts_at);

        match self.months.last_marked() {
            None => {
                (self.today, self.shift) = (self.clock.today(now), None);
                self.last_check_ins.clear();
            }
            Some(last_marked) if first_zone => self.adopt_clock(calendar, last_marked, now),
            Some(_) => {
                self.shift = Some(shift);
                self.excuse_journey(
                    calendar,
                    old_start - new_start,
                    now.instant - shift.began_at,
                    now.instant,
                );
                // Taking a change back ends a day that only the change had kept open.
                self.settle(calendar, now);
            }
        }
    }

    /// When the user's days are in step with their clock again after a change. That is `now` if they already are.
    pub fn takes_effect_at(&self, now: Now) -> Instant {
        self.dates_off_the_clock(now).last().map_or(now.instant, |&(_, until)| until)
    }

    /// The dates that will be the user's today while it differs from the date on their clock.
    ///
    /// Each comes with the end of that difference: when the date ends or, if it is ahead, when the clock reaches it.
    pub fn dates_off_the_clock(&self, now: Now) -> Vec<(Date, Instant)> {
        let start_of = |date| self.clock.start_of(date, now.zone_offset);
        let (mut date, mut shift, mut dates) = (self.today, self.shift, Vec::new());
        while let Some(held) = shift.filter(|&shift| self.held_until(date, shift) > start_of(date + 1)) {
            let until = self.held_until(date, held);
            dates.push((date, until));
            date = date + 1;
            shift = held.next_day(until, start_of(date));
        }
        if dates.is_empty() {
            dates.push((date, start_of(date)));
        }
        dates.retain(|&(_, until)| until > now.instant);
        dates
    }

    /// Remembers the time, for the limit of two check-ins in 12 hours. The latest change can no longer be taken back.
    pub(super) fn note_check_in(&mut self, at: Instant) {
        self.last_check_ins.insert(self.today, at);
        if self.last_check_ins.len() > 2 {
            self.last_check_ins.pop_first();
        }
        if let Some(shift) = &mut self.shift {
            shift.trial_ends_at = None;
        }
    }

    pub(super) fn is_cut_short(&self, zone_offset: ZoneOffset) -> bool {
        let began_late = |shift: Shift| shift.began_at > self.clock.start_of(self.today, zone_offset);
        self.shift.is_some_and(|shift| shift.cut_short || began_late(shift))
    }

    pub(super) fn travel_days_left(&self, date: Date) -> usize {
        let used = self.travel_days.iter().filter(|&&used| used > date - TRAVEL_WINDOW_DAYS).count();
        TRAVEL_DAYS.saturating_sub(used)
    }

    pub(super) fn excuse_for_travel(&mut self, at: Instant, date: Date) {
        self.travel_days.push(date);
        self.travel_days.sort();
        if self.travel_days.len() > TRAVEL_DAYS {
            self.travel_days.remove(0);
        }
        self.excuse(at, date, Excuse::Travel);
    }

    pub(super) fn validate_travel(&self) -> Result<(), Invalid> {
        // Any clock ends a date within three days of its start in UTC.
        let latest = Instant::utc_midnight(self.today + 4);
        let in_time = |shift: Shift| {
            shift.began_at.max(shift.earliest_end) <= latest && shift.trial_ends_at <= Some(latest)
        };
        Invalid::unless(self.shift.is_none_or(in_time), "shift", "must not reach days past today")?;
        let possible = |(&date, &at): (&Date, &Instant)| at <= Instant::utc_midnight(date + 4);
        let two_at_most = self.last_check_ins.len() <= 2 && self.last_check_ins.iter().all(possible);
        Invalid::unless(two_at_most, "last_check_ins", "must be at most two, each made on its date")?;
        let few_enough = self.travel_days.len() <= TRAVEL_DAYS;
        Invalid::unless(few_enough, "travel_days", format_args!("must be at most {TRAVEL_DAYS} dates"))
    }

    /// The day cannot end before this, whatever the clock says.
    fn held_until(&self, date: Date, shift: Shift) -> Instant {
        let Some((_, &checked_in_at)) = self.last_check_ins.range(..date).next_back() else {
            return shift.earliest_end;
        };
        let next_minute = checked_in_at + (MINUTE_MS - checked_in_at.epoch_ms().rem_euclid(MINUTE_MS));
        shift.earliest_end.max(next_minute + TWO_CHECK_INS_MS)
    }

    /// What a change of clock must respect about today: when it began, and the earliest that it may end.
    fn shift_on_leaving_clock(&self, now: Now) -> Shift {
        let on_the_clock = || self.clock.start_of(self.today, now.zone_offset).min(now.instant);
        let mut shift = self.shift.unwrap_or_else(|| Shift::beginning(on_the_clock()));
        if shift.trial_ends_at.is_none_or(|trial_end| now.instant >= trial_end) {
            let with_notice = self.day_ends_at(now.zone_offset).min(now.instant + NOTICE_MS);
            shift.earliest_end = shift.earliest_end.max(with_notice);
            shift.cut_short = self.is_cut_short(now.zone_offset);
        }
        Shift { trial_ends_at: Some(now.instant + TRIAL_MS), ..shift }
    }

    /// Moves today to the clock's date without notice, but never to before a marked day.
    fn adopt_clock(&mut self, calendar: &Calendar, last_marked: Date, now: Now) {
        let on_the_clock = self.clock.today(now);
        self.today = self.today.min(on_the_clock.max(last_marked));
        self.shift = Some(Shift::beginning(now.instant));
        self.settle(calendar, now);
        if self.today >= on_the_clock {
            // The user has lived this date from its start, so it is not cut short.
            self.shift =
                Some(Shift::beginning(self.clock.start_of(self.today, now.zone_offset).min(now.instant)));
        }
    }

    /// Excuses the days just missed, if the old clock may have ended them while the user was on the new one.
    fn excuse_journey(&mut self, calendar: &Calendar, forwards_ms: i64, into_today_ms: i64, at: Instant) {
        let Some(broken) = self.months.latest_streaks().find(|streak| streak.start < self.today) else {
            return;
        };
        let missed = DateRange::new(broken.end + 1, self.today - 1);
        let count = missed.day_count() as usize;
        let since_first_ended_ms = into_today_ms + (count as i64 - 1) * DAY_MS;
        let on_the_way =
            since_first_ended_ms < forwards_ms.abs() || count == 1 && forwards_ms >= LONG_HAUL_MS;
        let was_missed = |date| calendar.is_open_on(date) && self.months.status(date) == DayStatus::None;
        if on_the_way && count <= self.travel_days_left(missed.from) && missed.dates().all(was_missed) {
            for date in missed.dates() {
                // Excusing the day before may have let the streak rest on this one.
                if self.months.status(date) == DayStatus::None {
                    self.mend(calendar, DateRange::new(date, date), |member| {
                        member.excuse_for_travel(at, date)
                    });
                }
            }
        }
    }
}
