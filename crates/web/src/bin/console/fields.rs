//! Form controls that only the console needs. Each starts with a value, and reports every change.

use daybit_core::UserAccess;
use daybit_view::mistake::Mistake;
use daybit_web::ui::{group, live, nothing, select, text};
use daybit_web::{tr, zone};
use leptos::prelude::*;
use leptos::task::{spawn_local, tick};
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use crate::mistake_text;

/// The first thing that is wrong in a form, if anything is.
pub type Check = Signal<Option<Mistake>>;

pub struct Input {
    label: String,
    kind: &'static str,
    value: String,
    placeholder: Option<String>,
    checked_as: Option<(Check, String)>,
}

impl Input {
    pub fn text(label: String, value: &str) -> Self {
        Self { label, kind: "text", value: value.to_owned(), placeholder: None, checked_as: None }
    }

    pub fn date(label: String, value: &str) -> Self {
        Self { kind: "date", ..Self::text(label, value) }
    }

    pub fn time(label: String, value: &str) -> Self {
        Self { kind: "time", ..Self::text(label, value) }
    }

    /// An example, or what leaving the field empty means.
    pub fn placeholder(self, placeholder: String) -> Self {
        Self { placeholder: Some(placeholder), ..self }
    }

    /// Shows the form's mistake here while it is in this field.
    pub fn checked(self, check: Check, field: &str) -> Self {
        Self { checked_as: Some((check, field.to_owned())), ..self }
    }

    pub fn on_input(self, change: impl Fn(String) + 'static) -> AnyView {
        self.draw(Box::new(change))
    }

    fn draw(self, change: Box<dyn Fn(String)>) -> AnyView {
        let Self { label, kind, value, placeholder, checked_as } = self;
        let mistake = checked_as.as_ref().map_or_else(nothing, |(check, field)| mistake_in(*check, field));
        let is_wrong = Signal::derive(move || {
            checked_as.as_ref().is_some_and(|(check, field)| message_for(*check, field).is_some())
        });
        let input = view! {
            <label class="field">
                {text("label", label)}
                <input
                    type=kind
                    autocomplete="off"
                    autocapitalize="off"
                    spellcheck="false"
                    placeholder=placeholder
                    aria-invalid=move || is_wrong.get().then_some("true")
                    aria-describedby=move || is_wrong.get().then_some("mistake")
                    prop:value=value
                    on:input=move |event| change(event_target_value(&event))
                />
            </label>
        };
        group("checked-field", vec![input.into_any(), mistake])
    }
}

/// The form's mistake, while it is in this field or in a part of it.
pub fn mistake_in(check: Check, field: &str) -> AnyView {
    let field = field.to_owned();
    live(move || {
        message_for(check, &field).map_or_else(nothing, |message| {
            view! { <p id="mistake" class="error" role="alert" tabindex="-1">{message}</p> }.into_any()
        })
    })
}

/// What a submitted form holds. If that is a mistake, it is shown instead. Otherwise an earlier one is cleared.
pub fn unless_mistaken<T>(shown: RwSignal<Option<Mistake>>, parsed: Result<T, Mistake>) -> Option<T> {
    shown.set(parsed.as_ref().err().cloned());
    parsed.inspect_err(|_| show_mistake()).ok()
}

/// Takes the operator to the mistake, which in a long form may be out of sight.
pub fn show_mistake() {
    focus_once_drawn("[aria-invalid], #mistake".to_owned());
}

/// Waits for the redraw that is due, since the element may not be there before it.
pub fn focus_once_drawn(selector: String) {
    spawn_local(async move {
        tick().await;
        if let Ok(Some(element)) = document().query_selector(&selector) {
            _ = element.unchecked_into::<HtmlElement>().focus();
        }
    });
}

fn message_for(check: Check, field: &str) -> Option<String> {
    check
        .get()
        .filter(|mistake| mistake.field.starts_with(field))
        .map(|mistake| mistake_text::message(&mistake))
}

/// An id that stands where its field was, now that it cannot change.
pub fn fixed_field(label: String, id: String) -> AnyView {
    group("field", vec![text("label", label), text("id fixed", id)])
}

pub fn checkbox(label: String, on: bool, change: impl Fn(bool) + 'static) -> AnyView {
    let on_change = move |event| change(event_target_checked(&event));
    view! { <label class="checkbox"><input type="checkbox" prop:checked=on on:change=on_change />{label}</label> }
        .into_any()
}

/// A `<select>` of values with their names.
pub fn choice<T: Clone + PartialEq + 'static>(
    label: String,
    options: impl IntoIterator<Item = (T, String)>,
    chosen: &T,
    choose: impl Fn(T) + 'static,
) -> AnyView {
    let (values, names): (Vec<_>, Vec<_>) = options.into_iter().unzip();
    let index = values.iter().position(|value| value == chosen).unwrap_or(0);
    select(label, names, index, move |index| choose(values[index].clone()))
}

pub fn zone_choice(label: String, chosen: &str, choose: impl Fn(String) + 'static) -> AnyView {
    let (mut zones, chosen) = (zone::names(), chosen.to_owned());
    // The browser may list the same zone under another name.
    if !zones.contains(&chosen) {
        zones.insert(0, chosen.clone());
    }
    choice(label, zones.into_iter().map(|zone| (zone.clone(), zone)), &chosen, choose)
}

/// `writing` names what full access allows here.
pub fn access_choice(writing: String, chosen: UserAccess, choose: impl Fn(UserAccess) + 'static) -> AnyView {
    let levels = [
        (UserAccess::Write, writing),
        (UserAccess::Read, tr!("console-access-read")),
        (UserAccess::None, tr!("console-access-none")),
    ];
    choice(tr!("console-access-label"), levels, &chosen, choose)
}

/// Controls that a screen reader announces under one name.
pub fn named_group(class: &'static str, name: String, children: Vec<AnyView>) -> AnyView {
    view! { <div class=class role="group" aria-label=name>{children}</div> }.into_any()
}
