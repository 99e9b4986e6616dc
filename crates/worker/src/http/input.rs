//! Path segments and query strings, with errors that name the field.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use axum::extract::{FromRequestParts, RawPathParams, Request};
use axum::http::request::Parts;
use axum::middleware::Next;
use axum::response::Response;
use daybit_api::limits::DEFAULT_PAGE_SIZE;
use daybit_core::Invalid;
use serde::de::DeserializeOwned;

use crate::app::App;
use crate::error::{Error, Result};

/// An error quotes the input, which may be megabytes long.
const MAX_QUOTED_CHARS: usize = 300;

impl<S: Sync> FromRequestParts<S> for App {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        parts.extensions.get().cloned().ok_or_else(|| Error::unavailable("no environment"))
    }
}

/// The path's `{named}` segments, percent-decoded.
pub struct Segments(RawPathParams);

impl Segments {
    pub fn text(&self, name: &str) -> &str {
        self.0.iter().find(|&(key, _)| key == name).map_or("", |(_, value)| value)
    }

    pub fn parse<T: FromStr<Err: Display>>(&self, name: &str) -> Result<T> {
        self.text(name).parse().map_err(|expected| Error::invalid(name, expected))
    }
}

impl<S: Send + Sync> FromRequestParts<S> for Segments {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self> {
        let segments = RawPathParams::from_request_parts(parts, state).await;
        let not_text = |cause| Error::invalid("path", format_args!("must be percent-encoded UTF-8: {cause}"));
        segments.map(Self).map_err(not_text)
    }
}

/// The query string. A read ignores what it does not know, such as a parameter that only defeats a cache.
pub struct Params<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for Params<T> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        let pairs = form_urlencoded::parse(parts.uri.query().unwrap_or_default().as_bytes());
        let params = serde_path_to_error::deserialize(serde_urlencoded::Deserializer::new(pairs));
        params.map(Self).map_err(|error| invalid_field(&error))
    }
}

/// Ignoring `?date=` or `?dry_run=` on a write would change something that the caller did not mean to.
pub async fn refuse_query_on_writes(request: Request, next: Next) -> Result<Response> {
    let mut pairs = form_urlencoded::parse(request.uri().query().unwrap_or_default().as_bytes());
    match pairs.next().filter(|_| !request.method().is_safe()) {
        Some((name, _)) => {
            Err(Error::invalid(shorten(&name), "is in the query string, and this route takes none"))
        }
        None => Ok(next.run(request).await),
    }
}

pub fn page_size(limit: Option<u32>, allowed: RangeInclusive<u32>) -> Result<u32> {
    let limit = limit.unwrap_or(DEFAULT_PAGE_SIZE);
    Invalid::unless_within(limit, allowed, "limit")?;
    Ok(limit)
}

fn shorten(text: &str) -> String {
    text.chars().take(MAX_QUOTED_CHARS).collect()
}

/// Puts one of serde's errors in the API's words.
pub(super) fn invalid_field<E: Display>(error: &serde_path_to_error::Error<E>) -> Error {
    let (path, message) = (error.path().to_string(), error.inner().to_string());
    // A key that could not be read shows as `?`.
    let path = shorten(path.trim_end_matches(".?"));
    let message = shorten(message.rsplit_once(" at line ").map_or(&message, |(message, _)| message))
        .replace("expected u32", "expected a whole number from 0 to 4294967295")
        .replace("expected i64", "expected a whole number");

    let child = |prefix: &str| {
        let name = message.strip_prefix(prefix)?.trim_matches('`');
        Some(if path == "." { name.to_owned() } else { format!("{path}.{name}") })
    };
    if let Some(field) = child("missing field ") {
        return Error::invalid(field, "is required");
    }
    if let Some(field) = child("duplicate field ") {
        return Error::invalid(field, "is given twice");
    }
    match message.as_str() {
        "recursion limit exceeded" => {
            Error::invalid(path.split(['.', '[']).next().unwrap_or("."), "is nested too deeply")
        }
        "expected value" => Error::invalid(
            path,
            "must be a string for a choice, or an object with exactly one key for a query",
        ),
        "invalid digit found in string" => Error::invalid(path, "must be a whole number, 0 or more"),
        ours if ours.starts_with("must be") => Error::invalid(path, ours),
        theirs => Error::invalid(path, format_args!("is not valid: {theirs}")),
    }
}
