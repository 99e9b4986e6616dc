//! The dialog that settles two edits of the same fields.

use daybit_api::merge_patch::{self, Clash};
use daybit_web::tr;
use daybit_web::ui::{Button, dialog, dialog_body, group, hint, paragraph};
use leptos::prelude::*;
use serde_json::{Value, json};

use crate::saving::{Conflict, Definition};
use crate::tables::{cell, scrolling_table, table_row};

#[derive(Clone, Copy, PartialEq)]
pub enum Keep {
    Mine,
    Theirs,
}

impl Keep {
    /// Both edits of `base`, with the chosen one's where they clash.
    pub fn join<T: Definition>(self, base: &T, mine: &T, theirs: &T) -> Option<T> {
        let (winner, other) = if self == Self::Mine { (mine, theirs) } else { (theirs, mine) };
        serde_json::to_string(&merge_patch::join(&json!(base), &json!(winner), &json!(other)).0)
            .ok()
            .and_then(|joined| daybit_web::json::parse(&joined))
    }
}

/// Open while there is a conflict. `settle` is given the choice, and the rules that are stored.
pub fn conflict_dialog<T: Definition>(
    conflict: RwSignal<Option<Conflict<T>>>,
    settle: impl Fn(Keep, T) + Clone + Send + 'static,
) -> AnyView {
    let content = move || {
        let Conflict { clashes, theirs } = conflict.get()?;
        let choice = |button: Button, keep| {
            let (settle, theirs) = (settle.clone(), theirs.clone());
            button.on_press(move || {
                conflict.set(None);
                settle(keep, theirs.clone());
            })
        };
        let head =
            vec![tr!("console-saving-field"), tr!("console-saving-theirs"), tr!("console-saving-yours")];
        let actions = vec![
            Button::new(tr!("common-cancel")).on_press(move || conflict.set(None)),
            choice(Button::new(tr!("console-saving-take-theirs")), Keep::Theirs),
            choice(Button::primary(tr!("console-saving-save-mine")), Keep::Mine),
        ];
        let parts = vec![
            paragraph("", tr!("console-saving-conflict")),
            scrolling_table(
                "clashes",
                tr!("console-saving-clashes"),
                head,
                clashes.iter().map(row).collect(),
            ),
            hint(tr!("console-saving-conflict-hint")),
            group("actions", actions),
        ];
        Some(dialog_body(tr!("console-saving-conflict-title"), parts))
    };
    dialog(content, move || conflict.set(None))
}

fn row(Clash { field, ours, theirs }: &Clash) -> AnyView {
    table_row(field.clone(), vec![cell(in_words(theirs)), cell(in_words(ours))])
}

fn in_words(value: &Value) -> String {
    let part =
        |value: &Value| if value.is_object() { format!("({})", in_words(value)) } else { in_words(value) };
    match value {
        Value::Null => tr!("console-saving-not-set"),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(part).collect::<Vec<_>>().join(", "),
        Value::Object(fields) => fields
            .iter()
            .map(|(name, value)| format!("{name}: {}", part(value)))
            .collect::<Vec<_>>()
            .join("; "),
        Value::Bool(_) | Value::Number(_) => value.to_string(),
    }
}
