//! Whether a deployment works.

use daybit_core::Instant;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Health {
    /// Whether nothing is missing, and nothing has long been failing.
    pub ok: bool,
    /// A sentence for each secret or binding that is missing or too short.
    pub missing: Vec<String>,
    /// A sentence for each thing that has been failing for 10 minutes or more.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub failing: Vec<String>,
    /// Only for an admin, since finding it out calls every shard.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kv: Option<KvLag>,
    /// Only for an admin. `upgrade` is among them while it runs.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub jobs: Vec<JobHealth>,
}

/// One kind of background work, over all shards.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct JobHealth {
    /// The job's name, such as `publish`.
    #[cfg_attr(feature = "openapi", schema(examples("publish")))]
    pub job: String,
    /// The shards in which it has work to do, now or later.
    pub scheduled: u32,
    /// The shards in which its last attempt failed.
    pub failing: u32,
    /// When it began to fail in the first of them.
    pub failing_since: Option<Instant>,
}

impl std::ops::AddAssign for JobHealth {
    fn add_assign(&mut self, other: Self) {
        self.scheduled += other.scheduled;
        self.failing += other.failing;
        self.failing_since = self.failing_since.into_iter().chain(other.failing_since).min();
    }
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

impl std::ops::AddAssign for KvLag {
    fn add_assign(&mut self, other: Self) {
        self.pending += other.pending;
        self.behind_ms = self.behind_ms.max(other.behind_ms);
    }
}
