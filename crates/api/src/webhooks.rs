//! Addresses that events are sent to.

use daybit_core::Instant;
use serde::{Deserialize, Serialize};

use crate::Name;
use crate::events::{Event, EventType};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct DefineWebhook {
    /// https, at a public host name.
    #[cfg_attr(feature = "openapi", schema(examples("https://shop.example.com/hooks/daybit")))]
    pub url: String,
    /// Left out, all are sent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub types: Option<Vec<EventType>>,
    /// Left out, the events of all programs are sent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub programs: Option<Vec<Name>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Webhook {
    /// Its name.
    pub webhook: Name,
    /// Where events are sent.
    pub url: String,
    /// `null` is all.
    pub types: Option<Vec<EventType>>,
    /// `null` is all.
    pub programs: Option<Vec<Name>>,
    /// The receiver answered 410. Events wait until the webhook is `PUT` again.
    pub disabled: bool,
    /// Signs the deliveries. Only in the replies to a `PUT`, and to a change of secret.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub secret: Option<String>,
    /// Only when one webhook is read, since finding it out calls every shard.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub status: Option<WebhookStatus>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct WebhookList {
    /// In order of name.
    pub webhooks: Vec<Webhook>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct WebhookStatus {
    /// About how many events are still to be delivered.
    pub pending: u32,
    /// How long the oldest of them has waited.
    pub behind_ms: i64,
    /// The events that were given up on. They can be sent again.
    pub failed: u32,
    /// The latest, of an event that has not been delivered since.
    pub last_failure: Option<Attempt>,
}

impl std::ops::AddAssign for WebhookStatus {
    fn add_assign(&mut self, other: Self) {
        self.pending += other.pending;
        self.behind_ms = self.behind_ms.max(other.behind_ms);
        self.failed += other.failed;
        self.last_failure = self.last_failure.take().max(other.last_failure);
    }
}

/// A delivery that failed.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Attempt {
    /// When it was tried.
    pub at: Instant,
    /// Why it failed, such as "answered 500".
    pub cause: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct FailedEvent {
    /// As it was sent.
    pub event: Event,
    /// The attempt after which it was given up on.
    pub last_failure: Attempt,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct FailedEvents {
    /// The 100 that failed last, latest first.
    pub failures: Vec<FailedEvent>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct Retry {
    /// An event's id. Left out, all that have failed or are waiting are sent now.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub event: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct TestResult {
    /// Whether the receiver answered with a 2xx.
    pub delivered: bool,
    /// Why not.
    pub cause: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct ChangeSecret {
    /// For how many seconds the old secrets sign too: a day by default, and at most 30 days.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(examples(86400)))]
    pub overlap: Option<u32>,
}
