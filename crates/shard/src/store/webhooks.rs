//! The shard's copy of the webhooks.

use std::rc::Rc;

use daybit_api::Name;
use daybit_api::limits::MAX_WEBHOOKS;
use serde::{Deserialize, Serialize};

use super::Transaction;
use super::events::Types;
use crate::definitions::{Endpoint, Kind, unknown_webhook};
use crate::jobs::{Job, KV_DELAY_MS};
use crate::{Error, Result};

#[derive(Debug, Serialize, Deserialize)]
pub struct Webhook {
    pub name: Name,
    /// Tells it from an earlier one of the same name.
    pub born: u32,
    /// Which of this shard's jobs is its own. Another webhook may have the slot after it.
    pub slot: u8,
    pub endpoint: Endpoint,
}

impl Transaction<'_> {
    pub(crate) fn webhook(&self, name: &Name) -> Result<Rc<Webhook>> {
        self.memory.definitions.webhooks.get(name).cloned().ok_or_else(|| unknown_webhook(name))
    }

    pub(crate) fn webhook_in(&self, slot: u8) -> Option<Rc<Webhook>> {
        self.webhooks().find(|webhook| webhook.slot == slot).cloned()
    }

    pub(super) fn webhooks(&self) -> impl Iterator<Item = &Rc<Webhook>> {
        self.memory.definitions.webhooks.values()
    }

    /// After a row with events of these types has been added.
    pub(super) fn wake_webhooks(&mut self, types: Types) {
        let wanting =
            self.webhooks().filter(|it| !it.endpoint.disabled && it.endpoint.filter.types().0 & types.0 != 0);
        for slot in wanting.map(|webhook| webhook.slot).collect::<Vec<_>>() {
            // The same wait as the publisher's, so that one alarm serves both.
            self.wake(Job::Webhook(slot), self.now.instant + KV_DELAY_MS);
        }
    }

    /// A new one gets the events from now on. One that changes keeps its place, and tries what is waiting at once.
    pub(super) fn define_webhook(&mut self, name: Name, born: u32, endpoint: Endpoint) -> Result<()> {
        let slot = match self.webhook(&name) {
            Ok(old) => {
                self.send_again(old.slot, None, false)?;
                old.slot
            }
            Err(_) => {
                let free = (0..MAX_WEBHOOKS as u8).find(|&slot| self.webhook_in(slot).is_none());
                // The removal that makes room comes with the catalog's next push.
                let slot = free.ok_or_else(|| Error::failed("no slot is free for a webhook"))?;
                self.set_position(Job::Webhook(slot), Some(self.end_of_events()));
                slot
            }
        };
        let webhook = Webhook { name: name.clone(), born, slot, endpoint };
        self.save_body(Kind::Webhook, &name, &webhook)?;
        Rc::make_mut(&mut self.memory.definitions).webhooks.insert(name, Rc::new(webhook));
        self.schedule(Job::Webhook(slot), self.now.instant)
    }

    pub(super) fn remove_webhook(&mut self, name: &Name) -> Result<()> {
        let Some(old) = Rc::make_mut(&mut self.memory.definitions).webhooks.remove(name) else {
            return Ok(());
        };
        let job = &mut self.memory.jobs[Job::Webhook(old.slot)];
        (job.stored, job.due_at) = Default::default();
        self.db.run("DELETE FROM deliveries WHERE webhook = ?", (old.slot,))
    }
}
