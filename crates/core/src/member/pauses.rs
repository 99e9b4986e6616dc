//! Days on which nothing is due.

use serde::{Deserialize, Serialize};

use super::Member;
use crate::rules::{MAX_MAKE_UP_DAYS, is_default, validate_pause};
use crate::{
    Calendar, Date, DateRange, DayOff, DayStatus, EntryKind, Instant, Invalid, Month, Refusal, Rules,
};

/// Pauses that ended over a year ago do not count. They are forgotten, and their days stay excused.
const MAX_PAUSES: usize = 400;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct Pause {
    /// `null` for the days that had passed of one that was since deleted or moved.
    pub id: Option<String>,
    pub days: DateRange,
    /// Whether the user took it, so that it counts against `days_per_year`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub by_user: bool,
}

impl Member {
    /// The pauses that have not been deleted, with their ids.
    pub fn pauses(&self) -> impl Iterator<Item = (&str, &Pause)> {
        self.pauses.iter().filter_map(|pause| Some((pause.id.as_deref()?, pause)))
    }

    /// Of the pauses that hold this date, the user's or the program's, the one that lasts longest.
    pub fn pause_on(&self, calendar: &Calendar, date: Date) -> Option<DateRange> {
        let all = self.pauses.iter().map(|pause| pause.days).chain(calendar.paused.iter().copied());
        all.filter(|days| days.contains(date)).max_by_key(|days| days.to)
    }

    /// How many more days of this year the user may pause. `None` where users may not.
    pub fn pause_days_left(&self, rules: &Rules) -> Option<u32> {
        Some(rules.pauses?.days_per_year.saturating_sub(days_taken(&self.pauses, self.today.month().year())))
    }

    /// Makes or changes the pause with this id. Days that have passed stay as they are when it no longer holds them.
    pub fn pause(
        &mut self,
        rules: &Rules,
        id: &str,
        days: DateRange,
        by_user: bool,
        note: Option<String>,
        at: Instant,
    ) -> Result<(), Refusal> {
        let old = self.pauses().find(|&(known, _)| known == id).map(|(_, pause)| pause.clone());
        if old.as_ref().is_some_and(|old| old.days == days) {
            return Ok(());
        }
        let first_added = days.dates().find(|&date| old.as_ref().is_none_or(|old| !old.days.contains(date)));
        let pause = Pause {
            id: Some(id.to_owned()),
            days,
            by_user: old.as_ref().map_or(by_user, |old| old.by_user && (by_user || first_added.is_none())),
        };
        let mut pauses = self.pauses_without(id, Some(days));
        pauses.push(pause.clone());
        if let Some(first_added) = first_added.filter(|_| by_user) {
            self.check_own_pause(rules, &pause, first_added, &pauses)?;
        }
        if first_added.is_some() && pauses.len() > MAX_PAUSES {
            return Err(Refusal::TooManyPauses(MAX_PAUSES));
        }
        self.pauses = pauses;
        let entry = self.record(at, self.today, EntryKind::Pause);
        (entry.reference, entry.pause, entry.note) = (pause.id, Some(days), note);
        self.excuse_paused(&rules.calendar(), days, at);
        Ok(())
    }

    /// Ends the pause with this id, if there is one. The days of it that have passed stay excused.
    pub fn end_pause(&mut self, id: &str, at: Instant) {
        if self.pauses().any(|(known, _)| known == id) {
            self.pauses = self.pauses_without(id, None);
            self.record(at, self.today, EntryKind::PauseEnded).reference = Some(id.to_owned());
        }
    }

    /// Excuses the paused days among these, which ended with no streak alive.
    pub(super) fn mark_pauses(&mut self, calendar: &Calendar, ended: DateRange) {
        let for_everyone = calendar.paused.iter().map(|&days| self.since_joining(days));
        let all: Vec<_> = self.pauses.iter().map(|pause| pause.days).chain(for_everyone).collect();
        for date in all.into_iter().flat_map(|days| days.within(ended).dates()) {
            if calendar.is_open_on(date) && self.months.status(date) == DayStatus::None {
                self.months.set_day_off(date, DayOff::Paused);
            }
        }
    }

