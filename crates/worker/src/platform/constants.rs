//! Texts that are brought into JavaScript once, since each time costs a call into the runtime.

use std::cell::RefCell;
use std::collections::HashMap;

use js_sys::JsString;

thread_local! {
    static KEPT: RefCell<HashMap<String, JsString>> = RefCell::default();
}

/// The text is kept for good, so it must hold no input.
pub fn constant(text: &str) -> JsString {
    KEPT.with_borrow_mut(|kept| match kept.get(text) {
        Some(known) => known.clone(),
        None => kept.entry(text.to_owned()).or_insert(text.into()).clone(),
    })
}
