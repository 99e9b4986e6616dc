//! JSON bodies of a bounded size.

use std::sync::Arc;

use axum::extract::{FromRequest, Request};
use axum::http::header::CONTENT_LENGTH;
use daybit_api::Code;
use daybit_api::input::parse_object;
use daybit_api::limits::MAX_BODY_BYTES;
use futures_util::TryStreamExt;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use worker::send::SendWrapper;

use crate::error::{Error, Result};

/// The runtime's own request, whose body has not been read yet.
#[derive(Clone)]
pub struct Unread(Arc<SendWrapper<web_sys::Request>>);

impl Unread {
    pub fn new(request: web_sys::Request) -> Self {
        Self(Arc::new(SendWrapper::new(request)))
    }

    pub fn request(&self) -> &web_sys::Request {
        &self.0
    }
}

/// A JSON object, whatever the Content-Type says. No body is the same as `{}`.
pub struct JsonBody<T, const LIMIT: usize = MAX_BODY_BYTES>(pub T);

impl<T: DeserializeOwned, S: Sync, const LIMIT: usize> FromRequest<S> for JsonBody<T, LIMIT> {
    type Rejection = Error;

    async fn from_request(request: Request, _: &S) -> Result<Self> {
        let bytes = read(request, LIMIT).await?;
        Ok(Self(parse_object(if bytes.trim_ascii().is_empty() { b"{}" } else { &bytes })?))
    }
}

/// For a route that takes no fields, and must not ignore one such as `dry_run`.
pub type NoBody = JsonBody<NoFields>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NoFields {}

/// Stops at the limit, since a body need not declare its length.
#[worker::send]
pub(super) async fn read(request: Request, limit: usize) -> Result<Vec<u8>> {
    let declared = request.headers().get(CONTENT_LENGTH).and_then(|value| value.to_str().ok()?.parse().ok());
    if declared.is_some_and(|length: u64| length > limit as u64) {
        return Err(too_large(limit));
    }
    let mut bytes = Vec::with_capacity(declared.unwrap_or(0) as usize);
    let unread = request.extensions().get::<Unread>().map(|Unread(raw)| &raw.0);
    let Some(raw) = unread.filter(|raw| declared != Some(0) && raw.body().is_some()) else {
        return Ok(bytes);
    };
    let mut chunks = worker::Request::from(Clone::clone(raw)).stream()?;
    while let Some(chunk) =
        chunks.try_next().await.map_err(|_| Error::new(Code::MalformedBody, "The body was cut off."))?
    {
        if bytes.len() + chunk.len() > limit {
            return Err(too_large(limit));
        }
        bytes.extend(chunk);
    }
    Ok(bytes)
}

fn too_large(limit: usize) -> Error {
    Error::new(Code::BodyTooLarge, format!("This route takes a body of at most {limit} bytes."))
}
