//! What a user did on each day. Counts and streaks are derived from it, so no counter can drift.

mod packed;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::{Date, DateRange, Invalid, Mask, Month};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum DayStatus {
    CheckedIn,
    MadeUp,
    /// Keeps a streak alive without adding to it.
    Excused,
    // A client takes a status from a later API for this, and finds in the masks whether the day counts.
    #[cfg_attr(not(feature = "strict"), serde(other))]
    None,
}

impl DayStatus {
    pub fn is_done(self) -> bool {
        matches!(self, Self::CheckedIn | Self::MadeUp)
    }
}

/// Why a day did not have to be done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DayOff {
    Rest,
    Paused,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "strict", serde(deny_unknown_fields))]
pub struct MonthMasks {
    /// The done days: checked in or made up.
    pub mask: Mask,
    /// The done days that were made up.
    #[serde(default, skip_serializing_if = "Mask::is_empty")]
    pub made_up_mask: Mask,
    /// No excused day is done.
    #[serde(default, skip_serializing_if = "Mask::is_empty")]
    pub excused_mask: Mask,
    /// The excused days that were rest days.
    #[serde(default, skip_serializing_if = "Mask::is_empty")]
    pub rest_mask: Mask,
    /// The excused days that were in a pause.
    #[serde(default, skip_serializing_if = "Mask::is_empty")]
    pub paused_mask: Mask,
}

impl MonthMasks {
    /// One day with this status.
    pub fn of_day(day: u32, status: DayStatus) -> Self {
        let bit_if = |set: bool| if set { Mask::of_day(day) } else { Mask::EMPTY };
        Self {
            mask: bit_if(status.is_done()),
            made_up_mask: bit_if(status == DayStatus::MadeUp),
            excused_mask: bit_if(status == DayStatus::Excused),
            ..Self::default()
        }
    }

    pub fn day_off(self, day: u32) -> Option<DayOff> {
        self.rest_mask
            .contains(day)
            .then_some(DayOff::Rest)
            .or(self.paused_mask.contains(day).then_some(DayOff::Paused))
    }

    pub fn status(self, day: u32) -> DayStatus {
        if self.made_up_mask.contains(day) {
            DayStatus::MadeUp
        } else if self.mask.contains(day) {
            DayStatus::CheckedIn
        } else if self.excused_mask.contains(day) {
            DayStatus::Excused
        } else {
            DayStatus::None
        }
    }

    /// The days done on time.
    pub fn checked_in(self) -> Mask {
        self.mask - self.made_up_mask
    }

    /// The days that are not `none`.
    pub fn marked(self) -> Mask {
        self.mask | self.made_up_mask | self.excused_mask
    }

    /// Adds days: a done day replaces an excused one, and a day already done stays as it is.
    #[must_use]
    pub fn merge(self, added: Self) -> Self {
        let mask = self.mask | added.mask | added.made_up_mask;
        let newly_excused = added.excused_mask - self.excused_mask;
        let excused_mask = (self.excused_mask | added.excused_mask) - mask;
        let rest_mask = (self.rest_mask | (added.rest_mask & newly_excused)) & excused_mask;
        Self {
            mask,
            made_up_mask: self.made_up_mask | (added.made_up_mask - self.mask),
            excused_mask,
            rest_mask,
            paused_mask: ((self.paused_mask | (added.paused_mask & newly_excused)) & excused_mask)
                - rest_mask,
        }
    }

    /// Only these days.
    #[must_use]
    pub fn within(self, days: Mask) -> Self {
        Self {
            mask: self.mask & days,
            made_up_mask: self.made_up_mask & days,
            excused_mask: self.excused_mask & days,
            rest_mask: self.rest_mask & days,
            paused_mask: self.paused_mask & days,
        }
    }

    /// Fails when a mask has a bit that is no day of this month.
    pub fn validate(self, month: Month) -> Result<(), Invalid> {
        let days = month.day_count();
        for (field, mask) in
            [("mask", self.mask), ("made_up_mask", self.made_up_mask), ("excused_mask", self.excused_mask)]
        {
            if let Some(day) = mask.last().filter(|&day| day > days) {
                return Err(Invalid::new(field, format!("sets day {day}, but {month} has {days} days")));
            }
        }
        Ok(())
    }
}

/// The masks of each month that has a marked day.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct History(BTreeMap<Month, MonthMasks>);

impl History {
    pub fn month(&self, month: Month) -> MonthMasks {
        self.0.get(&month).copied().unwrap_or_default()
    }

    /// Earliest first.
    pub fn months(&self) -> impl DoubleEndedIterator<Item = (Month, MonthMasks)> {
        self.0.iter().map(|(&month, &masks)| (month, masks))
    }

