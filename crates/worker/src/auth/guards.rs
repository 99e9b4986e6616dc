//! The extractors by which a handler names its [permission](super::permissions). One of them must be its first.

use std::convert::Infallible;
use std::marker::PhantomData;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use daybit_api::{Code, UserId};

use super::permissions::{Permission, Rule};
use super::{Caller, Participant, Subject};
use crate::error::{Error, Result};
use crate::http::{Api, Segments};

pub trait Guard {
    /// `None` if the route asks nobody who they are.
    const RULE: Option<Rule>;
    /// Whether the route answers a call that has no key and no token.
    const TAKES_STRANGERS: bool = false;
}

/// For a route that needs no key and no token.
pub struct Anyone;

/// A caller who has the permission, and may see the path's `{program}` if there is one.
pub struct Allowed<P> {
    pub caller: Caller,
    permission: PhantomData<fn() -> P>,
}

/// [`Allowed`], for the path's `{user}`.
pub struct ForUser<P> {
    pub caller: Caller,
    pub subject: Subject,
    permission: PhantomData<fn() -> P>,
}

/// [`Allowed`], for the path's `{user}` in its `{program}`.
pub struct ForMember<P> {
    pub caller: Caller,
    pub who: Participant,
    permission: PhantomData<fn() -> P>,
}

impl Guard for Anyone {
    const RULE: Option<Rule> = None;
    const TAKES_STRANGERS: bool = true;
}

impl<P: Permission> Guard for Allowed<P> {
    const RULE: Option<Rule> = Some(P::RULE);
}

/// The handler decides what a refused caller is told.
impl<P: Permission> Guard for Result<Allowed<P>> {
    const RULE: Option<Rule> = Some(P::RULE);
    const TAKES_STRANGERS: bool = true;
}

impl<P: Permission> Guard for ForUser<P> {
    const RULE: Option<Rule> = Some(P::RULE);
}

impl<P: Permission> Guard for ForMember<P> {
    const RULE: Option<Rule> = Some(P::RULE);
}

async fn admit(parts: &mut Parts, rule: Rule) -> Result<(Caller, Segments)> {
    let caller = Caller::identify(parts).await?;
    caller.check(rule)?;
    let path = Segments::from_request_parts(parts, &Api).await?;
    if caller.programs().is_some() && !path.text("program").is_empty() {
        caller.check_program(&path.parse("program")?)?;
    }
    Ok((caller, path))
}

fn subject_of(caller: &Caller, path: &Segments) -> Result<Subject> {
    match (caller, path.text("user")) {
        (Caller::Key(key), _) => Ok(Subject::reached_by(key, path.parse("user")?)),
        (Caller::User(own), named) if named == UserId::ME || named == own.user.as_str() => Ok(own.clone()),
        _ => Err(Error::new(Code::Forbidden, "A user's token reaches only their own data, as `me`.")),
    }
}

impl FromRequestParts<Api> for Anyone {
    type Rejection = Infallible;

    async fn from_request_parts(_: &mut Parts, _: &Api) -> std::result::Result<Self, Infallible> {
        Ok(Self)
    }
}

impl<P: Permission> FromRequestParts<Api> for Allowed<P> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &Api) -> Result<Self> {
        admit(parts, P::RULE).await.map(|(caller, _)| Self { caller, permission: PhantomData })
    }
}

impl<P: Permission> FromRequestParts<Api> for ForUser<P> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &Api) -> Result<Self> {
        let (caller, path) = admit(parts, P::RULE).await?;
        Ok(Self { subject: subject_of(&caller, &path)?, caller, permission: PhantomData })
    }
}

impl<P: Permission> FromRequestParts<Api> for ForMember<P> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &Api) -> Result<Self> {
        let (caller, path) = admit(parts, P::RULE).await?;
        let who = Participant { subject: subject_of(&caller, &path)?, program: path.parse("program")? };
        Ok(Self { caller, who, permission: PhantomData })
    }
}
