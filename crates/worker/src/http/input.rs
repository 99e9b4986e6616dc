//! Path segments and query strings, with errors that name the field.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use axum::extract::{FromRequestParts, RawPathParams, Request};
use axum::http::request::Parts;
use axum::middleware::Next;
use axum::response::Response;
use daybit_api::input::{parse_query, shorten};
use daybit_api::limits::DEFAULT_PAGE_SIZE;
use daybit_core::Invalid;
use serde::de::DeserializeOwned;

use crate::error::{Error, Result};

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
        Ok(Self(parse_query(parts.uri.query().unwrap_or_default())?))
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
