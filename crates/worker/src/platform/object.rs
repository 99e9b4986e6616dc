//! Typed calls to Durable Objects: JSON goes in, and JSON or a problem comes back.

use daybit_shard::calls::Answer;
use js_sys::futures::JsFuture;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use web_sys::{Request, RequestInit, Response};

use crate::error::{Error, Result};
use crate::http::json_response;

/// For a while after a deploy, a Worker and an object can be of different releases. With another number here, they
/// refuse each other with a 503 instead of misreading. Raise it when a release changes what a call holds or means.
const ORIGIN: &str = "https://object/2/";

#[wasm_bindgen]
extern "C" {
    /// Bound here because workers-rs reads each reply through a stream, which costs more than the call.
    type Stub;

    #[wasm_bindgen(method, catch)]
    fn fetch(this: &Stub, url: &str, init: &RequestInit) -> std::result::Result<js_sys::Promise, JsValue>;
}

/// A successful reply, unread. It is fit to be sent on to the API's caller.
pub async fn send(object: worker::Stub, operation: &str, input: &impl Serialize) -> Result<Response> {
    let init = RequestInit::new();
    init.set_method("POST");
    init.set_body(&serde_json::to_string(input)?.into());
    let stub: Stub = object.into_rpc();
    let response: Response =
        JsFuture::from(stub.fetch(&format!("{ORIGIN}{operation}"), &init)?).await?.unchecked_into();
    if response.ok() {
        Ok(response)
    } else {
        Err(Error(serde_json::from_str(&text(response.text()).await?)?))
    }
}

pub async fn call<T: DeserializeOwned>(
    object: worker::Stub,
    operation: &str,
    input: &impl Serialize,
) -> Result<T> {
    let response = send(object, operation, input).await?;
    Ok(serde_json::from_str(&text(response.text()).await?)?)
}

/// The object's side of [`call`]. `answer` gets the operation's name and its JSON.
pub async fn serve(
    request: &Request,
    answer: impl AsyncFnOnce(&str, &str) -> Result<Answer>,
) -> std::result::Result<Response, JsValue> {
    let url = request.url();
    let answered = async {
        let input = text(request.text()).await?;
        answer(url.strip_prefix(ORIGIN).ok_or_else(|| unknown_operation(&url))?, &input).await
    };
    match answered.await {
        Ok(Answer { json, created, .. }) => json_response(if created { 201 } else { 200 }, &json),
        Err(Error(problem)) => {
            json_response(problem.status, &serde_json::to_string(&problem).map_err(JsError::from)?)
        }
    }
}

pub fn answer_with(output: &impl Serialize) -> Result<Answer> {
    Ok(Answer { json: serde_json::to_string(output)?, created: false, needs_report: false })
}

pub fn unknown_operation(name: &str) -> Error {
    Error::unavailable(format!("this release has no operation {name}"))
}

async fn text(reading: std::result::Result<js_sys::Promise, JsValue>) -> Result<String> {
    Ok(JsFuture::from(reading?).await?.as_string().unwrap_or_default())
}
