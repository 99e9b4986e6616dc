//! A modal dialog. The browser traps the focus in it, and gives the focus back when it closes.

use leptos::prelude::*;
use leptos::task::{spawn_local, tick};
use wasm_bindgen::JsCast;
use web_sys::HtmlDialogElement;

use super::{group, live, nothing};

/// The page's one dialog, open while `content` gives a view. Escape calls `dismiss`.
pub fn dialog(
    content: impl Fn() -> Option<AnyView> + Send + 'static,
    dismiss: impl Fn() + 'static,
) -> AnyView {
    let content = live(move || {
        let content = content();
        spawn_local(set_open(content.is_some()));
        content.unwrap_or_else(nothing)
    });
    view! { <dialog id="dialog" aria-labelledby="dialog-title" on:close=move |_| dismiss()>{content}</dialog> }
        .into_any()
}

pub fn dialog_body(title: String, mut children: Vec<AnyView>) -> AnyView {
    children.insert(0, view! { <h2 id="dialog-title">{title}</h2> }.into_any());
    group("stack", children)
}

async fn set_open(open: bool) {
    // The content has to be there first, to take the focus.
    tick().await;
    let Some(dialog) = document().get_element_by_id("dialog") else { return };
    let dialog: HtmlDialogElement = dialog.unchecked_into();
    if open { _ = dialog.show_modal() } else { dialog.close() }
}
