//! Marking and reading timelines.

use daybit_core::timeline::{Spans, TimelineDay, TimelineQuery};
use daybit_core::{Date, Instant};
use serde::{Deserialize, Serialize};

/// An instant (`at`, or now) or a half-open range (`from` and `to`). It covers every slot that it touches.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct Mark {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<Instant>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from: Option<Instant>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to: Option<Instant>,
    /// True by default.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub on: Option<bool>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct SlotDay {
    pub date: Date,
    /// The midnight from which the slots count.
    pub starts_at: Instant,
    pub ends_at: Instant,
    /// The width of a slot.
    pub slot_minutes: u32,
    /// A 0 or 1 for each slot.
    #[cfg_attr(feature = "openapi", schema(examples("010001000000000000000000")))]
    pub slots: String,
    pub ranges: Spans,
    /// The length of the ranges together.
    pub minutes_on: u32,
}

impl From<TimelineDay> for SlotDay {
    fn from(day: TimelineDay) -> Self {
        let ranges = day.ranges();
        Self {
            date: day.date,
            starts_at: day.span.start,
            ends_at: day.span.end,
            slot_minutes: day.slot_minutes,
            slots: day.slot_text(),
            minutes_on: ranges.minutes(),
            ranges,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct SlotDays {
    /// The zone that new days are written in.
    pub time_zone: String,
    /// The server's clock.
    pub now: Instant,
    /// Earliest first.
    pub days: Vec<SlotDay>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
pub struct SlotDaysParams {
    /// By default, 6 days before `to`.
    pub from: Option<Date>,
    /// Included, and today by default. A range has at most 400 days.
    pub to: Option<Date>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct CombineTimelines {
    pub date: Date,
    pub query: TimelineQuery,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Combined {
    /// Where the timelines' midnights differ, the day is that of the first by name.
    pub starts_at: Instant,
    pub ends_at: Instant,
    pub ranges: Spans,
    /// The length of the ranges together.
    pub minutes_on: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
pub struct CountParams {
    /// Asks for exactly the slot that holds this instant. Without it, the slot before the present one counts too,
    /// unless the user was marked off since.
    pub at: Option<Instant>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
pub struct OnUsersParams {
    /// As for the count.
    pub at: Option<Instant>,
    /// 100 by default, and at most 10,000.
    pub limit: Option<u32>,
    /// The `next_cursor` of the page before.
    pub cursor: Option<String>,
}
