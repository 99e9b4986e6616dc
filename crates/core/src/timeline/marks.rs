//! Placing marks in days, also when the zone has changed since some were stored.

use std::collections::{BTreeMap, BTreeSet};

use super::{Span, Spans, TimelineDay, TimelineRules};
use crate::time::MAX_CLOCK_SKEW_MS;
use crate::{Bitmap, Date, DateRange, DayClock, Instant, Now, Refusal};

/// One user's days in one timeline.
pub struct Timeline {
    rules: TimelineRules,
    clock: DayClock,
    now: Now,
    stored: BTreeMap<Date, TimelineDay>,
}

impl Timeline {
    pub fn new(rules: TimelineRules, user_zone: Option<&str>, now: Now) -> Self {
        let clock = DayClock::midnight(user_zone.unwrap_or(&rules.time_zone));
        Self { rules, clock, now, stored: BTreeMap::new() }
    }

    /// The zone that new days are written in.
    pub fn time_zone(&self) -> &str {
        &self.clock.time_zone
    }

    /// The dates to [`load`](Self::load) before marking a span: in any zone, no other can touch it.
    pub fn dates_near(span: Span) -> DateRange {
        DateRange::new(span.start.utc_date() - 3, span.end.utc_date() + 2)
    }

    /// Takes in stored days, leaving out the expired ones.
    pub fn load(&mut self, days: impl IntoIterator<Item = TimelineDay>) {
        let kept = days.into_iter().filter(|day| day.expires_at > self.now.instant);
        self.stored.extend(kept.map(|day| (day.date, day)));
    }

    /// The date of a mark made now. After a move west it is later than today, while the stored day lasts.
    pub fn current_date(&self) -> Date {
        let today = self.clock.today(self.now);
        self.stored_at(self.now.instant).map_or(today, |day| day.date.max(today))
    }

    /// All that is on in the loaded days.
    pub fn ranges(&self) -> Spans {
        self.stored.values().flat_map(TimelineDay::ranges).collect()
    }

    /// The stored day, or an empty one.
    pub fn day(&self, date: Date) -> TimelineDay {
        self.stored.get(&date).cloned().unwrap_or_else(|| TimelineDay {
            date,
            span: Span::new(self.midnight(date), self.midnight(date + 1)),
            slot_minutes: self.rules.slot_minutes,
            expires_at: self.midnight(date + self.rules.keep_days as i32),
            slots: Bitmap::default(),
        })
    }

    /// Turns every slot that the span touches on or off, and returns the days that changed.
    pub fn mark(&mut self, span: Span, on: bool) -> Result<Vec<TimelineDay>, Refusal> {
        if span.end - 1 > self.now.instant + MAX_CLOCK_SKEW_MS {
            return Err(Refusal::MarkInFuture { now: self.now.instant });
        }
        let earliest = self.clock.today(self.now) - (self.rules.keep_days as i32 - 1);
        if span.start < self.midnight(earliest) && self.stored_at(span.start).is_none() {
            return Err(Refusal::MarkTooOld { earliest });
        }
        let changed = if on { self.turn_on(span) } else { self.turn_off(span) };
        Ok(changed.into_iter().map(|date| self.day(date)).collect())
    }

    fn turn_on(&mut self, mut rest: Span) -> BTreeSet<Date> {
        let mut changed = BTreeSet::new();
        while rest.start < rest.end {
            let mut day = self.stored_at(rest.start).cloned().unwrap_or_else(|| self.make_room(rest.start));
            // In format 1 an earlier day may begin inside this one, and it holds the marks from there.
            let earlier_starts = self.stored.range(..day.date).map(|(_, earlier)| earlier.span.start);
            let end = earlier_starts.filter(|&start| start > rest.start).fold(day.span.end, Instant::min);
            if day.set(Span::new(rest.start, rest.end.min(end)), true) {
                changed.insert(day.date);
            }
            rest.start = end;
            self.stored.insert(day.date, day);
        }
        changed
    }

    fn turn_off(&mut self, span: Span) -> BTreeSet<Date> {
        self.stored.values_mut().filter_map(|day| day.set(span, false).then_some(day.date)).collect()
    }

    /// After a move east two days overlap, and the earlier one holds the marks.
    fn stored_at(&self, at: Instant) -> Option<&TimelineDay> {
        self.stored.values().find(|day| day.span.contains(at))
    }

    /// A day for an instant that no stored day holds: a new one or, after a change of zone, one made longer.
    fn make_room(&self, at: Instant) -> TimelineDay {
        let mut date = self.clock.date_at(at, self.now.zone_offset);
        let (mut end, expires_at) =
            (self.midnight(date + 1), self.midnight(date + self.rules.keep_days as i32));
        // Zones are up to 26 hours apart, so the date is bounded to keep the days in order of time.
        let previous = self.stored.values().rfind(|day| day.span.start <= at);
        date = previous.map_or(date, |previous| date.max(previous.date));
        for next in self.stored.values().filter(|day| day.span.start > at) {
            (date, end) = (date.min(next.date - 1), end.min(next.span.start));
        }
        let mut day = self.day(date);
        // Its midnight in this zone may come before the previous day's did in another.
        day.span = Span::new(previous.map_or(day.span.start, |it| it.span.start.max(day.span.start)), end);
        day.expires_at = day.expires_at.max(expires_at);
        day
    }

    fn midnight(&self, date: Date) -> Instant {
        self.clock.start_of(date, self.now.zone_offset)
    }
}
