//! Typed calls to Durable Objects: JSON goes in, and an [`Output`] or a problem comes back.

use daybit_shard::calls::{Answer, Output};
use js_sys::futures::JsFuture;
use serde::Serialize;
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
    if response.ok() { Ok(response) } else { Err(Error(read(response).await?)) }
}

pub async fn call<T: Output>(object: worker::Stub, operation: &str, input: &impl Serialize) -> Result<T> {
    read(send(object, operation, input).await?).await
}

/// The object's side of [`call`]. `answer` gets the operation's name and its JSON.
pub async fn serve(
    request: &Request,
    answer: impl AsyncFnOnce(&str, &str) -> Result<Answer>,
) -> std::result::Result<Response, JsValue> {
    let url = request.url();
    let answered = async {
        let input = JsFuture::from(request.text()?).await?.as_string().unwrap_or_default();
        answer(url.strip_prefix(ORIGIN).ok_or_else(|| unknown_operation(&url))?, &input).await
    };
    match answered.await {
        Ok(Answer { body, created, .. }) => json_response(if created { 201 } else { 200 }, &body),
        Err(Error(problem)) => {
            json_response(problem.status, &serde_json::to_vec(&problem).map_err(JsError::from)?)
        }
    }
}

pub fn answer_with(output: &impl Serialize) -> Result<Answer> {
    Ok(Answer { body: serde_json::to_vec(output)?, created: false, needs_report: false })
}

pub fn unknown_operation(name: &str) -> Error {
    Error::unavailable(format!("this release has no operation {name}"))
}

async fn read<T: Output>(response: Response) -> Result<T> {
    let body = JsFuture::from(response.array_buffer()?).await?;
    Ok(T::from_bytes(js_sys::Uint8Array::new(&body).to_vec())?)
}
