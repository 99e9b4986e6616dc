//! Rate limits. The numbers are in wrangler.toml.

use std::convert::Infallible;
use std::net::IpAddr;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use daybit_api::Code;
use daybit_shard::epoch_family;

use super::token::Claims;
use crate::app::App;
use crate::error::{Error, Result};
use crate::http::ADDRESS_HEADER;

/// Where a call comes from.
pub struct Address(Option<IpAddr>);

impl Address {
    /// Each purpose has an allowance of its own.
    pub async fn count_call(&self, app: &App, purpose: &str) -> Result<()> {
        count(app, "ADDRESS_LIMIT", format!("{purpose} {}", self.network())).await
    }

    /// Revoking one's own token starts no new allowance. One that the app has revoked cannot use up the new one.
    pub async fn count_user_call(&self, app: &App, claims: &Claims) -> Result<()> {
        // A user who signed up has no app to do that, and a thief is at another address.
        let key = if claims.sub.signed_up() {
            format!("{} {}", claims.sub, self.network())
        } else {
            format!("{} {}", claims.sub, epoch_family(&claims.epoch))
        };
        count(app, "USER_LIMIT", key).await
    }

    fn network(&self) -> String {
        match self.0.map(|address| address.to_canonical()) {
            // One subscriber has a whole /64.
            Some(IpAddr::V6(address)) => format!("{:x}", address.to_bits() >> 64),
            Some(address) => address.to_string(),
            None => String::new(),
        }
    }
}

impl<S: Sync> FromRequestParts<S> for Address {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> std::result::Result<Self, Infallible> {
        Ok(Self(parts.headers.get(ADDRESS_HEADER).and_then(|value| value.to_str().ok()?.parse().ok())))
    }
}

#[worker::send]
async fn count(app: &App, binding: &str, key: String) -> Result<()> {
    if app.rate_limiter(binding)?.limit(key).await?.success {
        return Ok(());
    }
    Err(Error::new(Code::RateLimited, "That is too many requests. Try again in a minute."))
}
