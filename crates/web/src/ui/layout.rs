//! Containers and text. Classes are defined in `styles/`.

use leptos::prelude::*;

use super::tag;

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

#[inline(never)]
pub fn nothing() -> AnyView {
    ().into_any()
}

/// Several views, with no element around them.
#[inline(never)]
pub fn all(views: Vec<AnyView>) -> AnyView {
    views.into_any()
}

pub fn group(class: &'static str, children: Vec<AnyView>) -> AnyView {
    tag("div").class(class).holding(children)
}

pub fn text(class: &'static str, text: String) -> AnyView {
    tag("span").class(class).saying(text)
}

pub fn paragraph(class: &'static str, text: String) -> AnyView {
    tag("p").class(class).saying(text)
}

pub fn hint(text: String) -> AnyView {
    paragraph("hint", text)
}

/// A picture from `styles/icons.css`, which screen readers skip.
pub fn icon(name: &str) -> AnyView {
    tag("i").class(&format!("icon {name}")).with("aria-hidden", "true").empty()
}

pub fn card(title: String, children: Vec<AnyView>) -> AnyView {
    tag("section").class("card").holding(vec![tag("h2").saying(title), all(children)])
}

/// A large value over its label.
pub fn figure(label: String, value: String) -> AnyView {
    group("figure", vec![text("label", label), text("value", value)])
}

/// A sentence that is read out when it appears, with what can be done about it.
pub fn notice(icon_name: &str, message: String, actions: Vec<AnyView>) -> AnyView {
    let message = tag("p").with("role", "alert").saying(message);
    group("notice", vec![icon(icon_name), message, group("actions", actions)])
}

pub fn empty_state(icon_name: &str, message: String, actions: Vec<AnyView>) -> AnyView {
    group("empty", vec![icon(icon_name), paragraph("", message), group("actions", actions)])
}

pub fn spinner() -> AnyView {
    tag("div").class("spinner").with("role", "img").with("aria-label", &crate::tr!("common-loading")).empty()
}

pub fn progress(label: String, done: u64, of: u64) -> AnyView {
    let bar = tag("progress").with("max", &of.to_string()).with("value", &done.to_string());
    bar.with("aria-label", &label).empty()
}
