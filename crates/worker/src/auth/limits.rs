//! Rate limits. The numbers are in wrangler.toml.

use std::convert::Infallible;
use std::net::{IpAddr, SocketAddr};

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use daybit_api::Code;
use daybit_shard::epoch_family;
use wasm_bindgen::JsValue;

use super::token::Claims;
use crate::app::App;
use crate::error::{Error, Result};
use crate::http::Unread;

/// Set by Cloudflare, which replaces any value that the caller sent.
const CLOUDFLARE_HEADER: &str = "cf-connecting-ip";

/// Where a call comes from.
pub struct Address(Option<IpAddr>);

impl Address {
    /// Each purpose has an allowance of its own.
    pub async fn count_call(&self, app: &App, purpose: &str) -> Result<()> {
        count(app, "ADDRESS_LIMIT", format!("{purpose} {}", self.network())).await
    }

    /// A stolen token must not use up its owner's allowance. An app's user gets a new allowance when the app revokes
    /// their tokens, and not when they do so themselves.
    pub async fn count_user_call(&self, app: &App, claims: &Claims) -> Result<()> {
        // A user who signed up has no app to do that, so they have an allowance at each address.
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
        let given = parts.extensions.get::<App>().zip(parts.extensions.get::<Unread>());
        Ok(Self(given.and_then(|(app, unread)| client_address(app, unread.request()))))
    }
}

/// A caller can send any header, so one counts only where something in front of the Worker writes it.
fn client_address(app: &App, request: &web_sys::Request) -> Option<IpAddr> {
    let header = |name: &str| request.headers().get(name).ok().flatten();
    // A proxy adds the address that it saw to the end of what the caller sent.
    let behind_proxy = app.trusted_proxy_header().and_then(|name| parse(header(&name)?.rsplit(',').next()?));
    behind_proxy.or_else(|| parse(&socket_address(request).or_else(|| header(CLOUDFLARE_HEADER))?))
}

/// Plain workerd has it, and Cloudflare does not.
fn socket_address(request: &web_sys::Request) -> Option<String> {
    let cf = js_sys::Reflect::get(request, &"cf".into()).ok().filter(JsValue::is_object)?;
    js_sys::Reflect::get(&cf, &"clientIp".into()).ok()?.as_string()
}

/// An address, with or without a port.
fn parse(text: &str) -> Option<IpAddr> {
    let text = text.trim();
    text.parse().or_else(|_| text.parse().map(|socket: SocketAddr| socket.ip())).ok()
}

#[worker::send]
async fn count(app: &App, binding: &str, key: String) -> Result<()> {
    if app.within_limit(binding, key).await? {
        return Ok(());
    }
    Err(Error::new(Code::RateLimited, "That is too many requests. Try again in a minute."))
}