    /// A pause for everyone leaves no mark before a user's first done day.
    pub(super) fn since_joining(&self, days: DateRange) -> DateRange {
        days.within(DateRange::new(self.months.first_done().unwrap_or(Date::LATEST), Date::LATEST))
    }

    /// Excuses those of a new pause's days that have passed, and returns the freezes that they used.
    pub(super) fn excuse_paused(&mut self, calendar: &Calendar, days: DateRange, at: Instant) {
        let past = DateRange::new(days.from, days.to.min(self.today - 1));
        if past.day_count() == 0 {
            return;
        }
        let breaks = self.breaks(calendar, past.from);
        self.mend(calendar, past, |member| {
            for date in past.dates().filter(|&date| calendar.is_open_on(date)) {
                if member.is_frozen(date) {
                    member.give_freezes(1);
                    member.thaw(at, date);
                } else if member.months.status(date) != DayStatus::None
                    && member.months.day_off(date).is_none()
                {
                    continue;
                }
                member.months.set_day_off(date, DayOff::Paused);
            }
        });
        self.record_mending(calendar, past.from, &breaks, at);
    }

    pub(super) fn validate_pauses(&self) -> Result<(), Invalid> {
        Invalid::unless_few(self.pauses.len(), 2 * MAX_PAUSES, "pauses", "pauses")?;
        self.pauses.iter().try_for_each(|pause| validate_pause(pause.days).map_err(|it| it.inside("pauses")))
    }

    /// The pauses, less the one with this id. `kept` are its new days, if it is being changed.
    ///
    /// If the user took it, its days that have passed stay as a pause without an id. Otherwise deleting a pause
    /// would give them back to the year's allowance.
    fn pauses_without(&self, id: &str, kept: Option<DateRange>) -> Vec<Pause> {
        let remains = |pause: &Pause| {
            if pause.id.as_deref() != Some(id) {
                return Some(pause.clone());
            }
            let days = DateRange::new(pause.days.from, pause.days.to.min(self.today - 1));
            let is_gone = days.day_count() == 0 || kept.is_some_and(|kept| days.within(kept) == days);
            (pause.by_user && !is_gone).then_some(Pause { id: None, days, by_user: true })
        };
        let is_recent = |pause: &Pause| pause.days.to >= self.today - MAX_MAKE_UP_DAYS as i32;
        self.pauses.iter().filter_map(remains).filter(is_recent).collect()
    }

    fn check_own_pause(
        &self,
        rules: &Rules,
        pause: &Pause,
        first_added: Date,
        all: &[Pause],
    ) -> Result<(), Refusal> {
        let days_per_year = rules.pauses.filter(|_| pause.by_user).ok_or(Refusal::PausesOff)?.days_per_year;
        if first_added < self.today {
            return Err(Refusal::PauseInPast { today: self.today });
        }
        for year in first_added.month().year()..=pause.days.to.month().year() {
            if days_taken(all, year) > days_per_year {
                let left = days_per_year.saturating_sub(days_taken(&self.pauses, year));
                return Err(Refusal::PauseTooLong { year, left });
            }
        }
        Ok(())
    }
}

/// The days of a year that the user paused by themselves. One that two pauses hold counts once.
fn days_taken(pauses: &[Pause], year: i32) -> u32 {
    let Some(january) = Month::new(year, 1) else { return 0 };
    let own: Vec<_> = pauses.iter().filter(|pause| pause.by_user).collect();
    let dates = DateRange::new(january.first(), (january + 11).last()).dates();
    dates.filter(|&date| own.iter().any(|pause| pause.days.contains(date))).count() as u32
}
