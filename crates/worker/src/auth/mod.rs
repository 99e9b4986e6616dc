//! Who is calling, and whose data they may touch. A handler states its rule by the extractor that it takes.

mod limits;
pub mod recovery;
pub mod token;

use axum::extract::FromRequestParts;
use axum::http::header::AUTHORIZATION;
use axum::http::request::Parts;
use daybit_api::{Code, UserId};
use hmac::{Hmac, Mac};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

pub use daybit_shard::{Participant, Subject};
pub use limits::Address;

use crate::app::App;
use crate::error::{Error, Result};
use crate::http::{Api, Segments};
use crate::platform::now;

/// The holder of the API key, or of a token with a good signature.
pub enum Caller {
    Operator,
    /// Only the user's shard knows whether the token has been revoked.
    User(Subject),
}

/// The holder of the API key.
pub struct Operator;

/// Compares digests, so that the time taken tells nothing of the secret or its length.
pub fn secrets_match(given: &str, expected: &str) -> bool {
    Sha256::digest(given).ct_eq(&Sha256::digest(expected)).into()
}

pub fn keyed_hash(key: &str, message: &[u8]) -> Hmac<Sha256> {
    Hmac::new_from_slice(key.as_bytes())
        .map(|mac: Hmac<_>| mac.chain_update(message))
        .expect("any key fits HMAC")
}

fn bearer_token(parts: &Parts) -> Result<&str> {
    let header = parts.headers.get(AUTHORIZATION).and_then(|value| str::from_utf8(value.as_bytes()).ok());
    let bearer =
        header.and_then(|text| text.split_once(' ')).filter(|(kind, _)| kind.eq_ignore_ascii_case("bearer"));
    let missing =
        || Error::new(Code::TokenMissing, "Send the API key or a token as `Authorization: Bearer …`.");
    bearer.map(|(_, token)| token.trim()).ok_or_else(missing)
}

impl<S: Sync> FromRequestParts<S> for Caller {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self> {
        let app = App::from_request_parts(parts, state).await?;
        let (secrets, bearer) = (app.secrets()?, bearer_token(parts)?);
        if secrets_match(bearer, &secrets.api_key) {
            return Ok(Self::Operator);
        }
        let claims = token::verify(bearer, &secrets.signing_key, now().instant)?;
        let Ok(address) = Address::from_request_parts(parts, state).await;
        address.count_user_call(&app, &claims).await?;
        Ok(Self::User(Subject { user: claims.sub, epoch: Some(claims.epoch) }))
    }
}

impl<S: Sync> FromRequestParts<S> for Operator {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self> {
        match Caller::from_request_parts(parts, state).await? {
            Caller::Operator => Ok(Self),
            Caller::User(_) => Err(Error::new(Code::Forbidden, "This route needs the API key.")),
        }
    }
}

/// The path's `{user}`, for a caller who may act for them.
impl FromRequestParts<Api> for Subject {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, state: &Api) -> Result<Self> {
        let caller = Caller::from_request_parts(parts, state).await?;
        let segments = Segments::from_request_parts(parts, state).await?;
        match (caller, segments.text("user")) {
            (Caller::Operator, _) => Ok(Self::trusted(segments.parse("user")?)),
            (Caller::User(own), named) if named == UserId::ME || named == own.user.as_str() => Ok(own),
            _ => Err(Error::new(Code::Forbidden, "A user's token reaches only their own data, as `me`.")),
        }
    }
}

/// A [`Subject`] and the path's `{program}`.
impl FromRequestParts<Api> for Participant {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, state: &Api) -> Result<Self> {
        let subject = Subject::from_request_parts(parts, state).await?;
        Ok(Self { subject, program: Segments::from_request_parts(parts, state).await?.parse("program")? })
    }
}
