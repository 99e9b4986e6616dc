//! Days on which nothing is due, for one user or for everyone.

use daybit_core::{Date, DateRange};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct TakePause {
    /// The first day.
    pub from: Date,
    /// The last day. A pause has at most 1,096.
    pub to: Date,
    /// For the ledger, where the user can read it. At most 500 characters.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct PauseView {
    /// The one in its path.
    pub id: String,
    /// The first day.
    pub from: Date,
    /// The last day.
    pub to: Date,
    /// Whether the user took it by themselves.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub by_user: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct PauseList {
    /// Earliest first.
    pub pauses: Vec<PauseView>,
}

/// From each one's id, days, and whether the user took it.
impl<'a> FromIterator<(&'a str, DateRange, bool)> for PauseList {
    fn from_iter<I: IntoIterator<Item = (&'a str, DateRange, bool)>>(all: I) -> Self {
        let view = |(id, DateRange { from, to }, by_user): (&str, _, _)| PauseView {
            id: id.to_owned(),
            from,
            to,
            by_user,
        };
        let mut pauses: Vec<_> = all.into_iter().map(view).collect();
        pauses.sort_by_key(|pause| pause.from);
        Self { pauses }
    }
}
