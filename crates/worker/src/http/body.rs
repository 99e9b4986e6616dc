//! JSON bodies of a bounded size.

use std::sync::Arc;

use axum::extract::{FromRequest, Request};
use axum::http::header::CONTENT_LENGTH;
use daybit_api::Code;
use daybit_api::limits::MAX_BODY_BYTES;
use futures_util::TryStreamExt;
use serde::de::DeserializeOwned;
use worker::send::SendWrapper;

use super::input::invalid_field;
use crate::error::{Error, Result};

#[derive(Clone)]
pub struct Unread(Arc<SendWrapper<web_sys::Request>>);

impl Unread {
    pub fn new(request: web_sys::Request) -> Self {
        Self(Arc::new(SendWrapper::new(request)))
    }

    /// Stops at the limit, since a body need not declare its length.
    async fn read(&self, limit: usize) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        if self.0.body().is_none() {
            return Ok(bytes);
        }
        let mut chunks = worker::Request::from(Clone::clone(&self.0.0)).stream()?;
        let cut_off = |_| malformed("The body was cut off.");
        while let Some(chunk) = chunks.try_next().await.map_err(cut_off)? {
            if bytes.len() + chunk.len() > limit {
                return Err(too_large(limit));
            }
            bytes.extend(chunk);
        }
        Ok(bytes)
    }
}

/// A JSON object, whatever the Content-Type says. No body is the same as `{}`.
pub struct JsonBody<T, const LIMIT: usize = MAX_BODY_BYTES>(pub T);

impl<T: DeserializeOwned, S: Sync, const LIMIT: usize> FromRequest<S> for JsonBody<T, LIMIT> {
    type Rejection = Error;

    #[worker::send]
    async fn from_request(request: Request, _: &S) -> Result<Self> {
        let declared =
            request.headers().get(CONTENT_LENGTH).and_then(|value| value.to_str().ok()?.parse().ok());
        if declared.is_some_and(|length: u64| length > LIMIT as u64) {
            return Err(too_large(LIMIT));
        }
        if declared == Some(0) {
            return parse(&[]).map(Self);
        }
        let unread =
            request.extensions().get::<Unread>().ok_or_else(|| Error::unavailable("no raw request"))?;
        parse(&unread.read(LIMIT).await?).map(Self)
    }
}

fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    let text = std::str::from_utf8(bytes).map_err(|_| malformed("The body is not UTF-8."))?;
    let text = if text.trim_ascii().is_empty() { "{}" } else { text };
    // serde would also read an array as a struct's fields in order.
    if !text.trim_ascii_start().starts_with('{') {
        return Err(malformed("The body must be a JSON object."));
    }
    let not_json =
        |error: &serde_json::Error| malformed(format!("The body cannot be read as JSON: {error}."));
    let mut reader = serde_json::Deserializer::from_str(text);
    let value = serde_path_to_error::deserialize(&mut reader).map_err(|error| {
        let well_formed = || serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok();
        if error.inner().is_data() || well_formed() { invalid_field(&error) } else { not_json(error.inner()) }
    })?;
    reader.end().map_err(|error| not_json(&error))?;
    Ok(value)
}

fn malformed(detail: impl Into<String>) -> Error {
    Error::new(Code::MalformedBody, detail)
}

fn too_large(limit: usize) -> Error {
    Error::new(Code::BodyTooLarge, format!("This route takes a body of at most {limit} bytes."))
}
