//! Messages between the card and the page that frames it. See docs/embedding.md.

use daybit_api::check_ins::CheckInReply;
use daybit_web::browser::{listen, object, root_attribute, text_field};
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{MessageEvent, UrlSearchParams, Window};

pub fn is_embedded() -> bool {
    root_attribute("data-embedded").is_some()
}

/// A query parameter of the card's address.
pub fn option(name: &str) -> Option<String> {
    UrlSearchParams::new_with_str(&window().location().search().ok()?).ok()?.get(name)
}

/// Starts to take tokens, from the host alone, and tells it so.
pub fn on_token(take: impl Fn(String) + 'static) {
    listen("message", move |event| {
        let event: MessageEvent = event.unchecked_into();
        let from_host = event.source().is_some_and(|source| Some(source.unchecked_into()) == host());
        let is_token = text_field(&event.data(), "type").is_some_and(|kind| kind == "daybit:token");
        if let Some(token) = text_field(&event.data(), "token").filter(|_| from_host && is_token) {
            take(token);
        }
    });
    post(&[("type", "daybit:ready".into())]);
}

pub fn ask_for_token() {
    post(&[("type", "daybit:token-expired".into())]);
}

pub fn announce(reply: &CheckInReply) {
    let summary = &reply.summary;
    let paid: i64 = reply.rewards.iter().map(|reward| reward.points).sum();
    post(&[
        ("type", "daybit:check-in".into()),
        ("program", summary.program.as_str().into()),
        ("date", reply.date.to_string().into()),
        ("made_up", (reply.date != summary.today).into()),
        ("streak", summary.streak.current.into()),
        ("paid", (paid as f64).into()),
        ("points", (summary.points as f64).into()),
    ]);
}

fn host() -> Option<Window> {
    window().parent().ok()?.filter(|_| is_embedded())
}

/// Any origin may hear: the host gave the token, so it learns nothing that it could not ask the API.
fn post(fields: &[(&str, JsValue)]) {
    if let Some(host) = host() {
        _ = host.post_message(&object(fields), "*");
    }
}
