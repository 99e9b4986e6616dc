//! Whom a call is about, and on whose authority.

use std::collections::BTreeSet;

use daybit_api::keys::OwnKey;
use daybit_api::{Code, Name, UserId};
use daybit_core::timeline::TimelineRules;
use daybit_core::{Entry, UserAccess};
use serde::{Deserialize, Serialize};

use crate::store::Program;
use crate::{Error, Result};

/// A user, for a caller who may act for them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Subject {
    pub user: UserId,
    /// From the user's token, for the shard to compare. `None` is a key.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub epoch: Option<String>,
    /// The name of the key that is calling. `API_KEY` and tokens have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub actor: Option<String>,
    /// With these, the caller sees no other program, and no timeline.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub programs: Option<BTreeSet<Name>>,
    /// Whether the caller has a read-only token, whose writes the Worker refuses.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub read_only: bool,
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
    /// A write that a rule of its own opens to users, even where they otherwise only read.
    WriteByRule,
}

/// The start of an epoch. It outlasts a revocation that the user asks for, and so does their rate limit.
pub fn epoch_family(epoch: &str) -> &str {
    epoch.get(..8).unwrap_or(epoch)
}

impl Subject {
    /// A user as the API key reaches them.
    pub fn trusted(user: UserId) -> Self {
        Self { user, epoch: None, actor: None, programs: None, read_only: false }
    }

    pub fn reached_by(key: &OwnKey, user: UserId) -> Self {
        Self { actor: key.name.clone(), programs: key.programs.clone(), ..Self::trusted(user) }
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

    /// For undoing today, and for notes.
    pub(crate) fn check_edits(&self, program: &Program) -> Result<()> {
        if !self.is_user() || program.rules.user_edits {
            return Ok(());
        }
        let detail =
            format!("Users cannot edit their days in {}, whose rules lack `user_edits`.", program.name);
        Err(Error::new(Code::Forbidden, detail))
    }

    /// Takes out what only operators are shown.
    pub(crate) fn censor(&self, entries: &mut [Entry]) {
        if self.is_user() {
            entries.iter_mut().for_each(|entry| entry.actor = None);
        }
    }

    pub(crate) fn reaches(&self, program: &Name) -> bool {
        self.programs.as_ref().is_none_or(|own| own.contains(program))
    }

    pub(crate) fn sees_program(&self, program: &Program) -> bool {
        self.sees(program.rules.user_access) && self.reaches(&program.name)
    }

    pub(crate) fn sees_timeline(&self, rules: &TimelineRules) -> bool {
        self.sees(rules.user_access) && self.programs.is_none()
    }

    fn sees(&self, access: UserAccess) -> bool {
        !self.is_user() || access.can_read()
    }

    pub(crate) fn check_intent(&self, intent: Intent, access: UserAccess, name: &Name) -> Result<()> {
        if !self.is_user() || intent != Intent::Write || access.can_write() {
            return Ok(());
        }
        Err(Error::new(Code::Forbidden, format!("Users may read {name}, and only the app writes to it.")))
    }
}
