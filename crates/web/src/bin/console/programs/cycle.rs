//! The daily cycle, with a row for each of its days.

use daybit_core::rules::MAX_CYCLE_DAYS;
use daybit_web::tr;
use daybit_web::ui::{Button, group, live, text};
use leptos::prelude::*;

use super::draft::{CycleDay, cycle_field};
use super::editor::Editor;
use crate::fields::{Input, named_group};

pub fn cycle(editor: Editor) -> AnyView {
    let draft = editor.draft;
    let count = Memo::new(move |_| draft.read().cycle.len());
    let rows = live(move || {
        // Typing must not redraw the rows, so only their number is followed.
        _ = count.get();
        let days = draft.read_untracked().cycle.clone();
        days.iter().enumerate().map(|(at, day)| row(editor, at, day)).collect::<Vec<_>>().into_any()
    });
    let add = live(move || {
        let add = Button::new(tr!("console-programs-add-a-day")).class("quiet").icon("plus");
        add.disabled(count.get() >= MAX_CYCLE_DAYS).on_press(move || {
            draft.update(|draft| draft.cycle.push(draft.cycle.last().cloned().unwrap_or_default()));
        })
    });
    let title = tr!("console-programs-daily-points");
    let words = vec![text("amount", title.clone()), text("hint", tr!("console-programs-cycle-hint"))];
    named_group("cycle", title, vec![group("threshold-title", vec![group("words", words), add]), rows])
}

fn row(editor: Editor, at: usize, day: &CycleDay) -> AnyView {
    let (draft, name) = (editor.draft, tr!("console-programs-day", number = at + 1));
    let points = Input::text(tr!("console-programs-points"), &day.points)
        .checked(editor.check(), &cycle_field(at))
        .on_input(move |points| draft.write().cycle[at].points = points);
    let remove = Button::icon_only("cross", tr!("common-remove"))
        .on_press(move || drop(draft.write().cycle.remove(at)));
    named_group("cycle-day", name.clone(), vec![text("day", name), group("prizes", vec![points]), remove])
}
