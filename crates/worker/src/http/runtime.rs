//! Making the runtime's responses.

use std::cell::RefCell;

use axum::body::to_bytes;
use axum::http::header::{CACHE_CONTROL, CONTENT_LENGTH, CONTENT_TYPE};
use axum::http::{HeaderMap, HeaderValue};
use axum::response::Response;
use js_sys::Uint8Array;
use wasm_bindgen::JsValue;
use web_sys::{Headers, ResponseInit};

use super::reply::Ready;

/// Any site may call the API: it takes bearer tokens, and no cookies.
const EVERY_REPLY: [(&str, &str); 3] = [
    ("access-control-allow-origin", "*"),
    ("access-control-expose-headers", "daybit-source, etag, retry-after"),
    ("x-content-type-options", "nosniff"),
];

/// Nearly all replies have one of a few sets of headers, and making a set takes longer than copying it.
const SETS_KEPT: usize = 8;

thread_local! {
    /// The latest first.
    static KEPT: RefCell<Vec<(u16, HeaderMap, ResponseInit)>> = const { RefCell::new(Vec::new()) };
}

pub(super) async fn from_axum(response: Response) -> Result<web_sys::Response, JsValue> {
    let (mut parts, body) = response.into_parts();
    if let Some(Ready(response)) = parts.extensions.remove() {
        return Ok(Clone::clone(&response.0));
    }
    parts.headers.remove(CONTENT_LENGTH);
    let bytes = to_bytes(body, usize::MAX).await.map_err(|error| error.to_string())?;
    respond(parts.status.as_u16(), parts.headers, &bytes)
}

pub fn json_response(status: u16, json: &[u8]) -> Result<web_sys::Response, JsValue> {
    respond(
        status,
        HeaderMap::from_iter([(CONTENT_TYPE, HeaderValue::from_static("application/json"))]),
        json,
    )
}

fn respond(status: u16, headers: HeaderMap, body: &[u8]) -> Result<web_sys::Response, JsValue> {
    KEPT.with_borrow_mut(|kept| {
        let index = match kept.iter().position(|set| (set.0, &set.1) == (status, &headers)) {
            Some(index) => index,
            None => {
                let init = init_of(status, &headers)?;
                kept.truncate(SETS_KEPT - 1);
                kept.insert(0, (status, headers, init));
                0
            }
        };
        web_sys::Response::new_with_opt_js_u8_array_and_init(
            (!body.is_empty()).then(|| Uint8Array::from(body)).as_ref(),
            &kept[index].2,
        )
    })
}

fn init_of(status: u16, own: &HeaderMap) -> Result<ResponseInit, JsValue> {
    let headers = Headers::new()?;
    let own = own.iter().map(|(name, value)| (name.as_str(), value.to_str().unwrap_or_default()));
    for (name, value) in [(CACHE_CONTROL.as_str(), "no-store")].into_iter().chain(own).chain(EVERY_REPLY) {
        headers.set(name, value)?;
    }
    let init = ResponseInit::new();
    init.set_status(status);
    init.set_headers(&headers);
    Ok(init)
}