    /// Earliest first.
    pub fn months_that_differ(&self, other: &Self) -> BTreeSet<Month> {
        let alike = self.months().zip(other.months()).take_while(|(ours, theirs)| ours == theirs).count();
        let rest = self.months().skip(alike).chain(other.months().skip(alike)).map(|(month, _)| month);
        rest.filter(|&month| self.month(month) != other.month(month)).collect()
    }

    /// Only the months before this one.
    #[must_use]
    pub fn before(mut self, month: Month) -> Self {
        self.0.split_off(&month);
        self
    }

    pub fn status(&self, date: Date) -> DayStatus {
        self.month(date.month()).status(date.day())
    }

    pub fn is_done(&self, date: Date) -> bool {
        self.status(date).is_done()
    }

    pub fn day_off(&self, date: Date) -> Option<DayOff> {
        self.month(date.month()).day_off(date.day())
    }

    pub fn set(&mut self, date: Date, status: DayStatus) {
        self.replace_day(date, MonthMasks::of_day(date.day(), status));
    }

    /// Excuses a day for this reason.
    pub fn set_day_off(&mut self, date: Date, day_off: DayOff) {
        let excused = MonthMasks::of_day(date.day(), DayStatus::Excused);
        self.replace_day(
            date,
            match day_off {
                DayOff::Rest => MonthMasks { rest_mask: excused.excused_mask, ..excused },
                DayOff::Paused => MonthMasks { paused_mask: excused.excused_mask, ..excused },
            },
        );
    }

    /// How many dates of the range are set in the mask that `days` picks from each month.
    pub fn count_in(&self, range: DateRange, days: fn(MonthMasks) -> Mask) -> u32 {
        if range.day_count() == 0 {
            return 0;
        }
        let (first, last) = (range.from.month(), range.to.month());
        let count = |(&month, &masks): (&Month, &MonthMasks)| {
            let (from, to) = (
                if month == first { range.from.day() } else { 1 },
                if month == last { range.to.day() } else { 31 },
            );
            days(masks).count_in(from..to + 1)
        };
        self.0.range(first..=last).map(count).sum()
    }

    /// Adds days as [`MonthMasks::merge`] does, and says how many changed.
    pub fn merge(&mut self, month: Month, added: MonthMasks) -> u32 {
        let before = self.month(month);
        let after = before.merge(added);
        self.replace(month, after);
        ((after.mask - before.mask) | (after.excused_mask - before.excused_mask)).count()
    }

    /// The done days of the week that begins on `start`, which is bit 0.
    pub fn week(&self, start: Date) -> Mask {
        let month = start.month();
        let two_months = u64::from(self.month(month).mask.0)
            | u64::from(self.month(month + 1).mask.0) << month.day_count();
        Mask((two_months >> (start.day() - 1)) as u32) & Mask::first_days(7)
    }

    pub fn statuses(&self, range: DateRange) -> Vec<DayStatus> {
        range.dates().map(|date| self.status(date)).collect()
    }

    /// The number of done days.
    pub fn total(&self) -> u32 {
        self.0.values().map(|masks| masks.mask.count()).sum()
    }

    pub fn first_done(&self) -> Option<Date> {
        self.first_of(|masks| masks.mask)
    }

    pub fn first_checked_in(&self) -> Option<Date> {
        self.first_of(MonthMasks::checked_in)
    }

    pub fn last_done(&self) -> Option<Date> {
        self.last_of(|masks| masks.mask)
    }

    /// The last day that is not `none`.
    pub fn last_marked(&self) -> Option<Date> {
        self.last_of(MonthMasks::marked)
    }

    /// Fails for masks that [`History::set`] and [`History::merge`] could not have produced.
    pub fn validate(&self) -> Result<(), Invalid> {
        self.months().try_for_each(|(month, masks)| {
            masks.validate(month).map_err(|invalid| invalid.inside(month))?;
            let consistent = MonthMasks::default().merge(masks) == masks;
            Invalid::unless(consistent, month, "has masks that contradict each other")
        })
    }

    fn first_of(&self, days: fn(MonthMasks) -> Mask) -> Option<Date> {
        self.months().find_map(|(month, masks)| days(masks).first().map(|day| month.date(day)))
    }

    fn last_of(&self, days: fn(MonthMasks) -> Mask) -> Option<Date> {
        self.months().rev().find_map(|(month, masks)| days(masks).last().map(|day| month.date(day)))
    }

    fn replace_day(&mut self, date: Date, day: MonthMasks) {
        let month = date.month();
        self.replace(month, self.month(month).within(Mask(u32::MAX) - Mask::of_day(date.day())).merge(day));
    }

    fn replace(&mut self, month: Month, masks: MonthMasks) {
        if masks.marked().is_empty() {
            self.0.remove(&month);
        } else {
            self.0.insert(month, masks);
        }
    }
}
