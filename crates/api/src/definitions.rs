//! Programs and timelines, as listed.

use daybit_core::timeline::TimelineRules;
use daybit_core::{Rules, UserAccess};
use serde::{Deserialize, Serialize};

use crate::Name;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "strict", serde(deny_unknown_fields))]
pub struct Program {
    pub program: Name,
    /// As `GET /programs/{program}` gives them.
    pub rules: Rules,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ProgramList {
    /// In order of name.
    pub programs: Vec<Program>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "strict", serde(deny_unknown_fields))]
pub struct Timeline {
    pub timeline: Name,
    /// As `GET /timelines/{name}` gives them.
    pub rules: TimelineRules,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct TimelineList {
    /// In order of name.
    pub timelines: Vec<Timeline>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct DefineTimeline {
    /// Divides the hour. 15 by default.
    #[cfg_attr(feature = "openapi", schema(examples(15)))]
    pub slot_minutes: Option<u32>,
    /// Today and the days before it. Left out, it is 7 for a new timeline, and else stays, so that no day is lost.
    #[cfg_attr(feature = "openapi", schema(examples(7)))]
    pub keep_days: Option<u32>,
    /// For users without a zone of their own. UTC by default.
    #[cfg_attr(feature = "openapi", schema(examples("UTC")))]
    pub time_zone: Option<String>,
    /// Left out, it is `read` for a new timeline, and else stays.
    pub user_access: Option<UserAccess>,
}

impl DefineTimeline {
    pub fn into_rules(self, current: Option<&TimelineRules>) -> TimelineRules {
        let default = TimelineRules::for_new_timeline();
        TimelineRules {
            slot_minutes: self.slot_minutes.unwrap_or(default.slot_minutes),
            keep_days: self.keep_days.unwrap_or(current.unwrap_or(&default).keep_days),
            user_access: self.user_access.unwrap_or(current.unwrap_or(&default).user_access),
            time_zone: self.time_zone.unwrap_or(default.time_zone),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct ConfirmDeletion {
    /// The name once more, since nothing brings the data back but a backup.
    pub confirm: Name,
}
