//! One request, on its way through the browser's `fetch`.

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::Promise;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortSignal, Response};

use super::{Api, Failure, Work};
use crate::browser::object;
use crate::json;

const TIMEOUT_MS: u32 = 20_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Method(&'static str);

impl Method {
    pub const GET: Self = Self("GET");
    pub const POST: Self = Self("POST");
    pub const PUT: Self = Self("PUT");
    pub const PATCH: Self = Self("PATCH");
    pub const DELETE: Self = Self("DELETE");
}

pub(super) struct Request {
    pub method: Method,
    /// Its `url` is the request's whole address.
    pub api: Api,
    pub json: Option<String>,
    /// The latest response, kept so that its headers can be read.
    pub response: RefCell<Option<Response>>,
}

#[wasm_bindgen]
extern "C" {
    fn fetch(url: &str, options: &JsValue) -> Promise;

    /// See `browser/head-start.ts`.
    #[wasm_bindgen(js_name = takeEarlyReply)]
    fn take_early_reply(url: &str, token: Option<&str>) -> Option<Promise>;
}

impl Request {
    /// Gives the reply's body as it came: JSON, or nothing for a 204.
    #[inline(never)]
    pub fn send(self: Rc<Self>) -> Work {
        Box::pin(async move {
            let (bearer, mut renewed) = (self.api.bearer.as_deref(), None);
            loop {
                let token = renewed.as_deref().or(bearer.map(|bearer| &*bearer.token));
                let (status, text) = self.read(self.start(token)).await.map_err(|_| Failure::Unreachable)?;
                if status < 300 {
                    let is_json = text.is_empty() || js_sys::JSON::parse(&text).is_ok();
                    return if is_json { Ok(text) } else { Err(Failure::Unreadable) };
                }
                let refusal = Failure::Refused(json::parse(&text).ok_or(Failure::Unreadable)?);
                match bearer {
                    Some(bearer) if status == 401 && renewed.is_none() => {
                        renewed = Some((bearer.renew)(refusal).await?)
                    }
                    _ => return Err(refusal),
                }
            }
        })
    }

    pub fn reply_header(&self, name: &str) -> Option<String> {
        self.response.borrow().as_ref()?.headers().get(name).ok()?
    }

    fn start(&self, token: Option<&str>) -> Promise {
        if self.method == Method::GET
            && let Some(early) = take_early_reply(&self.api.url, token)
        {
            return early;
        }
        let mut headers = Vec::new();
        if let Some(token) = token {
            // `fetch` fails on a header that is not plain text, as if offline. A stand-in gets a 401 instead.
            let fits_header = token.bytes().all(|byte| matches!(byte, b' '..=b'~'));
            let token = if fits_header { token } else { "unreadable" };
            headers.push(("authorization", format!("Bearer {token}").into()));
        }
        if let Some(tag) = &self.api.if_match {
            headers.push(("if-match", tag.into()));
        }
        if self.json.is_some() {
            headers.push(("content-type", "application/json".into()));
        }
        let options = object(&[
            ("method", self.method.0.into()),
            ("headers", object(&headers).into()),
            ("body", self.json.as_deref().into()),
            ("signal", AbortSignal::timeout_with_u32(TIMEOUT_MS).into()),
        ]);
        fetch(&self.api.url, &options)
    }

    async fn read(&self, reply: Promise) -> Result<(u16, String), JsValue> {
        let response: Response = JsFuture::from(reply).await?.unchecked_into();
        let (status, text) = (response.status(), JsFuture::from(response.text()?).await?);
        self.response.replace(Some(response));
        Ok((status, text.as_string().unwrap_or_default()))
    }
}
