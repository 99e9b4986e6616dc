//! Web Push, which brings reminders to the page's users.

use daybit_core::Date;
use serde::{Deserialize, Serialize};

use crate::Name;

/// What the browser's `PushSubscription.toJSON()` gives, and the user's language.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct PushSubscription {
    /// It must be at one of the hosts in the variable `PUSH_HOSTS`.
    pub endpoint: String,
    /// The browser's, which each push is encrypted for.
    pub keys: PushKeys,
    /// Ignored: the push service says when a subscription has ended.
    #[serde(default, rename = "expirationTime", skip_serializing)]
    pub expiration_time: Option<i64>,
    /// A language tag, which comes back in each push.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(examples("zh-CN")))]
    pub language: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct PushKeys {
    /// A public key on P-256, in base64url.
    pub p256dh: String,
    /// A secret of 16 bytes, in base64url.
    pub auth: String,
}

/// What a push holds, as JSON. The service worker puts it into words.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PushMessage {
    pub program: Name,
    /// The program's, as users see it.
    pub name: String,
    pub date: Date,
    pub streak: u32,
    pub would_break: bool,
    pub language: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct PushKey {
    /// The `applicationServerKey` to subscribe with, in base64url. It changes when `SIGNING_KEY` does.
    pub key: String,
}
