//! Which days are due, and which are rest days.

use serde::{Deserialize, Serialize};

use crate::{Date, Invalid, Weekday};

/// It has either `weekdays` or `per_week`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "strict", serde(deny_unknown_fields))]
pub struct Schedule {
    /// The days that are due. The others are rest days.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weekdays: Option<Vec<Weekday>>,
    /// How many days of each week are due, whichever they are.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub per_week: Option<u32>,
}

impl Schedule {
    pub fn days_in_a_week(&self) -> u32 {
        self.per_week.or(self.weekdays.as_ref().map(|days| days.len() as u32)).unwrap_or(7)
    }

    /// Whether the schedule can ask for this date at all.
    pub fn includes(&self, date: Date) -> bool {
        self.weekdays.as_ref().is_none_or(|days| days.iter().any(|&day| date.week_start(day) == date))
    }

    /// Whether the date can be a rest day.
    ///
    /// `rested` is how many rest days the streak has had in that week so far, or `None` without a streak.
    pub(crate) fn allows_rest(&self, date: Date, rested: Option<u32>) -> bool {
        !self.includes(date) || self.per_week.zip(rested).is_some_and(|(due, rested)| due + rested < 7)
    }

    pub(crate) fn validate(&self) -> Result<(), Invalid> {
        match (&self.weekdays, self.per_week) {
            (None, Some(per_week)) => Invalid::unless_within(per_week, 1..=7, "schedule.per_week"),
            (Some(days), None) => {
                let each_once = days.iter().enumerate().all(|(index, day)| !days[..index].contains(day));
                Invalid::unless(
                    each_once && !days.is_empty(),
                    "schedule.weekdays",
                    "must name 1 to 7 different days",
                )
            }
            _ => Err(Invalid::new("schedule", "must have either `weekdays` or `per_week`, and not both")),
        }
    }
}
