//! Text in the user's language. The messages are in `languages/`, and `browser/words.ts` formats them.

use js_sys::{Object, Reflect};
use leptos::prelude::*;
use wasm_bindgen::prelude::*;

use crate::browser::listen;
use crate::ui::{live, tag};

/// A message of the catalogue, with its variables: `tr!("days", count)` or `tr!("days", count = 7)`.
///
/// `scripts/languages.ts` finds these calls and holds the catalogues to them, so the id must be a literal.
#[macro_export]
macro_rules! tr {
    ($id:literal $(,)?) => {
        $crate::language::plain_message($id)
    };
    ($id:literal $(, $name:ident $(= $value:expr)?)+ $(,)?) => {
        $crate::language::message($id, &[$((stringify!($name), &$crate::tr!(@value $name $($value)?))),+])
    };
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = words)]
    fn say(id: &str, variables: &Object) -> String;

    /// For `Intl`: the language, with the browser's region if it speaks the same one.
    #[wasm_bindgen(js_namespace = words)]
    pub fn locale() -> String;
}

/// What a message can hold. A number gets the language's digit groups, and can choose a plural form.
pub trait Variable {
    fn value(&self) -> JsValue;
}

impl Variable for str {
    fn value(&self) -> JsValue {
        self.into()
    }
}

impl Variable for String {
    fn value(&self) -> JsValue {
        self.into()
    }
}

impl<T: Variable + ?Sized> Variable for &T {
    fn value(&self) -> JsValue {
        T::value(self)
    }
}

macro_rules! numbers_are_variables {
    ($($number:ty),+) => {$(
        impl Variable for $number {
            fn value(&self) -> JsValue {
                (*self as f64).into()
            }
        }
    )+};
}

impl Variable for f64 {
    fn value(&self) -> JsValue {
        (*self).into()
    }
}

numbers_are_variables!(i32, i64, u32, u64, usize);

#[doc(hidden)]
#[inline(never)]
pub fn plain_message(id: &str) -> String {
    message(id, &[])
}

#[doc(hidden)]
#[inline(never)]
pub fn message(id: &str, variables: &[(&str, &dyn Variable)]) -> String {
    let values = Object::new();
    for (name, variable) in variables {
        _ = Reflect::set(&values, &JsValue::from_str(name), &variable.value());
    }
    say(id, &values)
}

thread_local! {
    static SWITCHED: ArcTrigger = {
        listen("daybit:language", |_| SWITCHED.with(ArcTrigger::notify));
        ArcTrigger::new()
    };
}

/// Draws the view again when the language changes. State that must outlive that belongs outside it.
pub fn translated(view: impl Fn() -> AnyView + Send + 'static) -> AnyView {
    live(move || {
        SWITCHED.with(ArcTrigger::track);
        untrack(&view)
    })
}

/// The list of languages, from `browser/language-switch.ts`.
#[component]
pub fn LanguageSwitch() -> impl IntoView {
    tag("language-switch").empty()
}
