//! Users' tokens: JWTs signed with HS256.

use std::collections::BTreeSet;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use daybit_api::{Code, Name, UserId};
use daybit_core::Instant;
use hmac::Mac;
use serde::{Deserialize, Serialize};

use super::keyed_hash;
use crate::error::{Error, Result};

const HEADER: &str = r#"{"alg":"HS256","typ":"JWT"}"#;

#[derive(Debug, Serialize, Deserialize)]
pub struct Claims {
    pub sub: UserId,
    /// The token is revoked once the user has another.
    pub epoch: String,
    /// In seconds. A token from sign-up or sign-in has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub exp: Option<i64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub programs: Option<BTreeSet<Name>>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub read_only: bool,
}

pub(super) fn invalid() -> Error {
    Error::new(Code::TokenInvalid, "That is neither a key nor a token of this deployment.")
}

pub fn sign(claims: &Claims, key: &str) -> Result<String> {
    let payload = URL_SAFE_NO_PAD.encode(serde_json::to_vec(claims)?);
    let signed = format!("{}.{payload}", URL_SAFE_NO_PAD.encode(HEADER));
    let signature = keyed_hash(key, signed.as_bytes()).finalize().into_bytes();
    Ok(format!("{signed}.{}", URL_SAFE_NO_PAD.encode(signature)))
}

pub fn verify(token: &str, key: &str, now: Instant) -> Result<Claims> {
    let claims = signed_claims(token, key).ok_or_else(invalid)?;
    if claims.exp.is_some_and(|seconds| seconds <= now.epoch_ms() / 1000) {
        return Err(Error::new(Code::TokenExpired, "The token has expired."));
    }
    Ok(claims)
}

/// The header is never read, so a token cannot choose its own algorithm.
fn signed_claims(token: &str, key: &str) -> Option<Claims> {
    let (signed, signature) = token.rsplit_once('.')?;
    keyed_hash(key, signed.as_bytes()).verify_slice(&URL_SAFE_NO_PAD.decode(signature).ok()?).ok()?;
    serde_json::from_slice(&URL_SAFE_NO_PAD.decode(signed.split_once('.')?.1).ok()?).ok()
}
