//! Containers and text. Classes are defined in `styles/`.

use leptos::prelude::*;

/// A part of the screen that is drawn again when a signal that it reads changes.
///
/// Elements are updated in place, and so keep the focus, unless they are inside another `live` in it.
pub fn live(view: impl Fn() -> AnyView + Send + 'static) -> AnyView {
    fn erased(view: Box<dyn Fn() -> AnyView + Send>) -> AnyView {
        view.into_any()
    }
    erased(Box::new(view))
}

/// A part of the screen that is drawn again only when `key` gives another value.
pub fn keyed(
    key: impl Fn() -> String + Send + Sync + 'static,
    view: impl Fn() -> AnyView + Send + 'static,
) -> AnyView {
    fn erased(key: Box<dyn Fn() -> String + Send + Sync>, view: Box<dyn Fn() -> AnyView + Send>) -> AnyView {
        let key = Memo::new(move |_| key());
        live(move || {
            drop(key.read());
            untrack(&view)
        })
    }
    erased(Box::new(key), Box::new(view))
}

pub fn nothing() -> AnyView {
    ().into_any()
}

pub fn group(class: &'static str, children: Vec<AnyView>) -> AnyView {
    view! { <div class=class>{children}</div> }.into_any()
}

pub fn text(class: &'static str, text: String) -> AnyView {
    view! { <span class=class>{text}</span> }.into_any()
}

pub fn paragraph(class: &'static str, text: String) -> AnyView {
    view! { <p class=class>{text}</p> }.into_any()
}

pub fn hint(text: String) -> AnyView {
    paragraph("hint", text)
}

/// A picture from `styles/icons.css`, which screen readers skip.
pub fn icon(name: &str) -> AnyView {
    view! { <i class=format!("icon {name}") aria-hidden="true"></i> }.into_any()
}

pub fn card(title: String, children: Vec<AnyView>) -> AnyView {
    view! { <section class="card"><h2>{title}</h2>{children}</section> }.into_any()
}

/// A large value over its label.
pub fn figure(label: String, value: String) -> AnyView {
    group("figure", vec![text("label", label), text("value", value)])
}

/// A sentence that is read out when it appears, with what can be done about it.
pub fn notice(icon_name: &str, message: String, actions: Vec<AnyView>) -> AnyView {
    let message = view! { <p role="alert">{message}</p> }.into_any();
    group("notice", vec![icon(icon_name), message, group("actions", actions)])
}

pub fn empty_state(icon_name: &str, message: String, actions: Vec<AnyView>) -> AnyView {
    group("empty", vec![icon(icon_name), paragraph("", message), group("actions", actions)])
}

pub fn spinner() -> AnyView {
    view! { <div class="spinner" role="img" aria-label=crate::tr!("common-loading")></div> }.into_any()
}
