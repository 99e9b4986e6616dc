//! An on/off state through the day, one bit per slot.

mod day;
mod marks;
mod query;
mod spans;

use serde::{Deserialize, Serialize};

pub use day::TimelineDay;
pub use marks::Timeline;
pub use query::TimelineQuery;
pub use spans::{Span, Spans};

use crate::{Invalid, UserAccess};

pub const MAX_KEEP_DAYS: u32 = 400;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(examples(TimelineRules::default)))]
#[serde(default)]
#[cfg_attr(feature = "strict", serde(deny_unknown_fields))]
pub struct TimelineRules {
    /// Divides the hour.
    pub slot_minutes: u32,
    /// Today and the days before it.
    pub keep_days: u32,
    /// For users without a zone of their own.
    pub time_zone: String,
    pub user_access: UserAccess,
}

/// The rules that the timeline `activity` starts with. Format 1 had no `user_access`, so it gets this one too.
impl Default for TimelineRules {
    fn default() -> Self {
        Self { slot_minutes: 15, keep_days: 7, time_zone: "UTC".to_owned(), user_access: UserAccess::Write }
    }
}

impl TimelineRules {
    /// The rules that any other timeline starts with: only the backend marks it.
    pub fn for_new_timeline() -> Self {
        Self { user_access: UserAccess::Read, ..Self::default() }
    }

    /// Checks everything but the zone's name, which only the runtime knows.
    pub fn validate(&self) -> Result<(), Invalid> {
        validate_slot_minutes(self.slot_minutes)?;
        Invalid::unless_within(self.keep_days, 1..=MAX_KEEP_DAYS, "keep_days")
    }
}

fn validate_slot_minutes(minutes: u32) -> Result<(), Invalid> {
    let reason = "must divide the hour: 1, 2, 3, 4, 5, 6, 10, 12, 15, 20, 30 or 60";
    Invalid::unless(60_u32.is_multiple_of(minutes), "slot_minutes", reason)
}
