//! The one place where values and errors become responses.

use std::marker::PhantomData;

use axum::extract::{MatchedPath, Request};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use daybit_api::Code;
use serde::Serialize;
use serde_json::json;
use worker::send::SendWrapper;

use crate::error::Error;
use crate::platform::log;

pub struct Json<T>(pub T);

impl<T: Serialize> IntoResponse for Json<T> {
    fn into_response(self) -> Response {
        match serde_json::to_vec(&self.0) {
            Ok(body) => ([(header::CONTENT_TYPE, "application/json")], body).into_response(),
            Err(error) => Error::from(error).into_response(),
        }
    }
}

/// A shard's reply, which holds a `T`, on its way to the caller.
pub struct Forwarded<T>(Ready, PhantomData<T>);

/// A finished response of the runtime's. It passes through axum as an extension, and is sent as it is.
#[derive(Clone)]
pub(super) struct Ready(pub SendWrapper<web_sys::Response>);

impl<T> Forwarded<T> {
    pub fn new(response: web_sys::Response) -> Self {
        Self(Ready(SendWrapper::new(response)), PhantomData)
    }
}

impl<T> IntoResponse for Forwarded<T> {
    fn into_response(self) -> Response {
        axum::Extension(self.0).into_response()
    }
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let Self(problem) = self;
        let status = StatusCode::from_u16(problem.status).unwrap_or(StatusCode::SERVICE_UNAVAILABLE);
        let mut response = (status, Json(&problem)).into_response();
        response.extensions_mut().insert(problem.code);
        let mut set = |name, value| response.headers_mut().insert(name, HeaderValue::from_static(value));
        set(header::CONTENT_TYPE, "application/problem+json");
        match status {
            StatusCode::UNAUTHORIZED => set(header::WWW_AUTHENTICATE, "Bearer"),
            // The period of the rate limits in wrangler.toml.
            StatusCode::TOO_MANY_REQUESTS => set(header::RETRY_AFTER, "60"),
            StatusCode::SERVICE_UNAVAILABLE => set(header::RETRY_AFTER, "1"),
            _ => None,
        };
        if let Some(seconds) = problem.retry_after {
            response.headers_mut().insert(header::RETRY_AFTER, seconds.into());
        }
        response
    }
}

/// Logs the route's pattern and not the path, which may hold a user's id.
pub async fn log_failures(route: MatchedPath, request: Request, next: Next) -> Response {
    let method = request.method().clone();
    let response = next.run(request).await;
    if let Some(code) = response.extensions().get::<Code>() {
        let fields = json!({ "method": method.as_str(), "route": route.as_str(), "status": code.status(), "code": code });
        let write = if response.status().is_server_error() { log::error } else { log::info };
        write("request_failed", fields);
    }
    response
}
