//! A token, and the user whom it names.

use daybit_api::UserId;
use daybit_web::browser::text_field;
use js_sys::{JSON, Reflect};
use leptos::prelude::window;
use wasm_bindgen::JsValue;
use web_sys::UrlSearchParams;

/// Its signature is not checked here, so it may be forged. It replaces the device's sign-in only once the server
/// has accepted it.
#[derive(Clone, PartialEq)]
pub struct Token {
    pub text: String,
    pub user: UserId,
    /// It came from a sign-up or a recovery key, so no app can give the user another.
    pub is_lasting: bool,
}

impl Token {
    /// `None` for what is not a user's token at all.
    pub fn read(text: &str) -> Option<Self> {
        let base64 = |letter| match letter {
            '-' => '+',
            '_' => '/',
            other => other,
        };
        let payload: String = text.split('.').nth(1)?.chars().map(base64).collect();
        let bytes: Vec<u8> = window().atob(&payload).ok()?.chars().map(|byte| byte as u8).collect();
        let claims = JSON::parse(str::from_utf8(&bytes).ok()?).ok()?;
        let user = text_field(&claims, "sub")?.parse().ok()?;
        let is_lasting = Reflect::get(&claims, &"exp".into()).ok()?.is_undefined();
        Some(Self { text: text.to_owned(), user, is_lasting })
    }
}

/// The token leaves the address bar and the history, so that it is not shared or bookmarked by accident.
pub fn take_link_token() -> Option<String> {
    let address = window().location().href().ok()?;
    let (page, fragment) = address.split_once('#')?;
    let token =
        UrlSearchParams::new_with_str(fragment).ok()?.get("token").filter(|token| !token.is_empty())?;
    _ = window().history().and_then(|history| history.replace_state_with_url(&JsValue::NULL, "", Some(page)));
    Some(token)
}
