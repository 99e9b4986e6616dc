//! The form's card for the daily cycle and the thresholds.

use daybit_web::tr;
use daybit_web::ui::{Button, group, hint, live, text};
use leptos::prelude::*;

use super::draft::{CYCLE_FIELD, THRESHOLD_FIELDS, Threshold};
use super::editor::Editor;
use crate::fields::{Input, mistake_in, named_group};

pub fn rewards(editor: Editor) -> AnyView {
    editor.part(
        tr!("Rewards", "奖励"),
        |draft| &mut draft.has_rewards,
        |editor| {
            let cycle = editor.bind(
                CYCLE_FIELD,
                |draft| &mut draft.cycle,
                |value| Input::text(tr!("Daily points", "每日积分"), value).placeholder(tr!("None", "无")),
            );
            let how = tr!(
                "One number, or a cycle such as 5, 5, 10, 10, 20, 20, 50 that a streak goes round.",
                "填一个数，或填一个随连续天数循环的序列，如 5, 5, 10, 10, 20, 20, 50。"
            );
            let titles = [
                (tr!("Streak", "连续签到"), tr!("paid once", "只发一次")),
                (tr!("Days in a week", "一周累计"), tr!("paid each week", "每周发放")),
                (tr!("Days in a month", "一月累计"), tr!("paid each month", "每月发放")),
                (tr!("Days in all", "总累计"), tr!("paid once", "只发一次")),
            ];
            let tables = titles
                .into_iter()
                .enumerate()
                .map(|(kind, (title, when))| thresholds(editor, kind, title, when));
            [cycle, hint(how)].into_iter().chain(tables).collect()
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
    let add = Button::new(tr!("Add", "添加")).class("quiet").icon("plus");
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
        Input::text(tr!("Days", "天数"), &typed.days)
            .on_input(move |days| draft.write().thresholds[kind][at].days = days),
        Input::text(tr!("Points", "积分"), &typed.points)
            .on_input(move |points| draft.write().thresholds[kind][at].points = points),
        Button::icon_only("cross", tr!("Remove", "移除"))
            .on_press(move || drop(draft.write().thresholds[kind].remove(at))),
    ];
    group("threshold", parts)
}
