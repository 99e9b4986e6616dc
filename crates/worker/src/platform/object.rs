//! Typed calls to Durable Objects: JSON goes in, and JSON or a problem comes back.

use serde::Serialize;
use serde::de::DeserializeOwned;
use worker::{Method, ObjectNamespace, Request, RequestInit, Response};

use crate::error::{Error, Result};

const ORIGIN: &str = "https://object/";

pub async fn call<T: DeserializeOwned>(
    namespace: &ObjectNamespace,
    object: &str,
    operation: &str,
    input: &impl Serialize,
) -> Result<T> {
    let mut init = RequestInit::new();
    init.with_method(Method::Post).with_body(Some(serde_json::to_string(input)?.into()));
    let request = Request::new_with_init(&format!("{ORIGIN}{operation}"), &init)?;
    let mut response = namespace.get_by_name(object)?.fetch_with_request(request).await?;
    let text = response.text().await?;
    match response.status_code() {
        200 => Ok(serde_json::from_str(&text)?),
        _ => Err(Error(serde_json::from_str(&text)?)),
    }
}

/// The object's side of [`call`]. `answer` gets the operation's name and its JSON, and returns JSON.
pub async fn serve(
    mut request: Request,
    answer: impl AsyncFnOnce(&str, &str) -> Result<String>,
) -> worker::Result<Response> {
    let (url, input) = (request.inner().url(), request.text().await?);
    let (status, body) = match answer(url.trim_start_matches(ORIGIN), &input).await {
        Ok(output) => (200, output),
        Err(Error(problem)) => (problem.status, serde_json::to_string(&problem)?),
    };
    Ok(Response::builder().with_status(status).fixed(body.into_bytes()))
}

pub fn unknown_operation(name: &str) -> Error {
    Error::unavailable(format!("this release has no operation {name}"))
}
