//! A modal dialog. The browser traps the focus in it, and gives the focus back when it closes.

use leptos::prelude::*;
use leptos::task::{spawn_local, tick};
use wasm_bindgen::JsCast;
use web_sys::{HtmlDialogElement, HtmlElement, ScrollIntoViewOptions, ScrollLogicalPosition};

use super::{focus, group, live, nothing, presses, tag};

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
    children.insert(0, tag("h2").with("id", "dialog-title").saying(title));
    group("stack", children)
}

async fn set_open(open: bool) {
    // The content has to be there first, to take the focus.
    tick().await;
    let Some(dialog) = document().get_element_by_id("dialog") else { return };
    let dialog: HtmlDialogElement = dialog.unchecked_into();
    if !open {
        dialog.close();
        focus::recover();
    } else if !dialog.open() {
        show_near_opener(&dialog);
    }
}

/// A card in a tall frame cannot tell which part of it is on screen. The control that was just pressed must be, so
/// the dialog opens there.
fn show_near_opener(dialog: &HtmlDialogElement) {
    if let Some(opener) = focus::holder().or_else(presses::last_control) {
        let top = opener.get_bounding_client_rect().top() as i32;
        _ = HtmlElement::style(dialog).set_property("--opener", &format!("{top}px"));
    }
    _ = dialog.show_modal();
    let options = ScrollIntoViewOptions::new();
    options.set_block(ScrollLogicalPosition::Nearest);
    dialog.scroll_into_view_with_scroll_into_view_options(&options);
}
