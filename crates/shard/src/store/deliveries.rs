//! The events that a webhook has not taken yet. Each user's wait in line, so one user holds up no other.

use daybit_api::UserId;
use daybit_api::webhooks::{Attempt, FailedEvent, WebhookStatus};
use daybit_core::Instant;
use daybit_core::time::{HOUR_MS, MINUTE_MS};

use super::events::PLACES;
use super::{Placed, Transaction, Webhook};
use crate::Result;
use crate::jobs::Job;

/// The waits between attempts that Standard Webhooks suggests. After the last, an event is given up on.
const WAITS_MS: [i64; 9] = [
    5000,
    5 * MINUTE_MS,
    30 * MINUTE_MS,
    2 * HOUR_MS,
    5 * HOUR_MS,
    10 * HOUR_MS,
    14 * HOUR_MS,
    20 * HOUR_MS,
    24 * HOUR_MS,
];

/// It goes by the time since the first failure, so an attempt that is made early uses none up.
fn next_attempt(failing_since: Instant, now: Instant) -> Option<Instant> {
    let mut at = failing_since;
    WAITS_MS.into_iter().find_map(|wait| {
        at = at + wait;
        (at > now).then_some(at)
    })
}

impl Transaction<'_> {
    pub(crate) fn next_delivery(&self, slot: u8) -> Result<Option<Instant>> {
        self.db.value("SELECT min(due_at) FROM deliveries WHERE webhook = ? AND due_at IS NOT NULL", (slot,))
    }

    /// Those whose first event is due by then, longest due first.
    pub(crate) fn users_due(&self, slot: u8, by: Instant, limit: usize) -> Result<Vec<UserId>> {
        let query = "SELECT user FROM deliveries WHERE webhook = ? AND due_at <= ? ORDER BY due_at LIMIT +?";
        self.db.column(query, (slot, by, limit))
    }

    /// The one who was tried longest ago.
    pub(crate) fn user_to_try(&self, slot: u8) -> Result<Vec<UserId>> {
        let query =
            "SELECT user FROM deliveries WHERE webhook = ? AND due_at IS NOT NULL ORDER BY failed_at LIMIT 1";
        self.db.column(query, (slot,))
    }

    /// The positions of a user's first events that are still to be sent.
    pub(crate) fn line_of(&self, slot: u8, user: &UserId, limit: usize) -> Result<Vec<i64>> {
        let query = "SELECT position FROM deliveries WHERE webhook = ? AND user = ? AND NOT given_up ORDER BY position LIMIT +?";
        self.db.column(query, (slot, user, limit))
    }

    /// Unless the user has been deleted since the event was read. Call [`Self::set_line_due`] afterwards.
    pub(crate) fn line_up(
        &self,
        slot: u8,
        user: &UserId,
        Placed { position, at, event }: &Placed,
    ) -> Result<()> {
        if self.event_at(*position)?.is_none() {
            return Ok(());
        }
        let insert =
            "INSERT OR IGNORE INTO deliveries (webhook, user, position, event, at) VALUES (?, ?, ?, ?, ?)";
        self.db.run(insert, (slot, user, position, &event.id, at))
    }

    pub(crate) fn leave_line(&self, slot: u8, user: &UserId, position: i64) -> Result<()> {
        self.db
            .run("DELETE FROM deliveries WHERE (webhook, user, position) = (?, ?, ?)", (slot, user, position))
    }

    /// Gives when to try the user's line again.
    pub(crate) fn note_failure(
        &self,
        slot: u8,
        user: &UserId,
        position: i64,
        cause: &str,
    ) -> Result<Instant> {
        let (now, key) = (self.now.instant, "(webhook, user, position) = (?1, ?2, ?3)");
        let query = format!("SELECT failing_since FROM deliveries WHERE {key}");
        let since =
            self.db.column::<Option<Instant>>(&query, (slot, user, position))?.pop().flatten().unwrap_or(now);
        let next = next_attempt(since, now);
        self.db.run(
            &format!("UPDATE deliveries SET failing_since = ?4, failed_at = ?5, cause = ?6, given_up = ?7 WHERE {key}"),
            (slot, user, position, since, now, cause, next.is_none()),
        )?;
        Ok(next.unwrap_or(now))
    }

    /// Has the first of a user's events tried at this time, and no other.
    pub(crate) fn set_line_due(&self, slot: u8, user: &UserId, at: Instant) -> Result<()> {
        self.db.run(
            "UPDATE deliveries SET due_at = CASE WHEN position = ?4 THEN ?3 END
             WHERE webhook = ?1 AND user = ?2 AND due_at IS NOT CASE WHEN position = ?4 THEN ?3 END",
            (slot, user, at, self.line_of(slot, user, 1)?.pop()),
        )
    }

    /// For when the receiver is back. An event that it has long refused is tried at most once a minute.
    pub(crate) fn hasten_deliveries(&self, slot: u8) -> Result<()> {
        self.db.run(
            "UPDATE deliveries SET due_at = ?2 WHERE webhook = ?1 AND due_at > ?2 AND (failed_at < ?3 OR failing_since > ?3)",
            (slot, self.now.instant, self.now.instant - MINUTE_MS),
        )
    }

    /// Has one event tried now, or all. `given_up_too` starts the attempts anew for those that were given up on.
    pub(crate) fn send_again(&mut self, slot: u8, event: Option<&str>, given_up_too: bool) -> Result<u32> {
        let mut users: Vec<UserId> = self.db.column(
            "UPDATE deliveries SET given_up = 0, failing_since = CASE WHEN NOT given_up THEN failing_since END
             WHERE webhook = ?1 AND (?2 IS NULL OR event = ?2) AND (?3 OR NOT given_up) RETURNING user",
            (slot, event, given_up_too),
        )?;
        let count = users.len() as u32;
        users.sort();
        users.dedup();
        users.iter().try_for_each(|user| self.set_line_due(slot, user, self.now.instant))?;
        self.schedule(Job::Webhook(slot), self.now.instant).map(|()| count)
    }

    /// After the user's events have been erased. The deletion of an earlier user with their id is still told.
    pub(super) fn forget_deliveries_to(&self, user: &UserId) -> Result<()> {
        let delete = format!(
            "DELETE FROM deliveries WHERE webhook = ? AND user = ?
             AND NOT EXISTS (SELECT 1 FROM journal WHERE id = position / {PLACES} AND types)"
        );
        self.webhooks().try_for_each(|webhook| self.db.run(&delete, (webhook.slot, user)))
    }

    pub(crate) fn webhook_status(&self, Webhook { slot, endpoint, .. }: &Webhook) -> Result<WebhookStatus> {
        let position = self.position(Job::Webhook(*slot)).unwrap_or_default();
        let (unread, unread_since) = self.count_events_after(position, &endpoint.filter)?;
        let query = "SELECT count(*), min(at) FROM deliveries WHERE webhook = ? AND given_up = ?";
        let count = |given_up: bool| self.db.row::<(u32, Option<Instant>)>(query, (slot, given_up));
        let ((waiting, waiting_since), (failed, _)) =
            (count(false)?.unwrap_or_default(), count(true)?.unwrap_or_default());
        let last = "SELECT failed_at, cause FROM deliveries WHERE webhook = ? AND cause IS NOT NULL ORDER BY failed_at DESC LIMIT 1";
        Ok(WebhookStatus {
            pending: unread + waiting,
            behind_ms: unread_since
                .into_iter()
                .chain(waiting_since)
                .min()
                .map_or(0, |since| self.now.instant - since),
            failed,
            last_failure: self.db.row(last, (slot,))?.map(|(at, cause)| Attempt { at, cause }),
        })
    }

    /// Those that were given up on last.
    pub(crate) fn failed_events(&self, slot: u8, limit: usize) -> Result<Vec<FailedEvent>> {
        let query = "SELECT position, failed_at, cause FROM deliveries WHERE webhook = ? AND given_up ORDER BY failed_at DESC LIMIT +?";
        let mut failed = Vec::new();
        for (position, at, cause) in self.db.rows(query, (slot, limit))? {
            let last_failure = Attempt { at, cause };
            failed.extend(
                self.event_at(position)?.map(|Placed { event, .. }| FailedEvent { event, last_failure }),
            );
        }
        Ok(failed)
    }
}
