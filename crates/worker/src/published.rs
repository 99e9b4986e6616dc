//! What KV holds. Only a shard's alarm writes it, and any copy may be out of date.

use std::borrow::Cow;

use daybit_api::{Name, UserId};
use daybit_core::History;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::app::App;
use crate::badge::Badge;
use crate::platform::log;

pub const FORMAT: u32 = 1;

/// One user's masks in one program.
#[derive(Debug, Serialize, Deserialize)]
pub struct Published<'a> {
    pub format: u32,
    pub revision: i64,
    pub epoch: Cow<'a, str>,
    pub months: Cow<'a, History>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub badge: Option<Badge>,
}

pub fn masks_key(program: &Name, user: &UserId) -> String {
    format!("masks/{program}/{user}")
}

/// Its value is the [`masks_key`] of the badge's owner, so a check-in need not rewrite it.
pub fn badge_key(secret: &str) -> String {
    format!("badges/{secret}")
}

impl Published<'_> {
    /// `None` for a value that this release cannot read.
    pub fn parse(text: &str) -> Option<Self> {
        serde_json::from_str(text)
            .ok()
            .filter(|copy: &Self| copy.format == FORMAT && copy.months.validate().is_ok())
    }

    pub async fn read(app: &App, key: &str) -> Option<Self> {
        Self::parse(&read_text(app, key).await?)
    }
}

/// A failure counts as a miss, since the shard can always answer instead.
pub async fn read_text(app: &App, key: &str) -> Option<String> {
    let read = app.masks().ok()?.get(key).text().await;
    read.inspect_err(|cause| log::error("kv_read_failed", json!({ "cause": cause.to_string() }))).ok()?
}
