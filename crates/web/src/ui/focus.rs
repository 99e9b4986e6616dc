//! When the element with the focus is removed, the focus goes to the first heading, and not to nowhere.

use std::cell::RefCell;

use leptos::prelude::document;
use wasm_bindgen::prelude::*;
use web_sys::{Element, FocusOptions, HtmlElement, MutationObserver, MutationObserverInit};

use crate::browser::listen;

thread_local! {
    static LAST_HOLDER: RefCell<Option<Element>> = const { RefCell::new(None) };
}

pub fn keep_focus() {
    listen("focusin", |_| LAST_HOLDER.set(holder()));
    let on_change = Closure::<dyn Fn()>::wrap(Box::new(recover)).into_js_value();
    if let Ok(observer) = MutationObserver::new(on_change.unchecked_ref()) {
        let changes = MutationObserverInit::new();
        changes.set_child_list(true);
        changes.set_subtree(true);
        _ = observer.observe_with_options(&document(), &changes);
    }
}

pub(super) fn holder() -> Option<Element> {
    document().query_selector(":focus").ok()?
}

pub(super) fn recover() {
    let was_removed = LAST_HOLDER.with_borrow(|last| last.as_ref().is_some_and(|last| !last.is_connected()));
    // A card must not take the focus back from the page around it.
    if !was_removed || holder().is_some() || document().has_focus() != Ok(true) {
        return;
    }
    if let Ok(Some(heading)) = document().query_selector("main h2") {
        let options = FocusOptions::new();
        options.set_prevent_scroll(true);
        _ = heading.set_attribute("tabindex", "-1");
        _ = heading.unchecked_into::<HtmlElement>().focus_with_options(&options);
    }
}
