//! Typed calls to Durable Objects: JSON goes in, and JSON or a problem comes back.

use js_sys::futures::JsFuture;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use web_sys::RequestInit;
use worker::ObjectNamespace;

use crate::error::{Error, Result};

const ORIGIN: &str = "https://object/";

#[wasm_bindgen]
extern "C" {
    /// Bound here because workers-rs reads each reply through a stream, which costs more than the call.
    type Stub;

    #[wasm_bindgen(method, catch)]
    fn fetch(this: &Stub, url: &str, init: &RequestInit) -> std::result::Result<js_sys::Promise, JsValue>;
}

pub async fn call<T: DeserializeOwned>(
    namespace: &ObjectNamespace,
    object: &str,
    operation: &str,
    input: &impl Serialize,
) -> Result<T> {
    let init = RequestInit::new();
    init.set_method("POST");
    init.set_body(&serde_json::to_string(input)?.into());
    let stub: Stub = namespace.get_by_name(object)?.into_rpc();
    let sent = stub.fetch(&format!("{ORIGIN}{operation}"), &init)?;
    let response: web_sys::Response = JsFuture::from(sent).await?.unchecked_into();
    let text = JsFuture::from(response.text()?).await?.as_string().unwrap_or_default();
    match response.status() {
        200 => Ok(serde_json::from_str(&text)?),
        _ => Err(Error(serde_json::from_str(&text)?)),
    }
}

/// The object's side of [`call`]. `answer` gets the operation's name and its JSON, and returns JSON.
pub async fn serve(
    mut request: worker::Request,
    answer: impl AsyncFnOnce(&str, &str) -> Result<String>,
) -> worker::Result<worker::Response> {
    let (url, input) = (request.inner().url(), request.text().await?);
    let (status, body) = match answer(url.trim_start_matches(ORIGIN), &input).await {
        Ok(output) => (200, output),
        Err(Error(problem)) => (problem.status, serde_json::to_string(&problem)?),
    };
    Ok(worker::Response::builder().with_status(status).fixed(body.into_bytes()))
}

pub fn unknown_operation(name: &str) -> Error {
    Error::unavailable(format!("this release has no operation {name}"))
}
