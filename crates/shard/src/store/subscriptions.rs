//! The browsers that users want their reminders pushed to.

use daybit_api::Reference;
use daybit_api::limits::MAX_PUSH_SUBSCRIPTIONS;
use daybit_api::push::PushSubscription;
use serde::{Deserialize, Serialize};

use super::{Transaction, User};
use crate::Result;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Subscriber {
    pub subscription: PushSubscription,
    /// The deployment's address as the browser saw it. Push services ask whom to turn to.
    pub origin: String,
}

impl Transaction<'_> {
    /// Says whether that changed anything.
    pub(crate) fn subscribe(
        &mut self,
        user: &mut User,
        id: &Reference,
        subscriber: &Subscriber,
    ) -> Result<bool> {
        let (number, endpoint) = (self.store_if_new(user)?, &subscriber.subscription.endpoint);
        let changed = self.db.row::<(u32,)>(
            "INSERT INTO push_subscriptions VALUES (?1, ?2, ?3, ?4, ?5)
             ON CONFLICT DO UPDATE SET at = ?3, endpoint = ?4, body = ?5 WHERE body != ?5 RETURNING user",
            (number, id, self.now.instant, endpoint, serde_json::to_string(subscriber)?),
        )?;
        // One browser under two ids would show each reminder twice.
        self.db.run(
            "DELETE FROM push_subscriptions WHERE user = ?1 AND id != ?2 AND id NOT IN (
               SELECT id FROM push_subscriptions WHERE user = ?1 AND endpoint != ?3 ORDER BY at DESC LIMIT +?4)",
            (number, id, endpoint, MAX_PUSH_SUBSCRIPTIONS - 1),
        )?;
        Ok(changed.is_some())
    }

    /// Without an id, all of the user's.
    pub(crate) fn unsubscribe(&self, user: &User, id: Option<&Reference>) -> Result<()> {
        self.db.run(
            "DELETE FROM push_subscriptions WHERE user = ?1 AND (?2 IS NULL OR id = ?2)",
            (user.number, id),
        )
    }

    pub(crate) fn subscriber(&self, user: u32, id: &Reference) -> Result<Option<Subscriber>> {
        let query = "SELECT body FROM push_subscriptions WHERE user = ? AND id = ?";
        Ok(self
            .db
            .column::<String>(query, (user, id))?
            .pop()
            .as_deref()
            .map(serde_json::from_str)
            .transpose()?)
    }
}
