//! Reading the shards' copies from KV. A failure counts as a miss, since the shard can always answer instead.

use daybit_api::{Name, UserId};
use daybit_shard::Participant;
use daybit_shard::published::{Key, Published};
use serde_json::json;

use crate::app::App;
use crate::catalog::ProgramNotice;
use crate::platform::log;

impl App {
    pub async fn read_kv(&self, key: &str) -> Option<String> {
        let read = self.masks().ok()?.get(key).await;
        read.inspect_err(|cause| log::error("kv_read_failed", json!({ "cause": cause }))).ok()?
    }

    /// A member's copy, if the caller may have it.
    pub async fn read_copy_for(&self, Participant { subject, program }: &Participant) -> Option<Published> {
        let (copy, notice) = self.read_copy(program, &subject.user).await?;
        (subject.accepts_epoch(&copy.epoch) && (notice.users_read || !subject.is_user())).then_some(copy)
    }

    /// A member's copy with its program, unless their shard has reported that this copy was ended, or the program is gone.
    pub async fn read_copy(&self, program: &Name, user: &UserId) -> Option<(Published, ProgramNotice)> {
        let key = Key::Masks(program.clone(), user.clone()).to_string();
        let copy = Published::parse(&self.read_kv(&key).await?)?;
        let bulletin = self.bulletin().await.ok()?;
        let notice = *bulletin.programs.get(program)?;
        (notice.born == copy.born && bulletin.report.allows(&key, copy.revision)).then_some((copy, notice))
    }
}
