//! A large count, with what it counts beside it.

use daybit_web::ui::{group, text};
use daybit_web::{format, tr};
use leptos::prelude::*;

pub fn user_count(count: u32) -> AnyView {
    let (value, unit) = (format::number(count.into()), tr!("console-reading-users", count));
    group("reading", vec![text("value", value), text("hint", unit)])
}
