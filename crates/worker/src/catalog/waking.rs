//! Waking each shard at the time that it reported, when a day ends or a reminder is due for one of its users.

use daybit_core::Instant;
use daybit_shard::calls::maintenance::Wake;
use daybit_shard::sql::NONE;
use futures_util::future::join_all;

use super::Catalog;
use crate::error::Result;
use crate::platform::now;

/// The least time between two rounds. Without it, an early alarm or a shard with a slow clock would make a loop.
const SOONEST_MS: i64 = 1000;
/// It does not grow as a job's wait does, since the events of a day's end are due within five minutes.
const AFTER_A_FAILURE_MS: i64 = 60_000;

impl Catalog {
    /// Wakes those that are due, and sets the alarm for the next.
    pub(super) async fn wake_shards(&self) -> Result<()> {
        let due: Vec<(String, i64)> =
            self.db.rows("SELECT shard, number FROM reports WHERE wake_at <= ?", (now().instant,))?;
        let replies = join_all(due.iter().map(|(shard, _)| self.app.call_by_id(shard, &Wake))).await;
        for ((shard, number), reply) in due.into_iter().zip(replies) {
            // A shard that has begun its work reports its next time when it is done, and may have by now.
            let again_at = reply.unwrap_or(Some(now().instant + AFTER_A_FAILURE_MS));
            self.db.run(
                "UPDATE reports SET wake_at = ? WHERE shard = ? AND number = ?",
                (again_at, shard, number),
            )?;
        }
        let next: Option<Instant> = self.db.value("SELECT min(wake_at) FROM reports", NONE)?;
        self.alarm.set_by(next.map(|at| at.max(now().instant + SOONEST_MS))).await
    }
}
