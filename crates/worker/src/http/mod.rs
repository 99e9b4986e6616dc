//! Between the runtime's requests and axum's, and from raw input to checked types.

mod body;
pub mod cursor;
mod etag;
mod input;
mod json_text;
mod reply;
mod runtime;

use axum::Router;
use axum::body::Body;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{Method, Request, StatusCode};
use axum::response::IntoResponse;
use tower_service::Service;
use wasm_bindgen::prelude::*;

pub use body::{JsonBody, NoBody, Unread};
pub use etag::{IfMatch, Tagged};
pub use input::{Params, Segments, page_size, refuse_query_on_writes};
pub use json_text::JsonText;
pub use reply::{Forwarded, Json, log_failures};
pub use runtime::json_response;

use crate::app::App;
use crate::error::Error;
use crate::platform::constant;

/// The router's state. It holds nothing, and lets types of other crates be extractors.
#[derive(Clone)]
pub struct Api;

#[wasm_bindgen]
extern "C" {
    /// Bound here to take a [`constant`].
    type Headers;

    #[wasm_bindgen(method)]
    fn get(this: &Headers, name: &js_sys::JsString) -> Option<String>;
}

const PREFLIGHT: [(&str, &str); 3] = [
    ("access-control-allow-methods", "GET, POST, PUT, PATCH, DELETE"),
    ("access-control-allow-headers", "authorization, content-type, if-match"),
    ("access-control-max-age", "86400"),
];

pub async fn serve(
    mut router: Router,
    raw: web_sys::Request,
    app: App,
) -> Result<web_sys::Response, JsValue> {
    let response = match to_axum(raw, app) {
        Ok(request) if request.method() == Method::OPTIONS => {
            (StatusCode::NO_CONTENT, PREFLIGHT).into_response()
        }
        Ok(request) => router.call(request).await.into_response(),
        Err(error) => Error::invalid("url", format_args!("cannot be read: {error}")).into_response(),
    };
    runtime::from_axum(response).await
}

/// Copies only the headers that routes read, since each costs a call into the runtime. The body is left unread, for
/// [`JsonBody`] to take once the caller is known.
fn to_axum(raw: web_sys::Request, app: App) -> Result<Request<Body>, axum::http::Error> {
    let (method, headers) = (raw.method(), raw.headers().unchecked_into::<Headers>());
    let mut request = Request::builder().method(method.as_str()).uri(raw.url());
    let of_a_write: &[&str] = if method == "GET" { &[] } else { &["content-length", "if-match"] };
    for &name in ["authorization"].iter().chain(of_a_write) {
        if let Some(value) = headers.get(&constant(name)) {
            request = request.header(name, value.into_bytes());
        }
    }
    request.extension(app).extension(Unread::new(raw)).body(Body::empty())
}

impl<S: Sync> FromRequestParts<S> for App {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Error> {
        parts.extensions.get().cloned().ok_or_else(|| Error::unavailable("no environment"))
    }
}
