//! Between the runtime's requests and axum's, and from raw input to checked types.

mod body;
pub mod cursor;
mod input;
mod reply;

use axum::Router;
use axum::body::{Body, to_bytes};
use axum::http::{HeaderValue, Method, Request, StatusCode, header};
use axum::response::{IntoResponse, Response};
use tower_service::Service;
use wasm_bindgen::JsValue;

pub use body::{JsonBody, NoBody, RequiredBody};
pub use input::{Params, Segments, page_size, refuse_query_on_writes};
pub use reply::{Json, log_failures};

use crate::app::App;
use crate::error::Error;

/// Set by Cloudflare, which replaces any value that the caller sent.
pub const ADDRESS_HEADER: &str = "cf-connecting-ip";

/// Any site may call the API: it takes bearer tokens, and no cookies.
const EVERY_REPLY: [(&str, &str); 3] = [
    ("access-control-allow-origin", "*"),
    ("access-control-expose-headers", "daybit-source, retry-after"),
    ("x-content-type-options", "nosniff"),
];
const PREFLIGHT: [(&str, &str); 3] = [
    ("access-control-allow-methods", "GET, POST, PUT, PATCH, DELETE"),
    ("access-control-allow-headers", "authorization, content-type"),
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
    from_axum(response).await
}

/// The body is left unread, for [`JsonBody`] to take once the caller is known.
fn to_axum(raw: web_sys::Request, app: App) -> Result<Request<Body>, axum::http::Error> {
    let mut request = Request::builder().method(raw.method().as_str()).uri(raw.url());
    let headers = raw.headers();
    for name in ["authorization", "content-length", ADDRESS_HEADER] {
        if let Ok(Some(value)) = headers.get(name) {
            request = request.header(name, value.into_bytes());
        }
    }
    request.extension(app).extension(body::Unread::new(raw)).body(Body::empty())
}

async fn from_axum(response: Response) -> Result<web_sys::Response, JsValue> {
    let (mut parts, body) = response.into_parts();
    parts.headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    parts.headers.remove(header::CONTENT_LENGTH);
    let headers = web_sys::Headers::new()?;
    let own = parts.headers.iter().map(|(name, value)| (name.as_str(), value.to_str().unwrap_or_default()));
    for (name, value) in own.chain(EVERY_REPLY) {
        headers.set(name, value)?;
    }
    let init = web_sys::ResponseInit::new();
    init.set_status(parts.status.as_u16());
    init.set_headers(&headers);
    let bytes = to_bytes(body, usize::MAX).await.map_err(|error| error.to_string())?;
    let body = (!bytes.is_empty()).then(|| js_sys::Uint8Array::from(&bytes[..]).into());
    web_sys::Response::new_with_opt_buffer_source_and_init(body.as_ref(), &init)
}
