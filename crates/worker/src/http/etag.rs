//! Entity tags, so that a change can be made only to the rules that its sender last read.

use axum::extract::FromRequestParts;
use axum::http::header::{ETAG, IF_MATCH};
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use daybit_api::Code;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::Json;
use crate::error::{Error, Result};

/// A hash of the JSON, so that the catalog and every shard's copy give the same tag.
fn tag_of(value: &impl Serialize) -> Result<String> {
    Ok(format!("\"{}\"", hex::encode(&Sha256::digest(serde_json::to_vec(value)?)[..16])))
}

/// JSON with its `ETag`.
pub struct Tagged<T>(pub T);

impl<T: Serialize> IntoResponse for Tagged<T> {
    fn into_response(self) -> Response {
        tag_of(&self.0).map(|tag| ([(ETAG, tag)], Json(self.0))).into_response()
    }
}

/// The header `If-Match`, if it was sent.
#[derive(Serialize, Deserialize)]
pub struct IfMatch(Option<String>);

impl IfMatch {
    /// `current` is `None` for what does not exist, which nothing matches.
    pub fn check(&self, current: Option<&impl Serialize>) -> Result<()> {
        let Some(header) = &self.0 else { return Ok(()) };
        let failed = |detail| Error::new(Code::PreconditionFailed, detail);
        let tag = tag_of(current.ok_or_else(|| failed("`If-Match` was sent, and nothing has that name."))?)?;
        // A proxy that compresses a reply marks its tag as weak, and the tag still names the same rules.
        let matches = |given: &str| given == "*" || given.trim_start_matches("W/") == tag;
        if header.split(',').map(str::trim).any(matches) {
            return Ok(());
        }
        Err(failed("`If-Match` is not the `ETag` of the rules as they are now. Read them again."))
    }
}

impl<S: Sync> FromRequestParts<S> for IfMatch {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        let header = parts.headers.get(IF_MATCH);
        Ok(Self(header.map(|value| String::from_utf8_lossy(value.as_bytes()).into_owned())))
    }
}
