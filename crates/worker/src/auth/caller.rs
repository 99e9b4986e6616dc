//! Who is calling, and what they may do.

use std::collections::BTreeSet;

use axum::extract::FromRequestParts;
use axum::http::header::AUTHORIZATION;
use axum::http::request::Parts;
use daybit_api::keys::{OwnKey, Role};
use daybit_api::limits::{MAX_NOTE_CHARS, MAX_SCOPE_PROGRAMS};
use daybit_api::{Code, Name};
use daybit_core::{Invalid, text};
use daybit_shard::definitions::unknown_program;

use super::permissions::{Reach, Rule, Tokens};
use super::{Address, Subject, key, secrets_match, token};
use crate::app::App;
use crate::error::{Error, Result};
use crate::http::Api;
use crate::platform::now;

/// The holder of a key, or of a token with a good signature.
pub enum Caller {
    Key(OwnKey),
    /// Only the user's shard knows whether the token has been revoked.
    User(Subject),
}

fn bearer_token(parts: &Parts) -> Result<&str> {
    let header = parts.headers.get(AUTHORIZATION).and_then(|value| str::from_utf8(value.as_bytes()).ok());
    let bearer =
        header.and_then(|text| text.split_once(' ')).filter(|(kind, _)| kind.eq_ignore_ascii_case("bearer"));
    let missing = || Error::new(Code::TokenMissing, "Send a key or a token as `Authorization: Bearer …`.");
    bearer.map(|(_, token)| token.trim()).ok_or_else(missing)
}

impl Caller {
    pub(super) async fn identify(parts: &mut Parts) -> Result<Self> {
        let app = App::from_request_parts(parts, &Api).await?;
        let (secrets, bearer) = (app.secrets()?, bearer_token(parts)?);
        if secrets_match(bearer, &secrets.api_key) {
            return Ok(Self::Key(OwnKey::API_KEY));
        }
        if bearer.starts_with(key::PREFIX) {
            return key::verify(&app, bearer, &secrets.signing_key).await.map(Self::Key);
        }
        let claims = token::verify(bearer, &secrets.signing_key, now().instant)?;
        let Ok(address) = Address::from_request_parts(parts, &Api).await;
        address.count_user_call(&app, &claims).await?;
        let token::Claims { sub, epoch, programs, read_only, .. } = claims;
        Ok(Self::User(Subject { user: sub, epoch: Some(epoch), actor: None, programs, read_only }))
    }

    /// `None` for a user.
    pub fn key(&self) -> Option<&OwnKey> {
        if let Self::Key(key) = self { Some(key) } else { None }
    }

    pub fn has_role(&self, role: Role) -> bool {
        self.key().is_some_and(|key| key.role == role)
    }

    /// The key's name, for the ledger and the audit list.
    pub fn actor(&self) -> Option<String> {
        self.key()?.name.clone()
    }

    /// `None` is all programs, and the timelines.
    pub fn programs(&self) -> Option<&BTreeSet<Name>> {
        match self {
            Self::Key(key) => key.programs.as_ref(),
            Self::User(subject) => subject.programs.as_ref(),
        }
    }

    /// A program outside the caller's own is answered as one that does not exist.
    pub fn check_program(&self, name: &Name) -> Result<()> {
        if self.programs().is_none_or(|own| own.contains(name)) {
            Ok(())
        } else {
            Err(unknown_program(name).into())
        }
    }

    /// The programs of a key or token that the caller makes, which sees no more than they do.
    pub fn narrow(&self, wanted: Option<BTreeSet<Name>>) -> Result<Option<BTreeSet<Name>>> {
        let Some(wanted) = wanted else { return Ok(self.programs().cloned()) };
        let fits = (1..=MAX_SCOPE_PROGRAMS).contains(&wanted.len());
        Invalid::unless(fits, "programs", format_args!("must name 1 to {MAX_SCOPE_PROGRAMS} programs"))?;
        wanted.iter().try_for_each(|name| self.check_program(name))?;
        Ok(Some(wanted))
    }

    /// Refuses a field that a user could cheat with.
    pub fn check_not_from_user(&self, field: &str, is_given: bool) -> Result<()> {
        if is_given && self.key().is_none() {
            return Err(Error::new(
                Code::Forbidden,
                format!("Only the app can send `{field}`, and not a user's token."),
            ));
        }
        Ok(())
    }

    /// What users write on their days is for them and the backend.
    pub fn reads_day_notes(&self) -> bool {
        !self.has_role(Role::Support) && !self.has_role(Role::Read)
    }

    /// A note is short, and support must give one.
    pub fn check_note(&self, note: Option<&str>) -> Result<()> {
        let note = note.unwrap_or_default();
        Invalid::unless_short(note, MAX_NOTE_CHARS, "note")?;
        let is_missing = self.has_role(Role::Support) && text::is_blank(note);
        Ok(Invalid::unless(!is_missing, "note", "is required with a key whose role is support")?)
    }

    pub fn check(&self, rule: Rule) -> Result<()> {
        let refusal = match self {
            Self::Key(key) if !rule.roles.contains(&key.role) => {
                format!("A key whose role is {} may not do this.", key.role)
            }
            Self::User(_) if rule.tokens == Tokens::None => {
                "This route needs a key, and not a user's token.".into()
            }
            Self::User(own) if own.read_only && rule.tokens == Tokens::Writing => {
                "The token is read-only.".into()
            }
            _ if rule.reach == Reach::Everything && self.programs().is_some() => {
                "This reaches all programs, and the key or token is limited to some.".into()
            }
            _ => return Ok(()),
        };
        Err(Error::new(Code::Forbidden, refusal))
    }
}
