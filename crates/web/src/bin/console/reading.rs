//! Large figures, with what they count.

use daybit_web::ui::{figure, group, text};
use daybit_web::{format, tr};
use leptos::prelude::*;

use crate::fields::named_group;

pub fn user_count(count: u32) -> AnyView {
    let (value, unit) = (format::number(count.into()), tr!("console-reading-users", count));
    group("reading", vec![text("value", value), text("hint", unit)])
}

/// A row of values, each after its label.
pub fn figures(all: Vec<(String, String)>) -> AnyView {
    let named = |(label, value): (String, String)| named_group("", label.clone(), vec![figure(label, value)]);
    group("figures-row", all.into_iter().map(named).collect())
}
