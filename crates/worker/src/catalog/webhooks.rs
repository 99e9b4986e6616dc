//! Changes to a webhook. The catalog applies each to what it holds, in one transaction.

use daybit_api::Name;
use daybit_core::Instant;
use daybit_shard::definitions::{Endpoint, EventFilter, Kind};
use serde::{Deserialize, Serialize};

use super::{Actor, Catalog, Definition, Listing};
use crate::app::App;
use crate::error::Result;
use crate::outside::webhook::new_secret;
use crate::platform::now;

/// Several old secrets go on signing, so that repeating a change whose reply was lost does not end the one that the
/// receiver still uses.
const MOST_OLD_SECRETS: usize = 5;
/// Stands in the audit list for a receiver that has disabled its webhook.
const RECEIVER: &str = "(answered 410)";

#[derive(Serialize, Deserialize)]
pub enum WebhookChange {
    /// An existing one keeps its secrets, and is enabled again.
    Define {
        url: String,
        filter: EventFilter,
    },
    ChangeSecret {
        old_until: Instant,
    },
    /// Does nothing if the webhook has been given another address meanwhile.
    Disable {
        url: String,
    },
    Delete,
}

impl App {
    /// Succeeds only once every shard has the result.
    pub async fn edit_webhook(&self, actor: Actor, name: &Name, change: WebhookChange) -> Result<Listing> {
        self.change_catalog("EditWebhook", &(actor, name, change)).await
    }

    pub async fn disable_webhook(&self, name: &Name, url: &str) -> Result<()> {
        self.edit_webhook(Some(RECEIVER.to_owned()), name, WebhookChange::Disable { url: url.to_owned() })
            .await
            .map(drop)
    }
}

impl Catalog {
    pub(super) async fn edit_webhook(
        &self,
        (actor, name, change): (Actor, Name, WebhookChange),
    ) -> Result<Listing> {
        self.store_and_push(&actor, |listing| Ok(vec![change.apply(name, listing)?])).await
    }
}

impl WebhookChange {
    fn apply(self, name: Name, listing: &Listing) -> Result<Definition> {
        let stored = listing.webhook(&name).cloned();
        let endpoint = match self {
            Self::Delete => return Ok(Definition::Removed(Kind::Webhook, name)),
            Self::Define { url, filter } => {
                filter
                    .programs
                    .iter()
                    .flatten()
                    .try_for_each(|program| listing.program(program).map(drop))?;
                let (secret, old_secrets) =
                    stored.map_or_else(|_| (new_secret(), Vec::new()), |it| (it.secret, it.old_secrets));
                Endpoint { url, filter, secret, old_secrets, disabled: false }
            }
            Self::Disable { url } => {
                stored.map(|it| Endpoint { disabled: it.disabled || it.url == url, ..it })?
            }
            Self::ChangeSecret { old_until } => {
                let mut endpoint = stored?;
                let old = std::mem::replace(&mut endpoint.secret, new_secret());
                endpoint.old_secrets.push((old, old_until));
                // A short overlap ends every earlier secret too, as when one has leaked.
                endpoint.old_secrets.iter_mut().for_each(|(_, until)| *until = old_until.min(*until));
                endpoint.old_secrets.retain(|(_, until)| now().instant < *until);
                endpoint.old_secrets.drain(..endpoint.old_secrets.len().saturating_sub(MOST_OLD_SECRETS));
                endpoint
            }
        };
        Ok(Definition::Webhook(name, Box::new(endpoint)))
    }
}
