//! Whether a deployment works.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Health {
    /// Whether nothing is missing.
    pub ok: bool,
    /// A sentence for each secret or binding that is missing or too short.
    pub missing: Vec<String>,
    /// Only for the API key, since finding it out calls every shard.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kv: Option<KvLag>,
}

/// How far KV is behind the shards.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct KvLag {
    /// Values that are waiting to be published.
    pub pending: u32,
    /// How long the oldest has waited.
    pub behind_ms: i64,
}
