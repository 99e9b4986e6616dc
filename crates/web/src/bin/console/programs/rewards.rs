//! The form's card for the daily cycle and the thresholds.

use daybit_view::draft::{Draft, PrizeAt, THRESHOLD_FIELDS, Threshold};
use daybit_web::tr;
use daybit_web::ui::{Button, group, text};
use leptos::prelude::*;

use super::cycle::cycle;
use super::editor::Editor;
use super::prize::prize;
use crate::fields::{Input, mistake_in, named_group};

pub fn rewards(editor: Editor) -> AnyView {
    editor.part(
        tr!("console-programs-rewards"),
        |draft| &mut draft.has_rewards,
        |editor| {
            let once = tr!("console-programs-paid-once");
            let for_streak = editor.following(Draft::streak_repeats, |&repeats| match repeats {
                true => text("hint", tr!("console-programs-paid-each-streak")),
                false => text("hint", tr!("console-programs-paid-once")),
            });
            let titles = [
                (tr!("console-programs-streak"), for_streak),
                (
                    tr!("console-programs-days-in-a-week"),
                    text("hint", tr!("console-programs-paid-each-week")),
                ),
                (
                    tr!("console-programs-days-in-a-month"),
                    text("hint", tr!("console-programs-paid-each-month")),
                ),
                (tr!("console-programs-days-in-all"), text("hint", once)),
            ];
            let tables = titles
                .into_iter()
                .enumerate()
                .map(|(kind, (title, when))| thresholds(editor, kind, title, when));
            std::iter::once(cycle(editor)).chain(tables).collect()
        },
    )
}

fn thresholds(editor: Editor, kind: usize, title: String, when: AnyView) -> AnyView {
    let draft = editor.draft;
    let rows =
        editor.rows(move |draft| draft.thresholds[kind].len(), move |editor, at| row(editor, kind, at));
    let add = Button::new(tr!("console-programs-add")).class("quiet").icon("plus");
    let add = add.on_press(move || draft.write().thresholds[kind].push(Threshold::default()));
    let heading =
        group("threshold-title", vec![group("words", vec![text("amount", title.clone()), when]), add]);
    named_group("thresholds", title, vec![heading, rows, mistake_in(editor.check(), THRESHOLD_FIELDS[kind])])
}

fn row(editor: Editor, kind: usize, at: usize) -> AnyView {
    let draft = editor.draft;
    let days = draft.read().thresholds[kind][at].days.clone();
    let parts = vec![
        Input::text(tr!("console-programs-days"), &days)
            .on_input(move |days| draft.write().thresholds[kind][at].days = days),
        prize(editor, PrizeAt::Threshold { kind, row: at }, |value| {
            Input::text(tr!("console-programs-points"), value)
        }),
        Button::icon_only("close", tr!("common-remove"))
            .on_press(move || drop(draft.write().thresholds[kind].remove(at))),
    ];
    group("threshold", parts)
}
