//! Reading the shards' copies from KV. A failure counts as a miss, since the shard can always answer instead.

use daybit_shard::Participant;
use daybit_shard::published::{Key, Published};
use serde_json::json;

use crate::app::App;
use crate::platform::log;

impl App {
    pub async fn read_kv(&self, key: &str) -> Option<String> {
        let read = self.masks().ok()?.get(key).await;
        read.inspect_err(|cause| log::error("kv_read_failed", json!({ "cause": cause }))).ok()?
    }

    /// The masks under this key, unless their shard has reported that this copy was ended, or its program is gone.
    pub async fn read_copy(&self, key: &str) -> Option<Published> {
        let copy = Published::parse(&self.read_kv(key).await?)?;
        let (Key::Masks(program, _), bulletin) = (key.parse().ok()?, self.bulletin().await.ok()?) else {
            return None;
        };
        (bulletin.programs.get(&program)?.born == copy.born && bulletin.report.allows(key, copy.revision))
            .then_some(copy)
    }

    /// A member's copy, if the caller may have it.
    pub async fn read_copy_for(&self, Participant { subject, program }: &Participant) -> Option<Published> {
        let copy = self.read_copy(&Key::Masks(program.clone(), subject.user.clone()).to_string()).await?;
        let is_hidden = subject.is_user() && !self.bulletin().await.ok()?.programs.get(program)?.users_read;
        (subject.accepts_epoch(&copy.epoch) && !is_hidden).then_some(copy)
    }
}
