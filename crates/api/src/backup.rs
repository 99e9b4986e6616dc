//! Backups and exports. Nothing here depends on which shard holds a user.

use daybit_core::timeline::TimelineDay;
use daybit_core::{Entry, Instant, Member};
use serde::{Deserialize, Serialize};

use crate::definitions::{Program, Timeline};
use crate::users::Settings;
use crate::{Name, UserId};

pub const BACKUP_FORMAT: u32 = 1;

/// `GET /backup` gives these, and `POST /restore` takes them as they are, in the same order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct BackupPage {
    #[cfg_attr(feature = "openapi", schema(examples(1)))]
    pub format: u32,
    /// On the first page only.
    #[serde(default)]
    pub programs: Vec<Program>,
    /// On the first page only.
    #[serde(default)]
    pub timelines: Vec<Timeline>,
    pub users: Vec<UserRecord>,
    /// `null` on the last page. A restore ignores it.
    #[serde(default)]
    pub next_cursor: Option<String>,
}

/// All that is stored about a user. One too large for a page goes on in the next, without its `account`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct UserRecord {
    pub user: UserId,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub account: Option<Account>,
    #[serde(default)]
    pub programs: Vec<MemberRecord>,
    #[serde(default)]
    pub timelines: Vec<TimelineRecord>,
}

/// A user's record, without the secrets that sign them in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct UserExport {
    pub user: UserId,
    /// On the first page, if the user exists.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub account: Option<Account>,
    pub programs: Vec<MemberRecord>,
    pub timelines: Vec<TimelineRecord>,
    /// Present only if there is more, past about 4 MB.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub next_cursor: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct Account {
    pub created_at: Instant,
    pub settings: Settings,
    /// Whether the user once had a zone and cleared it, so that their next is not their first.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub zone_cleared: bool,
    /// In a backup, but not in a user's export.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sign_in: Option<SignInSecrets>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct SignInSecrets {
    /// Random. A token is valid while it carries this.
    pub epoch: String,
    /// SHA-256, in hexadecimal.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub recovery_hash: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct MemberRecord {
    pub program: Name,
    /// Left out where only the ledger goes on from the page before.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub state: Option<Member>,
    /// The secret part of the badge's link.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub badge: Option<String>,
    /// Newest first.
    pub ledger: Vec<Entry>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct TimelineRecord {
    pub timeline: Name,
    pub days: Vec<TimelineDay>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
pub struct PageParams {
    pub cursor: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
#[serde(deny_unknown_fields)]
pub struct RestoreParams {
    /// Replace existing users, and definitions that differ. Without it, they are a 409 `would_overwrite`.
    #[serde(default)]
    pub overwrite: bool,
    /// Check the page, and write nothing.
    #[serde(default)]
    pub dry_run: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct RestoreReply {
    /// The users whose record begins on this page.
    pub users: u32,
}
