//! The HTTP client.

mod failure;
mod routes;

use std::pin::Pin;
use std::sync::Arc;

use daybit_api::BASE_PATH;
use gloo_net::http::{Request, RequestBuilder};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortSignal, Response};

pub use failure::Failure;
pub use gloo_net::http::Method;
pub use routes::{MemberApi, TimelineApi, UserApi};

use crate::browser::{self, deployment_url};

pub type Reply<T> = Result<T, Failure>;

/// Another token to send a refused call with, or else why that call fails.
pub type Renewal = Pin<Box<dyn Future<Output = Reply<String>>>>;

const TIMEOUT_MS: u32 = 20_000;
const PAUSE_BEFORE_REPEAT_MS: i32 = 500;

#[derive(Clone)]
pub struct Api {
    url: String,
    bearer: Option<Arc<Bearer>>,
}

struct Bearer {
    token: String,
    renew: Box<dyn Fn(Failure) -> Renewal + Send + Sync>,
}

impl Api {
    pub fn anonymous() -> Self {
        Self { url: deployment_url() + BASE_PATH, bearer: None }
    }

    /// `on_refused` runs whenever a call ends in a 401.
    pub fn with_token(token: String, on_refused: impl Fn() + Send + Sync + 'static) -> Self {
        Self::renewing(token, move |refusal| {
            on_refused();
            Box::pin(std::future::ready(Err(refusal)))
        })
    }

    /// A call that ends in a 401 is sent once more, if `renew` finds another token.
    pub fn renewing(token: String, renew: impl Fn(Failure) -> Renewal + Send + Sync + 'static) -> Self {
        let bearer = Bearer { token, renew: Box::new(renew) };
        Self { bearer: Some(Arc::new(bearer)), ..Self::anonymous() }
    }

    pub async fn get<T: DeserializeOwned>(&self, path: &str) -> Reply<T> {
        self.call(Method::GET, path).await
    }

    /// A request without a body.
    pub async fn call<T: DeserializeOwned>(&self, method: Method, path: &str) -> Reply<T> {
        parse(&self.text(method, path, None).await?)
    }

    pub async fn send<T: DeserializeOwned>(
        &self,
        method: Method,
        path: &str,
        body: &impl Serialize,
    ) -> Reply<T> {
        parse(&self.text(method, path, serde_json::to_string(body).ok()).await?)
    }

    /// The reply's body as it came, which is empty for a 204.
    pub async fn text(&self, method: Method, path: &str, json: Option<String>) -> Reply<String> {
        let mut renewed = None;
        loop {
            let token = renewed.as_deref().or(self.bearer.as_ref().map(|bearer| &*bearer.token));
            let reply = self.fetch(method.clone(), path, token, json.clone()).await;
            let (status, text) = reply.map_err(|_| Failure::Unreachable)?;
            if status < 300 {
                return Ok(text);
            }
            let refusal = Failure::Refused(parse(&text)?);
            match &self.bearer {
                Some(bearer) if status == 401 && renewed.is_none() => {
                    renewed = Some((bearer.renew)(refusal).await?)
                }
                _ => return Err(refusal),
            }
        }
    }

    fn under(&self, path: &str) -> Self {
        Self { url: format!("{}{path}", self.url), bearer: self.bearer.clone() }
    }

    async fn fetch(
        &self,
        method: Method,
        path: &str,
        token: Option<&str>,
        json: Option<String>,
    ) -> Result<(u16, String), gloo_net::Error> {
        let url = format!("{}{path}", self.url);
        let early = if method == Method::GET { take_early_reply(&url, token) } else { None };
        let response = match early {
            Some(reply) => {
                let reply = JsFuture::from(reply).await;
                reply
                    .map_err(|_| gloo_net::Error::GlooError(String::new()))?
                    .unchecked_into::<Response>()
                    .into()
            }
            None => request(method, &url, token, json)?.send().await?,
        };
        Ok((response.status(), response.text().await?))
    }
}

/// Makes a write that is safe to repeat, and repeats it if the reply does not say whether it took effect.
///
/// `write` is told whether it is the repeat.
pub async fn insist<T>(write: impl AsyncFn(bool) -> Reply<T>) -> Reply<T> {
    let (was_online, mut is_repeat) = (browser::is_online(), false);
    loop {
        match write(is_repeat).await {
            Err(failure) if is_repeat && failure.is_temporary() => return Err(Failure::InDoubt),
            Err(failure) if was_online && failure.leaves_doubt() => is_repeat = true,
            reply => return reply,
        }
        browser::sleep(PAUSE_BEFORE_REPEAT_MS).await;
    }
}

#[wasm_bindgen]
extern "C" {
    /// See `browser/head-start.ts`.
    #[wasm_bindgen(js_name = takeEarlyReply)]
    fn take_early_reply(url: &str, token: Option<&str>) -> Option<js_sys::Promise>;
}

fn request(
    method: Method,
    url: &str,
    token: Option<&str>,
    json: Option<String>,
) -> Result<Request, gloo_net::Error> {
    let timeout = AbortSignal::timeout_with_u32(TIMEOUT_MS);
    let mut request = RequestBuilder::new(url).method(method).abort_signal(Some(&timeout));
    if let Some(token) = token {
        // What cannot be a header is no token either, and the server says so.
        let fits_header = token.chars().all(|character| matches!(character, ' '..='~'));
        request = request
            .header("authorization", &format!("Bearer {}", if fits_header { token } else { "unreadable" }));
    }
    match json {
        Some(json) => request.header("content-type", "application/json").body(json),
        None => request.build(),
    }
}

/// Percent-encodes a part of a path or a query.
pub fn encode(text: &str) -> String {
    js_sys::encode_uri_component(text).into()
}

fn parse<T: DeserializeOwned>(text: &str) -> Reply<T> {
    crate::json::parse(text).ok_or(Failure::Unreadable)
}
