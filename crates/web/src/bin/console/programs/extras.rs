//! The cards of the rules that most programs do without, and the fold that adds them.

use daybit_view::draft::Extra;
use daybit_web::tr;
use daybit_web::ui::{Button, group, hint, nothing, tag, text};
use leptos::prelude::*;

use super::editor::Editor;
use super::{day_rules, prize_rules};
use crate::fields::{focus_once_drawn, named_group};
use crate::tables::disclosure;

struct Description {
    title: String,
    meaning: String,
    fields: fn(Editor) -> AnyView,
}

fn describe(extra: Extra) -> Description {
    let (title, meaning, fields): (_, _, fn(Editor) -> AnyView) = match extra {
        Extra::Schedule => {
            (tr!("console-extras-schedule"), tr!("console-extras-schedule-hint"), day_rules::schedule)
        }
        Extra::Goal => (tr!("console-extras-goal"), tr!("console-extras-goal-hint"), day_rules::goal),
        Extra::LateEvents => {
            (tr!("console-extras-late"), tr!("console-extras-late-hint"), day_rules::late_events)
        }
        Extra::Reminders => {
            (tr!("console-extras-reminders"), tr!("console-extras-reminders-hint"), day_rules::reminders)
        }
        Extra::Pauses => (tr!("console-extras-pauses"), tr!("console-extras-pauses-hint"), day_rules::pauses),
        Extra::UserEdits => {
            (tr!("console-extras-user-edits"), tr!("console-extras-user-edits-hint"), |_| nothing())
        }
        Extra::Items => (tr!("console-extras-items"), tr!("console-extras-items-hint"), prize_rules::items),
        Extra::Counting => {
            (tr!("console-extras-counting"), tr!("console-extras-counting-hint"), prize_rules::counting)
        }
        Extra::Boosts => {
            (tr!("console-extras-boosts"), tr!("console-extras-boosts-hint"), prize_rules::boosts)
        }
    };
    Description { title, meaning, fields }
}

/// A card for each of `extras` that has been added.
pub fn cards(editor: Editor, extras: &[Extra]) -> AnyView {
    let card = |&extra: &Extra| {
        editor.following(
            move |draft| draft.extras.has(extra),
            move |&has| if has { card(editor, extra) } else { nothing() },
        )
    };
    extras.iter().map(card).collect::<Vec<_>>().into_any()
}

fn card(editor: Editor, extra: Extra) -> AnyView {
    let Description { title, meaning, fields } = describe(extra);
    let heading = tag("h2").with("id", &heading_id(extra)).with("tabindex", "-1").saying(title.clone());
    let remove = Button::icon_only("close", tr!("console-extras-remove", rule = &title))
        .on_press(move || _ = editor.draft.write().extras.added.remove(&extra));
    let heading = group("card-title", vec![group("words", vec![heading, hint(meaning)]), remove]);
    named_group("card", title, vec![heading, fields(editor)])
}

pub fn adder(editor: Editor) -> AnyView {
    let offer = move |&extra: &Extra| {
        let Description { title, meaning, .. } = describe(extra);
        let add = move |_| {
            editor.draft.write().extras.added.insert(extra);
            // The card takes its place among the others, which may be out of sight.
            focus_once_drawn(format!("#{}", heading_id(extra)));
        };
        let words = vec![text("amount", title), text("hint", meaning)];
        view! { <button type="button" class="button offer" on:click=add>{words}</button> }.into_any()
    };
    let offers = editor.following(
        |draft| Vec::from_iter(Extra::ALL.into_iter().filter(|&extra| !draft.extras.has(extra))),
        move |absent| match absent.len() {
            0 => hint(tr!("console-extras-all-added")),
            _ => group("choices", absent.iter().map(offer).collect()),
        },
    );
    group("adder", vec![disclosure(tr!("console-extras-add"), offers)])
}

fn heading_id(extra: Extra) -> String {
    format!("rule-{}", extra as u8)
}
