//! The form's card for the daily cycle and the thresholds.

use daybit_web::tr;
use daybit_web::ui::{Button, group, live, text};
use leptos::prelude::*;

use super::cycle::cycle;
use super::draft::{THRESHOLD_FIELDS, Threshold};
use super::editor::Editor;
use crate::fields::{Input, mistake_in, named_group};

pub fn rewards(editor: Editor) -> AnyView {
    editor.part(
        tr!("console-programs-rewards"),
        |draft| &mut draft.has_rewards,
        |editor| {
            let titles = [
                (tr!("console-programs-streak"), tr!("console-programs-paid-once")),
                (tr!("console-programs-days-in-a-week"), tr!("console-programs-paid-each-week")),
                (tr!("console-programs-days-in-a-month"), tr!("console-programs-paid-each-month")),
                (tr!("console-programs-days-in-all"), tr!("console-programs-paid-once")),
            ];
            let tables = titles
                .into_iter()
                .enumerate()
                .map(|(kind, (title, when))| thresholds(editor, kind, title, when));
            std::iter::once(cycle(editor)).chain(tables).collect()
        },
    )
}

fn thresholds(editor: Editor, kind: usize, title: String, when: String) -> AnyView {
    let draft = editor.draft;
    let count = Memo::new(move |_| draft.read().thresholds[kind].len());
    let rows = live(move || {
        // Typing must not redraw the rows, so only their number is followed.
        _ = count.get();
        let rows = draft.read_untracked().thresholds[kind].clone();
        rows.iter().enumerate().map(|(at, typed)| row(editor, kind, at, typed)).collect::<Vec<_>>().into_any()
    });
    let add = Button::new(tr!("console-programs-add")).class("quiet").icon("plus");
    let add = add.on_press(move || draft.write().thresholds[kind].push(Threshold::default()));
    let heading = group(
        "threshold-title",
        vec![group("words", vec![text("amount", title.clone()), text("hint", when)]), add],
    );
    named_group("thresholds", title, vec![heading, rows, mistake_in(editor.check(), THRESHOLD_FIELDS[kind])])
}

fn row(editor: Editor, kind: usize, at: usize, typed: &Threshold) -> AnyView {
    let draft = editor.draft;
    let parts = vec![
        Input::text(tr!("console-programs-days"), &typed.days)
            .on_input(move |days| draft.write().thresholds[kind][at].days = days),
        Input::text(tr!("console-programs-points"), &typed.points)
            .on_input(move |points| draft.write().thresholds[kind][at].points = points),
        Button::icon_only("cross", tr!("common-remove"))
            .on_press(move || drop(draft.write().thresholds[kind].remove(at))),
    ];
    group("threshold", parts)
}
