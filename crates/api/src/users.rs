//! Accounts, tokens and settings.

use std::collections::BTreeSet;

use daybit_core::member::RemindAt;
use daybit_core::{DayStart, Instant};
use serde::{Deserialize, Deserializer, Serialize};

use crate::{Name, UserId};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct SignUp {
    /// The user's zone, as an IANA name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(examples("Asia/Shanghai")))]
    pub time_zone: Option<String>,
}

/// A user's way in. The recovery key is shown only here.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Credentials {
    pub user: UserId,
    /// To send as `Authorization: Bearer …`.
    pub token: String,
    /// The secret that gets a new token from `POST /tokens`.
    pub recovery_key: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct SignIn {
    /// From sign-up, or the one that replaced it.
    pub recovery_key: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Session {
    pub user: UserId,
    /// To send as `Authorization: Bearer …`.
    pub token: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct TokenRequest {
    /// In seconds: a day by default, and at most 366 days.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(examples(3600)))]
    pub expires_in: Option<u32>,
    /// The token changes nothing, and is shown a `user_access` of `read`.
    #[serde(default)]
    pub read_only: bool,
    /// 1 to 50 programs. The token then sees no other program, and no timeline.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub programs: Option<BTreeSet<Name>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct IssuedToken {
    /// To send as `Authorization: Bearer …`.
    pub token: String,
    pub expires_at: Instant,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct Settings {
    /// An IANA name. Without one, each program's zone applies.
    pub time_zone: Option<String>,
    pub day_starts_at: DayStart,
    /// Having one puts the user on the leaderboard that other users see.
    pub display_name: Option<String>,
    /// When the user wants to be reminded. Left out, each program's `reminders` apply.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub remind_at: Option<RemindAt>,
    /// The app's own words for the user, for boosts and segments.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Profile {
    pub user: UserId,
    /// An IANA name. With `null`, each program's zone applies.
    pub time_zone: Option<String>,
    pub day_starts_at: DayStart,
    /// What the leaderboard shows. `null` if they have none.
    pub display_name: Option<String>,
    /// When the user wants to be reminded. Left out, each program's `reminders` apply.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub remind_at: Option<RemindAt>,
    /// The app's own words for the user, for boosts and segments.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
    /// In the reply to a change of `time_zone` or `day_starts_at`: from when the user's days follow the new
    /// clock in all of their programs. It is the present instant if they do at once.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub takes_effect_at: Option<Instant>,
    /// True if nothing is stored under this id, and left out otherwise. A write would create the user.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unknown: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
pub struct SearchParams {
    /// The start of an id or a display name. The case of A to Z does not count. Without it, everybody matches.
    pub q: Option<String>,
    /// 100 by default, and at most 1,000.
    pub limit: Option<u32>,
    /// The `next_cursor` of the page before.
    pub cursor: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct FoundUsers {
    /// In order of id.
    pub users: Vec<FoundUser>,
    /// `null` on the last page.
    pub next_cursor: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct FoundUser {
    pub user: UserId,
    /// `null` if they have none.
    pub display_name: Option<String>,
}

/// A field that is left out stays as it is. `null` clears it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct SettingsPatch {
    /// An IANA name. Without one, each program's zone applies.
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(examples("Europe/Lisbon")))]
    pub time_zone: Option<Option<String>>,
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub day_starts_at: Option<Option<DayStart>>,
    /// At most 40 characters. One with nothing visible in it clears it too.
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub display_name: Option<Option<String>>,
    /// A time on the user's own clock, or `off`. Without one, each program's `reminders` apply.
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub remind_at: Option<Option<RemindAt>>,
    /// They replace those that the user has: at most 20, of 40 characters. A user's token cannot send them.
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub tags: Option<Option<Vec<String>>>,
}

/// Makes a `null` `Some(None)`, so that it differs from a field that was left out.
fn present<'de, D: Deserializer<'de>, T: Deserialize<'de>>(deserializer: D) -> Result<Option<T>, D::Error> {
    T::deserialize(deserializer).map(Some)
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct KeyRequest {
    /// A new random secret of 16 to 128 characters. Sent again with the same token, it gives the same key, so a
    /// lost reply does not lock the user out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub retry_secret: Option<String>,
}

/// What the page needs to know before anyone has signed in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Deployment {
    /// Whether anyone may create an account.
    pub open_signup: bool,
}
