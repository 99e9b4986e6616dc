//! The daily cycle, with a row for each of its days.

use daybit_core::rules::{CycleBy, MAX_CYCLE_DAYS};
use daybit_view::draft::{Draft, PrizeAt};
use daybit_web::tr;
use daybit_web::ui::{Button, group, text};
use leptos::prelude::*;

use super::editor::Editor;
use super::prize::prize;
use crate::fields::{Input, named_group};

pub fn cycle(editor: Editor) -> AnyView {
    let draft = editor.draft;
    let rows = editor.rows(|draft| draft.cycle.len(), row);
    let add = editor.following(
        |draft| draft.cycle.len() >= MAX_CYCLE_DAYS,
        move |&is_full| {
            let add = Button::new(tr!("console-programs-add-a-day")).class("quiet").icon("plus");
            add.disabled(is_full).on_press(move || {
                draft.update(|draft| draft.cycle.push(draft.cycle.last().cloned().unwrap_or_default()));
            })
        },
    );
    let title = tr!("console-programs-daily-points");
    let words = vec![
        text("amount", title.clone()),
        editor.following(Draft::cycle_by, |&by| text("hint", meaning(by))),
    ];
    named_group("cycle", title, vec![group("threshold-title", vec![group("words", words), add]), rows])
}

fn meaning(by: CycleBy) -> String {
    match by {
        CycleBy::Streak => tr!("console-programs-cycle-hint"),
        CycleBy::Total => tr!("console-programs-cycle-hint-total"),
        CycleBy::Week => tr!("console-programs-cycle-hint-week"),
        CycleBy::Month => tr!("console-programs-cycle-hint-month"),
    }
}

fn row(editor: Editor, at: usize) -> AnyView {
    let name = tr!("console-programs-day", number = at + 1);
    let prize = prize(editor, PrizeAt::Day(at), |value| Input::text(tr!("console-programs-points"), value));
    let remove = Button::icon_only("close", tr!("common-remove"))
        .on_press(move || drop(editor.draft.write().cycle.remove(at)));
    named_group("cycle-day", name.clone(), vec![text("day", name), prize, remove])
}
