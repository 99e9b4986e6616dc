//! What the program on screen calls its points. Every sentence that names them is made here.

use leptos::prelude::*;

use crate::tr;

thread_local! {
    static LABEL: ArcRwSignal<Option<String>> = ArcRwSignal::new(None);
}

/// Takes the `points_label` of the program that is being shown.
pub fn set_label(label: Option<String>) {
    if untrack(self::label) != label {
        LABEL.with(|current| current.set(label));
    }
}

fn label() -> Option<String> {
    LABEL.with(|label| label.get())
}

/// "20 points"
pub fn amount(count: i64) -> String {
    match label() {
        Some(label) => tr!("points-amount-labelled", count, label),
        None => tr!("points-amount", count),
    }
}

/// "Points", or the program's own word, for a heading.
pub fn name() -> String {
    label().unwrap_or_else(|| tr!("points-name"))
}

pub fn granted() -> String {
    label().map_or_else(|| tr!("points-granted"), |label| tr!("points-granted-labelled", label))
}

pub fn spent() -> String {
    label().map_or_else(|| tr!("points-spent"), |label| tr!("points-spent-labelled", label))
}

pub fn too_few() -> String {
    label().map_or_else(|| tr!("points-too-few"), |label| tr!("points-too-few-labelled", label))
}
