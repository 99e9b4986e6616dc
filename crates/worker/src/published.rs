//! What KV holds. Only a shard's alarm writes it, and any copy may be out of date.

use std::fmt;
use std::str::FromStr;

use daybit_api::{Name, UserId};
use daybit_core::History;
use daybit_core::text::Expected;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::app::App;
use crate::badge::Badge;
use crate::platform::log;

pub const FORMAT: u32 = 1;

/// One user's masks in one program.
#[derive(Debug, Serialize, Deserialize)]
pub struct Published {
    pub format: u32,
    pub revision: i64,
    pub epoch: String,
    pub months: History,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub badge: Option<Badge>,
}

pub enum Key {
    /// Its value is a [`Published`].
    Masks(Name, UserId),
    /// By its secret. Its value is the key of its owner's masks, so a check-in need not rewrite it.
    Badge(String),
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Masks(program, user) => write!(f, "masks/{program}/{user}"),
            Self::Badge(secret) => write!(f, "badges/{secret}"),
        }
    }
}

impl FromStr for Key {
    type Err = Expected;

    fn from_str(text: &str) -> Result<Self, Expected> {
        match text.splitn(3, '/').collect::<Vec<_>>()[..] {
            ["masks", program, user] => Ok(Self::Masks(program.parse()?, user.parse()?)),
            ["badges", secret] => Ok(Self::Badge(secret.to_owned())),
            _ => Err(Expected("a key of masks or of a badge")),
        }
    }
}

impl Published {
    /// `None` for a value that this release cannot read.
    fn parse(text: &str) -> Option<Self> {
        serde_json::from_str(text)
            .ok()
            .filter(|copy: &Self| copy.format == FORMAT && copy.months.validate().is_ok())
    }

    pub async fn read(app: &App, key: &Key) -> Option<Self> {
        Self::parse(&read_text(app, key).await?)
    }
}

/// A failure counts as a miss, since the shard can always answer instead.
pub async fn read_text(app: &App, key: &Key) -> Option<String> {
    let read = app.masks().ok()?.get(&key.to_string()).text().await;
    read.inspect_err(|cause| log::error("kv_read_failed", json!({ "cause": cause.to_string() }))).ok()?
}
