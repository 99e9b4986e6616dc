//! Buttons and form fields.

use std::rc::Rc;

use leptos::prelude::*;
use leptos::task::spawn_local;

use super::{group, icon, live, nothing, tag, text};
use crate::{browser, tr};

pub struct Button {
    class: &'static str,
    label: String,
    icon: Option<&'static str>,
    disabled: bool,
    pressed: Option<bool>,
    checked: Option<bool>,
}

impl Button {
    pub fn new(label: String) -> Self {
        Self { class: "", label, icon: None, disabled: false, pressed: None, checked: None }
    }

    pub fn primary(label: String) -> Self {
        Self::new(label).class("primary")
    }

    /// Shows only the icon. The label is for screen readers.
    pub fn icon_only(icon: &'static str, label: String) -> Self {
        Self::new(label).class("quiet icon-only").icon(icon)
    }

    pub fn switch(label: String, is_on: bool) -> Self {
        Self { checked: Some(is_on), ..Self::new(label).class("switch") }
    }

    #[must_use]
    pub fn class(self, class: &'static str) -> Self {
        Self { class, ..self }
    }

    #[must_use]
    pub fn icon(self, icon: &'static str) -> Self {
        Self { icon: Some(icon), ..self }
    }

    /// It stays focusable, so that a keyboard user keeps their place.
    #[must_use]
    pub fn disabled(self, disabled: bool) -> Self {
        Self { disabled, ..self }
    }

    pub fn on_press(self, action: impl Fn() + 'static) -> AnyView {
        self.draw("button", Box::new(action))
    }

    /// Submits the [`form`] around it.
    pub fn submit(self) -> AnyView {
        self.draw("submit", Box::new(|| ()))
    }

    fn draw(self, kind: &'static str, action: Box<dyn Fn()>) -> AnyView {
        let Self { class, label, icon: icon_name, disabled, pressed, checked } = self;
        let in_words = |state| if state { "true" } else { "false" };
        view! {
            <button
                type=kind
                class=format!("button {class}")
                aria-disabled=disabled.then_some("true")
                aria-pressed=pressed.map(in_words)
                role=checked.map(|_| "switch")
                aria-checked=checked.map(in_words)
                on:click=move |event| if disabled { event.prevent_default() } else { action() }
            >
                {vec![icon_name.map_or_else(nothing, icon), text("", label)]}
            </button>
        }
        .into_any()
    }
}

/// A row of choices, of which one is in effect.
pub fn tabs(label: String, names: Vec<String>, chosen: usize, choose: impl Fn(usize) + 'static) -> AnyView {
    fn erased(label: String, names: Vec<String>, chosen: usize, choose: Rc<dyn Fn(usize)>) -> AnyView {
        let tab = |(index, name)| {
            let choose = choose.clone();
            Button { pressed: Some(index == chosen), ..Button::new(name) }.on_press(move || choose(index))
        };
        let tabs: Vec<_> = names.into_iter().enumerate().map(tab).collect();
        tag("div").class("tabs").with("role", "group").with("aria-label", &label).holding(tabs)
    }
    erased(label, names, chosen, Rc::new(choose))
}

pub fn form(children: Vec<AnyView>, submit: impl Fn() + 'static) -> AnyView {
    fn erased(children: Vec<AnyView>, submit: Box<dyn Fn()>) -> AnyView {
        let on_submit = move |event: web_sys::SubmitEvent| {
            event.prevent_default();
            submit();
        };
        view! { <form on:submit=on_submit>{children}</form> }.into_any()
    }
    erased(children, Box::new(submit))
}

/// A labelled `<input>` of the given type. It starts with the signal's value, and writes to it.
pub fn field(label: String, kind: &'static str, value: RwSignal<String>) -> AnyView {
    let input = view! {
        <input
            type=kind
            autocomplete="off"
            autocapitalize="off"
            spellcheck="false"
            prop:value=value.get_untracked()
            on:input=move |event| value.set(event_target_value(&event))
        />
    };
    labelled(label, input.into_any())
}

/// Like a [`field`], for several lines. `most` is in UTF-16 units, which are never fewer than the characters.
pub fn text_area(label: String, most: usize, value: RwSignal<String>) -> AnyView {
    let on_input = move |event| value.set(event_target_value(&event));
    let area =
        view! { <textarea maxlength=most.to_string() prop:value=value.get_untracked() on:input=on_input /> };
    labelled(label, area.into_any())
}

pub fn select(
    label: String,
    options: Vec<String>,
    chosen: usize,
    choose: impl Fn(usize) + 'static,
) -> AnyView {
    fn erased(label: String, options: Vec<String>, chosen: usize, choose: Box<dyn Fn(usize)>) -> AnyView {
        let option = |(index, name): (usize, String)| {
            view! { <option value=index.to_string() prop:selected=index == chosen>{name}</option> }.into_any()
        };
        let options: Vec<_> = options.into_iter().enumerate().map(option).collect();
        let on_change = move |event| choose(event_target_value(&event).parse().unwrap_or(0));
        labelled(label, view! { <select on:change=on_change>{options}</select> }.into_any())
    }
    erased(label, options, chosen, Box::new(choose))
}

/// Text to take away, with a button that copies it.
pub fn copy_field(label: String, value: String) -> AnyView {
    let outcome = RwSignal::new(String::new());
    let shown = tag("code").with("role", "group").with("aria-label", &label).saying(value.clone());
    let copy = Button::icon_only("copy", tr!("common-copy", label)).on_press(move || {
        let value = value.clone();
        spawn_local(async move {
            outcome.set(if browser::copy(&value).await {
                tr!("common-copied")
            } else {
                tr!("common-copy-failed")
            });
        });
    });
    let outcome = tag("span").with("role", "status").around(live(move || outcome.get().into_any()));
    group("copy-field", vec![text("label", label), outcome, group("well", vec![shown, copy])])
}

fn labelled(label: String, control: AnyView) -> AnyView {
    tag("label").class("field").holding(vec![text("label", label), control])
}
