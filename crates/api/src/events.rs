//! What happened, as the feed and webhooks tell it.

use std::fmt;
use std::str::FromStr;

use daybit_core::{Date, Entry, Instant};
use serde::de::{IntoDeserializer, value};
use serde::{Deserialize, Serialize};

use crate::{Name, UserId};

/// What kind of thing happened.
// The order is part of the storage format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub enum EventType {
    #[serde(rename = "day.checked_in")]
    DayCheckedIn,
    #[serde(rename = "day.made_up")]
    DayMadeUp,
    #[serde(rename = "day.repaired")]
    DayRepaired,
    #[serde(rename = "day.undone")]
    DayUndone,
    #[serde(rename = "day.excused")]
    DayExcused,
    #[serde(rename = "days.imported")]
    DaysImported,
    #[serde(rename = "activity.added")]
    ActivityAdded,
    #[serde(rename = "streak.broken")]
    StreakBroken,
    #[serde(rename = "streak.mended")]
    StreakMended,
    #[serde(rename = "points.adjusted")]
    PointsAdjusted,
    #[serde(rename = "freeze.bought")]
    FreezeBought,
    #[serde(rename = "freeze.returned")]
    FreezeReturned,
    #[serde(rename = "pause.changed")]
    PauseChanged,
    #[serde(rename = "clock.changed")]
    ClockChanged,
    #[serde(rename = "reminder.due")]
    ReminderDue,
    #[serde(rename = "user.deleted")]
    UserDeleted,
    /// Only sent on request, to one webhook.
    #[serde(rename = "webhook.test")]
    WebhookTest,
    /// What a client makes of a type from a later API.
    #[cfg_attr(feature = "strict", serde(skip))]
    #[cfg_attr(not(feature = "strict"), serde(other))]
    Unknown,
}

impl fmt::Display for EventType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl FromStr for EventType {
    type Err = value::Error;

    fn from_str(text: &str) -> Result<Self, value::Error> {
        Self::deserialize(text.into_deserializer())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Event {
    /// Unique, and the same in the feed and in every delivery.
    #[cfg_attr(feature = "openapi", schema(examples("evt_5f0c1de2a9b37c44-1789633800000")))]
    pub id: String,
    #[serde(rename = "type")]
    pub kind: EventType,
    /// When it happened. For what the end of a day decided, that is the end of the day.
    pub timestamp: Instant,
    /// Whom it happened to, and what came of it.
    pub data: EventData,
}

/// `user.deleted` has only the user, and `null` for the rest.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct EventData {
    /// `null` only in `webhook.test`.
    pub user: Option<UserId>,
    /// The program that it happened in.
    pub program: Option<Name>,
    /// The day that it is about.
    pub date: Option<Date>,
    /// The current streak afterwards.
    pub streak: Option<u32>,
    /// The balance afterwards.
    pub points: Option<i64>,
    /// What it added to the ledger, oldest first. No entry is in two events.
    pub entries: Vec<Entry>,
    /// In `reminder.due`: whether the streak ends with today, unless today is done.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub would_break: Option<bool>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
pub struct EventParams {
    /// The last `next_cursor`. Left out, the feed starts at its beginning, and with `now` at its end.
    pub cursor: Option<String>,
    /// 100 by default, and at most 5,000.
    pub limit: Option<u32>,
    /// Only these, with commas between them, as in `day.checked_in,streak.broken`.
    pub types: Option<String>,
    /// Only this program's events, and the deletions of its users.
    pub program: Option<Name>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct EventPage {
    /// Each user's are in the order in which they happened.
    pub events: Vec<Event>,
    /// Where to go on, now or later. It never expires.
    pub next_cursor: String,
    /// Whether to ask again at once. A page can be short, or even empty, and still have more.
    pub has_more: bool,
}
