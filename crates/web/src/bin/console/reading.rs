//! A large count, with what it counts beside it.

use daybit_web::ui::{group, text};
use daybit_web::{format, tr};
use leptos::prelude::*;

pub fn reading(count: u32, beside: String) -> AnyView {
    group("reading", vec![text("value", format::number(count.into())), text("hint", beside)])
}

pub fn user_count(count: u32) -> AnyView {
    reading(count, tr!("console-reading-users", count))
}
