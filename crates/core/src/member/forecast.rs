//! What time will do to a member who does nothing more.

use super::Member;
use super::walk::{Fate, Walk};
use crate::time::ZoneOffset;
use crate::{Calendar, Date, Instant};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Forecast {
    /// When the current streak becomes 0. Until then it keeps its length.
    ///
    /// It is `None` without a streak, and [`Instant::NEVER`] for one that outlasts its campaign.
    pub streak_ends_at: Option<Instant>,
    /// The start and the end of the next day that is due. Missing it uses a freeze, or breaks the streak.
    pub at_risk: Option<(Instant, Instant)>,
}

impl Member {
    pub fn forecast(&self, calendar: &Calendar, zone_offset: ZoneOffset) -> Forecast {
        if calendar.has_ended_by(self.today) {
            let streak_ends_at = (self.current_streak(calendar) > 0).then_some(Instant::NEVER);
            return Forecast { streak_ends_at, at_risk: None };
        }
        let mut walk = Walk::from(self.today, self, calendar);
        let today = walk.fate(self);
        if walk.length == 0 && today != Fate::Done {
            return Forecast::default();
        }
        if self.shift.is_some() {
            return self.forecast_while_travelling(calendar, today, zone_offset);
        }
        let start_of = |date| self.clock.start_of(date, zone_offset);
        let (mut freezes, mut at_risk) = (self.freezes, None);
        while !calendar.has_ended_by(walk.date) {
            let fate = walk.fate(self);
            if fate == Fate::Missed {
                at_risk.get_or_insert_with(|| (start_of(walk.date), start_of(walk.date + 1)));
            }
            match fate {
                Fate::Missed if freezes > 0 => {
                    freezes -= 1;
                    walk.pass(Fate::Excused);
                }
                Fate::Missed | Fate::Closed => {
                    return Forecast { streak_ends_at: Some(start_of(walk.date + 1)), at_risk };
                }
                fate => walk.pass(fate),
            }
        }
        Forecast { streak_ends_at: Some(Instant::NEVER), at_risk }
    }

    pub fn streak_ends_at(&self, calendar: &Calendar, zone_offset: ZoneOffset) -> Option<Instant> {
        self.forecast(calendar, zone_offset).streak_ends_at
    }

    /// Whether the streak ends with today, unless today is done.
    pub fn would_break_today(&self, calendar: &Calendar, zone_offset: ZoneOffset) -> bool {
        self.streak_ends_at(calendar, zone_offset) == Some(self.day_ends_at(zone_offset))
    }

    /// When the last done day ends or ended, on the member's present clock.
    pub fn done_until(&self, zone_offset: ZoneOffset) -> Option<Instant> {
        let last = self.months.last_done()?;
        let by_the_clock = || self.clock.start_of(last + 1, zone_offset).min(self.day_began_at(zone_offset));
        Some(if last == self.today { self.day_ends_at(zone_offset) } else { by_the_clock() })
    }

    /// When a day from today on ends. Travel can make a later one end later than this.
    pub(super) fn end_of(&self, date: Date, zone_offset: ZoneOffset) -> Instant {
        self.clock.start_of(date + 1, zone_offset).max(self.day_ends_at(zone_offset))
    }

    /// After a change of zone, days need not end when the clock says. So this ends them one by one, on a copy.
    fn forecast_while_travelling(
        &self,
        calendar: &Calendar,
        today: Fate,
        zone_offset: ZoneOffset,
    ) -> Forecast {
        let mut tomorrow = self.clone();
        tomorrow.end_today(calendar, zone_offset);
        let (later, day_ends_at) = (tomorrow.forecast(calendar, zone_offset), self.day_ends_at(zone_offset));
        Forecast {
            streak_ends_at: later.streak_ends_at.or(Some(day_ends_at)),
            at_risk: (today == Fate::Missed)
                .then(|| (self.day_began_at(zone_offset), day_ends_at))
                .or(later.at_risk),
        }
    }
}
