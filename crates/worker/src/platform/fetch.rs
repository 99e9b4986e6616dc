//! Requests to servers that are not the deployment's.

use std::pin::pin;
use std::time::Duration;

use futures_util::future::{Either, select};
use worker::{AbortController, Delay, Fetch, Headers, Method, Request, RequestInit, RequestRedirect};

pub const TIMEOUT: Duration = Duration::from_secs(15);

/// Gives the reply's status, or `None` if there was none in time. It reads no body, and follows no redirect.
pub async fn post(url: &str, headers: &[(&str, String)], body: &[u8]) -> worker::Result<Option<u16>> {
    let (all, mut init) = (Headers::new(), RequestInit::new());
    headers.iter().try_for_each(|(name, value)| all.set(name, value))?;
    init.with_method(Method::Post).with_headers(all).with_redirect(RequestRedirect::Manual);
    init.with_body(Some(js_sys::Uint8Array::from(body).into()));

    let (request, controller) =
        (Fetch::Request(Request::new_with_init(url, &init)?), AbortController::default());
    let signal = controller.signal();
    let status = match select(pin!(request.send_with_signal(&signal)), Delay::from(TIMEOUT)).await {
        Either::Left((reply, _)) => reply.map(|reply| Some(reply.status_code())),
        Either::Right(_) => Ok(None),
    };
    // A body may have no end.
    controller.abort();
    status
}
