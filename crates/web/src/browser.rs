//! The browser's own services.

use daybit_core::Instant;
use js_sys::{Array, Object, Promise, Reflect};
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, BlobPropertyBag, Event, HtmlAnchorElement, Url};

/// Replaces the loading screen of the HTML file.
pub fn mount(app: impl FnOnce() -> AnyView + 'static) {
    if let Some(splash) = document().get_element_by_id("splash") {
        splash.remove();
    }
    crate::ui::guard_presses();
    crate::ui::keep_focus();
    mount_to_body(app);
}

/// The address that the API is under, without a final slash. `browser/start.ts` finds it out.
pub fn deployment_url() -> String {
    root_attribute("data-deployment").unwrap_or_default()
}

pub fn root_attribute(name: &str) -> Option<String> {
    document().document_element()?.get_attribute(name)
}

/// Reads and removes what the early script left for the client.
pub fn take_root_attribute(name: &str) -> Option<String> {
    let value = root_attribute(name)?;
    _ = document().document_element()?.remove_attribute(name);
    Some(value)
}

pub fn device_time() -> Instant {
    Instant::from_epoch_ms(js_sys::Date::now() as i64)
}

/// True also where the network leads nowhere.
pub fn is_online() -> bool {
    window().navigator().on_line()
}

pub async fn sleep(ms: i32) {
    let timer = Promise::new(&mut |wake, _| {
        _ = window().set_timeout_with_callback_and_timeout_and_arguments_0(&wake, ms);
    });
    _ = JsFuture::from(timer).await;
}

/// An id that makes a request safe to send again.
pub fn random_id() -> String {
    let mut bytes = [0; 8];
    _ = window().crypto().and_then(|crypto| crypto.get_random_values_with_u8_array(&mut bytes));
    format!("{:016x}", u64::from_le_bytes(bytes))
}

/// Listens on the window, before any element does, for as long as the page is open.
pub fn listen(event: &str, handler: impl Fn(Event) + 'static) {
    let handler = Closure::<dyn Fn(Event)>::wrap(Box::new(handler)).into_js_value();
    _ = window().add_event_listener_with_callback_and_bool(event, handler.unchecked_ref(), true);
}

/// Repeats until the view that calls this is removed.
pub fn every(interval_ms: i32, action: impl Fn() + 'static) {
    let action = Closure::<dyn Fn()>::wrap(Box::new(action)).into_js_value();
    if let Ok(timer) =
        window().set_interval_with_callback_and_timeout_and_arguments_0(action.unchecked_ref(), interval_ms)
    {
        on_cleanup(move || window().clear_interval_with_handle(timer));
    }
}

pub fn object(fields: &[(&str, JsValue)]) -> Object {
    let object = Object::new();
    for (name, value) in fields {
        _ = Reflect::set(&object, &JsValue::from_str(name), value);
    }
    object
}

pub fn text_field(object: &JsValue, name: &str) -> Option<String> {
    Reflect::get(object, &JsValue::from_str(name)).ok()?.as_string()
}

/// Says whether it worked: plain HTTP has no clipboard, and a user can deny it.
pub async fn copy(text: &str) -> bool {
    window().is_secure_context()
        && JsFuture::from(window().navigator().clipboard().write_text(text)).await.is_ok()
}

pub fn download(file_name: &str, media_type: &str, text: &str) {
    let options = BlobPropertyBag::new();
    options.set_type(media_type);
    let url = Blob::new_with_str_sequence_and_options(&Array::of1(&text.into()), &options)
        .and_then(|blob| Url::create_object_url_with_blob(&blob));
    if let (Ok(url), Ok(link)) = (url, document().create_element("a")) {
        let link: HtmlAnchorElement = link.unchecked_into();
        link.set_href(&url);
        link.set_download(file_name);
        link.click();
        _ = Url::revoke_object_url(&url);
    }
}
