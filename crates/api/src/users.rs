//! Accounts, tokens and settings.

use std::collections::BTreeSet;

use daybit_core::{DayStart, Instant};
use serde::{Deserialize, Deserializer, Serialize};

use crate::{Name, UserId};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct SignUp {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(examples("Asia/Shanghai")))]
    pub time_zone: Option<String>,
}

/// A user's way in. The recovery key is shown only here.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Credentials {
    pub user: UserId,
    pub token: String,
    pub recovery_key: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct SignIn {
    pub recovery_key: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Session {
    pub user: UserId,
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
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Profile {
    pub user: UserId,
    pub time_zone: Option<String>,
    pub day_starts_at: DayStart,
    pub display_name: Option<String>,
    /// In the reply to a change of `time_zone` or `day_starts_at`: from when the user's days follow the new
    /// clock in all of their programs. It is the present instant if they do at once.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub takes_effect_at: Option<Instant>,
}

/// A field that is left out stays as it is. `null` clears it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct SettingsPatch {
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(examples("Europe/Lisbon")))]
    pub time_zone: Option<Option<String>>,
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub day_starts_at: Option<Option<DayStart>>,
    /// At most 40 characters. One with nothing visible in it clears it too.
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub display_name: Option<Option<String>>,
}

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
    pub open_signup: bool,
}
