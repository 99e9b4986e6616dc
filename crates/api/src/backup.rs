//! Backups and exports. Nothing here depends on which shard holds a user.

use daybit_core::timeline::TimelineDay;
use daybit_core::{Entry, Instant, Member};
use serde::{Deserialize, Serialize};

use crate::bounded::at_most;
use crate::days::DayDetail;
use crate::definitions::{Program, Timeline};
use crate::limits::{MAX_PROGRAMS, MAX_RESTORE_DAYS, MAX_RESTORE_ITEMS, MAX_TIMELINES};
use crate::users::Settings;
use crate::{Name, UserId};

/// The format that is written. Every one from 1 to this is read.
pub const BACKUP_FORMAT: u32 = 2;

/// `GET /backup` gives these, and `POST /restore` takes them as they are, in the same order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct BackupPage {
    /// The version of the backup format.
    #[cfg_attr(feature = "openapi", schema(examples(2)))]
    pub format: u32,
    /// On the first page only.
    #[serde(default, deserialize_with = "at_most::<MAX_PROGRAMS, _, _>")]
    pub programs: Vec<Program>,
    /// On the first page only.
    #[serde(default, deserialize_with = "at_most::<MAX_TIMELINES, _, _>")]
    pub timelines: Vec<Timeline>,
    #[serde(default)]
    pub needs: Needs,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub withdrawn: Option<Withdrawn>,
    /// The records on this page.
    #[serde(deserialize_with = "at_most::<MAX_RESTORE_ITEMS, _, _>")]
    pub users: Vec<UserRecord>,
    /// `null` on the last page. A restore ignores it.
    #[serde(default)]
    pub next_cursor: Option<String>,
}

/// The definitions that a later page's users are in, which may be newer than the first page.
///
/// A restore creates those that the deployment lacks, and replaces none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct Needs {
    /// The programs, with their rules.
    #[serde(default, deserialize_with = "at_most::<MAX_PROGRAMS, _, _>")]
    pub programs: Vec<Program>,
    /// The timelines, with their rules.
    #[serde(default, deserialize_with = "at_most::<MAX_TIMELINES, _, _>")]
    pub timelines: Vec<Timeline>,
}

/// A user who was deleted when the pages before held only some of their record. A restore takes that part out again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct Withdrawn {
    pub user: UserId,
    /// Tells them from a later user with the same id.
    pub created_at: Instant,
}

/// All that is stored about a user.
///
/// One too large for a page names all their programs and timelines there. The rest of their ledgers and timeline
/// days comes first on the next page, without the `account`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct UserRecord {
    pub user: UserId,
    /// Their settings and sign-in. It is left out where a record goes on from the page before.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub account: Option<Account>,
    /// Their days, points and ledger in each program.
    #[serde(default, deserialize_with = "at_most::<MAX_PROGRAMS, _, _>")]
    pub programs: Vec<MemberRecord>,
    /// Their stored days in each timeline.
    #[serde(default, deserialize_with = "at_most::<MAX_TIMELINES, _, _>")]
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
    /// Their days, points and ledger in each program.
    pub programs: Vec<MemberRecord>,
    /// Their stored days in each timeline.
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
    /// What applies to the user in every program.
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
    /// When tokens were last revoked, or the recovery key replaced.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub changed_at: Option<Instant>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct MemberRecord {
    pub program: Name,
    /// Left out where only the ledger or the days go on from the page before.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub state: Option<Box<Member>>,
    /// The secret part of the badge's link.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub badge: Option<String>,
    /// When the badge was last turned on or off.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub badge_changed_at: Option<Instant>,
    /// Newest first.
    #[serde(deserialize_with = "at_most::<MAX_RESTORE_ITEMS, _, _>")]
    pub ledger: Vec<Entry>,
    /// The days' amounts and notes, earliest first.
    #[serde(
        default,
        deserialize_with = "at_most::<MAX_RESTORE_ITEMS, _, _>",
        skip_serializing_if = "Vec::is_empty"
    )]
    pub days: Vec<DayDetail>,
}

impl MemberRecord {
    /// Older entries and further days of a member whose state came before.
    pub fn going_on(program: Name, ledger: Vec<Entry>, days: Vec<DayDetail>) -> Self {
        Self { program, state: None, badge: None, badge_changed_at: None, ledger, days }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct TimelineRecord {
    pub timeline: Name,
    /// Empty where they are on a later page.
    #[serde(deserialize_with = "at_most::<MAX_RESTORE_DAYS, _, _>")]
    pub days: Vec<TimelineDay>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
pub struct PageParams {
    /// The `next_cursor` of the page before.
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
    /// How many of them the deployment had already.
    #[serde(default)]
    pub users_replaced: u32,
    /// In a dry run, those for whom the deployment has newer days or points than the page has.
    #[serde(default)]
    pub users_losing: Vec<UserId>,
    /// A sentence for each thing that is mended, or kept as the deployment has it.
    #[serde(default)]
    pub notes: Vec<String>,
}
