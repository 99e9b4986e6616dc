//! How a webhook's deliveries stand in this shard.

use daybit_api::Name;
use daybit_api::limits::FAILURES_LISTED;
use daybit_api::webhooks::{FailedEvent, WebhookStatus};
use serde::{Deserialize, Serialize};

use super::{Call, Transaction};
use crate::Result;

#[derive(Serialize, Deserialize)]
pub struct ReadStatus(pub Name);

impl Call for ReadStatus {
    type Output = WebhookStatus;

    fn run(self, tx: &mut Transaction) -> Result<WebhookStatus> {
        tx.webhook_status(&*tx.webhook(&self.0)?)
    }
}

#[derive(Serialize, Deserialize)]
pub struct ReadFailures(pub Name);

impl Call for ReadFailures {
    type Output = Vec<FailedEvent>;

    fn run(self, tx: &mut Transaction) -> Result<Vec<FailedEvent>> {
        tx.failed_events(tx.webhook(&self.0)?.slot, FAILURES_LISTED)
    }
}

/// Gives how many events that applied to.
#[derive(Serialize, Deserialize)]
pub struct SendAgain {
    pub webhook: Name,
    /// `None` is all that have failed or are waiting.
    pub event: Option<String>,
}

impl Call for SendAgain {
    type Output = u32;

    fn run(self, tx: &mut Transaction) -> Result<u32> {
        tx.send_again(tx.webhook(&self.webhook)?.slot, self.event.as_deref(), true)
    }
}
