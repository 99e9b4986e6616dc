//! Keys with a role, and the list of what operators have changed.

use std::collections::BTreeSet;
use std::fmt;

use daybit_core::Instant;
use serde::{Deserialize, Serialize};

use crate::Name;

/// What a key may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// Everything.
    Admin,
    /// All that concerns users, their tokens, statistics and the feed.
    Backend,
    /// Reads one user at a time, and repairs, pauses and grants with a note.
    Support,
    /// Reads users, statistics, segments and the feed.
    // A client that is shown a role which it does not know offers no writes.
    #[cfg_attr(not(feature = "strict"), serde(other))]
    Read,
}

impl Role {
    pub const ALL: [Self; 4] = [Self::Admin, Self::Backend, Self::Support, Self::Read];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Admin => "admin",
            Self::Backend => "backend",
            Self::Support => "support",
            Self::Read => "read",
        }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct NewKey {
    /// Who or what holds it, in at most 64 characters. A key and its successor may share one.
    #[cfg_attr(feature = "openapi", schema(examples("shop-backend")))]
    pub name: String,
    pub role: Role,
    /// 1 to 50 programs. The key then sees no other program, and no timeline.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub programs: Option<BTreeSet<Name>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub expires_at: Option<Instant>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Key {
    /// Names the key in `DELETE /keys/{id}`. It is no secret.
    pub id: String,
    /// Who or what holds it.
    pub name: String,
    pub role: Role,
    /// `null` is all of them.
    pub programs: Option<BTreeSet<Name>>,
    pub created_at: Instant,
    pub expires_at: Option<Instant>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct CreatedKey {
    /// The secret, which is shown only here.
    pub key: String,
    #[serde(flatten)]
    pub about: Key,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct KeyList {
    /// Oldest first, with those that have expired.
    pub keys: Vec<Key>,
}

/// The key that a call was made with. `API_KEY` is an admin with no `id` and no `name`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct OwnKey {
    /// `null` for `API_KEY`.
    pub id: Option<String>,
    /// Who or what holds it, and `null` for `API_KEY`.
    pub name: Option<String>,
    pub role: Role,
    /// `null` is all of them.
    pub programs: Option<BTreeSet<Name>>,
    pub expires_at: Option<Instant>,
}

impl OwnKey {
    pub const API_KEY: Self =
        Self { id: None, name: None, role: Role::Admin, programs: None, expires_at: None };
}

impl From<Key> for OwnKey {
    fn from(Key { id, name, role, programs, expires_at, .. }: Key) -> Self {
        Self { id: Some(id), name: Some(name), role, programs, expires_at }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct AuditLine {
    pub at: Instant,
    /// The name of the key that did it. `null` is `API_KEY`.
    pub actor: Option<String>,
    /// `program`, `timeline`, `key`, `webhook` or `user`, a dot, and `created`, `changed` or `deleted`.
    #[cfg_attr(feature = "openapi", schema(examples("program.changed")))]
    pub action: String,
    /// The name or id of what it was done to. A key has both, as `name (id)`.
    #[cfg_attr(feature = "openapi", schema(examples("daily")))]
    pub target: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct AuditPage {
    /// Newest first.
    pub entries: Vec<AuditLine>,
    /// `null` on the last page.
    pub next_cursor: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
pub struct AuditParams {
    /// 100 by default, and at most 1,000.
    pub limit: Option<u32>,
    /// The `next_cursor` of the page before.
    pub cursor: Option<String>,
}
