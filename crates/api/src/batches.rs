//! Many users of one program in one call.

use daybit_core::{Date, Entry, Instant};
use serde::{Deserialize, Serialize};

use crate::bounded::at_most;
use crate::check_ins::Summary;
use crate::limits::MAX_BATCH_ITEMS;
use crate::{Problem, Reference, UserId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct SummariesRequest {
    /// At most 1,000.
    #[serde(deserialize_with = "at_most::<MAX_BATCH_ITEMS, _, _>")]
    pub users: Vec<UserId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Summaries {
    /// One for each of `users`, in their order.
    pub summaries: Vec<Summary>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct CheckInBatch {
    /// At most 1,000. One user's are made in their order.
    pub check_ins: Vec<BatchCheckIn>,
}

/// A check-in or, with an `id`, an activity. The other fields are as in those two routes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct BatchCheckIn {
    pub user: UserId,
    pub date: Option<Date>,
    /// Adopted only by a user who has none.
    pub time_zone: Option<String>,
    /// `false` marks the day and pays nothing for it.
    pub pay: Option<bool>,
    pub id: Option<Reference>,
    /// It needs an `id`.
    pub amount: Option<u32>,
    /// It needs an `id`.
    pub at: Option<Instant>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct CheckInResults {
    /// One for each of `check_ins`, in their order.
    pub results: Vec<CheckInResult>,
}

/// It has either `error`, or all of the other fields.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct CheckInResult {
    /// What the call alone would have answered: 201, 200 for a repeat, or an error's.
    pub status: u16,
    /// Why it failed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<Problem>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub user: Option<UserId>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub date: Option<Date>,
    /// Whether that day is done. After an activity it may not be yet.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub done: Option<bool>,
    /// The current streak.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub streak: Option<u32>,
    /// The balance.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub points: Option<i64>,
    /// All that it added to the ledger, oldest first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub entries: Option<Vec<Entry>>,
}

impl From<Problem> for CheckInResult {
    fn from(problem: Problem) -> Self {
        Self { status: problem.status, error: Some(problem), ..Self::default() }
    }
}
