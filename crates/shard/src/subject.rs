//! Whom a call is about, and on whose authority.

use daybit_api::{Code, Name, UserId};
use daybit_core::UserAccess;
use serde::{Deserialize, Serialize};

use crate::{Error, Result};

/// A user, for a caller who may act for them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Subject {
    pub user: UserId,
    /// From the user's token, for the shard to compare. `None` is the API key.
    pub epoch: Option<String>,
}

/// A [`Subject`] in one program.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Participant {
    pub subject: Subject,
    pub program: Name,
}

/// What a call means to do with a program or a timeline.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Intent {
    Read,
    Write,
}

/// The start of an epoch. It outlasts a revocation that the user asks for, and so does their rate limit.
pub fn epoch_family(epoch: &str) -> &str {
    epoch.get(..8).unwrap_or(epoch)
}

impl Subject {
    /// A user as the API key reaches them.
    pub fn trusted(user: UserId) -> Self {
        Self { user, epoch: None }
    }

    /// Whether the call came with the user's own token.
    pub fn is_user(&self) -> bool {
        self.epoch.is_some()
    }

    pub fn accepts_epoch(&self, current: &str) -> bool {
        self.epoch.as_ref().is_none_or(|epoch| epoch == current)
    }

    /// An app's user must not outlive the app's token or remove themselves, so this is the app's to do.
    pub fn check_owns_account(&self, action: &str) -> Result<()> {
        if !self.is_user() || self.user.signed_up() {
            return Ok(());
        }
        Err(Error::new(Code::Forbidden, format!("This account belongs to an app, which alone can {action}.")))
    }

    pub(crate) fn sees(&self, access: UserAccess) -> bool {
        !self.is_user() || access != UserAccess::None
    }

    pub(crate) fn check_intent(&self, intent: Intent, access: UserAccess, name: &Name) -> Result<()> {
        if !self.is_user() || intent == Intent::Read || access == UserAccess::Write {
            return Ok(());
        }
        Err(Error::new(Code::Forbidden, format!("Users may read {name}, and only the API key writes to it.")))
    }
}
