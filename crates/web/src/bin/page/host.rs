//! Messages between the card and the page that frames it. See docs/embedding.md.

use std::cell::RefCell;

use daybit_api::check_ins::Summary;
use daybit_core::Date;
use daybit_web::browser::{listen, object, root_attribute, take_root_attribute, text_field};
use js_sys::{Function, Promise};
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{MessageEvent, UrlSearchParams, Window};

/// How long the host may take over a token before the user is told.
pub const PATIENCE_MS: i32 = 8000;

thread_local! {
    /// The answer to the last request for a token, which all refused calls wait for together.
    static ANSWER: RefCell<Option<Promise>> = const { RefCell::new(None) };
    static WAITING: RefCell<Vec<Function>> = const { RefCell::new(Vec::new()) };
}

pub fn is_embedded() -> bool {
    root_attribute("data-embedded").is_some()
}

/// A query parameter of the card's address.
pub fn option(name: &str) -> Option<String> {
    UrlSearchParams::new_with_str(&window().location().search().ok()?).ok()?.get(name)
}

/// Starts to take tokens, from the host alone, and tells the host that the card is ready, unless
/// `browser/page/card.ts` has done so.
pub fn on_token(take: impl Fn(&str) + 'static) {
    if let Some(token) = take_root_attribute("data-token") {
        take(&token);
    }
    listen("message", move |event| {
        let event: MessageEvent = event.unchecked_into();
        let from_host = event.source().is_some_and(|source| Some(source.unchecked_into()) == host());
        let is_token = text_field(&event.data(), "type").is_some_and(|kind| kind == "daybit:token");
        if let Some(token) = text_field(&event.data(), "token").filter(|_| from_host && is_token) {
            WAITING.take().iter().for_each(|wake| _ = wake.call0(&JsValue::NULL));
            take(&token);
        }
    });
    if root_attribute("data-ready").is_none() {
        post(&[("type", "daybit:ready".into())]);
    }
}

/// Ends when the host has sent a token, or has taken too long.
///
/// It asks only once until [`may_ask_again`], or a host that hands out bad tokens would be asked in a loop.
pub fn ask_for_token() -> JsFuture {
    let ask = || {
        post(&[("type", "daybit:token-expired".into())]);
        Promise::new(&mut |wake, _| {
            _ = window().set_timeout_with_callback_and_timeout_and_arguments_0(&wake, PATIENCE_MS);
            WAITING.with_borrow_mut(|waiting| waiting.push(wake));
        })
    };
    ANSWER.with_borrow_mut(|answer| answer.get_or_insert_with(ask).clone()).into()
}

/// Lets [`ask_for_token`] ask once more: a token has worked, or the user wants another try.
pub fn may_ask_again() {
    ANSWER.set(None);
}

pub fn announce(date: Date, made_up: bool, paid: i64, summary: &Summary) {
    post(&[
        ("type", "daybit:check-in".into()),
        ("program", summary.program.as_str().into()),
        ("date", date.to_string().into()),
        ("made_up", made_up.into()),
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
