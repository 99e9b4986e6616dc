//! The browser's one push subscription, and whose it is. `browser/page/push.ts` talks to the browser.

use daybit_api::UserId;
use daybit_web::api::{Api, Reply};
use daybit_web::browser::random_id;
use daybit_web::store::{Lifetime, Store};
use js_sys::Promise;
use leptos::task::spawn_local;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use crate::session::Token;

const USER_KEY: &str = "user";
/// What the server knows the subscription by.
const ID_KEY: &str = "id";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = pushes, js_name = isSupported)]
    pub fn is_supported() -> bool;

    #[wasm_bindgen(js_namespace = pushes, js_name = askPermission)]
    fn ask_permission() -> Promise;

    #[wasm_bindgen(js_namespace = pushes, js_name = subscribe)]
    fn subscribe_browser(key: &str) -> Promise;

    #[wasm_bindgen(js_namespace = pushes, js_name = current)]
    fn current_subscription() -> Promise;

    #[wasm_bindgen(js_namespace = pushes, js_name = unsubscribe)]
    fn unsubscribe_browser();
}

pub fn is_for(user: &UserId) -> bool {
    store().text(USER_KEY).is_some_and(|owner| owner == user.as_str())
}

/// It asks at once, since Safari allows that only in the press itself.
pub fn permission() -> impl Future<Output = bool> {
    let answer = JsFuture::from(ask_permission());
    async { answer.await.is_ok_and(|granted| granted.is_truthy()) }
}

/// Makes a new subscription, so that whoever had the last gets nothing more here. Says whether the browser could.
pub async fn subscribe(user: &UserId, server_key: &str) -> bool {
    store().clear();
    let worked = JsFuture::from(subscribe_browser(server_key)).await.is_ok();
    if worked {
        store().set_text(USER_KEY, user.as_str());
        store().set_text(ID_KEY, &random_id());
    }
    worked
}

/// Sends the subscription, which is worth repeating: it may have another address or language by now, and the server
/// has dropped it if the last token was revoked.
pub async fn send(api: Api, token: &Token) -> Reply<()> {
    let Ok(subscription) = JsFuture::from(current_subscription()).await else { return Ok(()) };
    let Some(id) = store().text(ID_KEY).filter(|_| is_for(&token.user)) else { return Ok(()) };
    let Some(subscription) = subscription.as_string() else {
        // The user has taken the permission back.
        forget(token);
        return Ok(());
    };
    api.user(UserId::ME).subscribe(&id, subscription).await.map(drop)
}

/// Ends the subscription, if it is this user's. A server that misses that hears it from the push service.
pub fn forget(token: &Token) {
    if let Some(id) = store().text(ID_KEY).filter(|_| is_for(&token.user)) {
        store().clear();
        unsubscribe_browser();
        let dropped = Api::with_token(token.text.clone()).user(UserId::ME).unsubscribe(&id);
        spawn_local(async { _ = dropped.await });
    }
}

fn store() -> Store {
    Store::new(Lifetime::Device, "push")
}
