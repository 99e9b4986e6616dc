//! The screen of one user.

use daybit_web::calendar::{MonthCalendar, YearMap};
use daybit_web::language::translated;
use daybit_web::ledger::Ledger;
use daybit_web::ui::{
    Button, Task, card, dialog, dialog_body, figure, group, hint, live, nothing, notice, paragraph, text,
};
use daybit_web::{format, tr};
use leptos::prelude::*;

use super::day::day_prompt;
use super::file::{File, Prompt, Snapshot};
use super::points::PointsForm;
use crate::fields::named_group;
use crate::timelines::user_strips;

pub fn details(file: File) -> AnyView {
    let points = PointsForm::new();
    translated(move || {
        let (prompt, recorded) = (file.prompt, file.clone());
        let record = Signal::derive(move || recorded.record());
        let on_choose = Callback::new(move |date| prompt.set(Some(Prompt::Day(date))));
        let month = view! { <MonthCalendar record on_choose offer=String::new() /> }.into_any();
        let how = hint(tr!("Choose a day to repair or undo it.", "选择某一天，即可修复或撤销。"));
        vec![
            heading(&file),
            group("halves", vec![group("repairable", vec![month, how]), points.draw(file.clone())]),
            view! { <YearMap record /> }.into_any(),
            group("halves", vec![ledger(&file), user_strips(file.scope.api.clone(), file.user.clone())]),
            prompts(file.clone()),
        ]
        .into_any()
    })
}

fn heading(file: &File) -> AnyView {
    let (snapshot, prompt) = (file.snapshot, file.prompt);
    let content = live(move || {
        let Snapshot { profile, summary, .. } = snapshot.get();
        let (zone, today) = (&summary.time_zone, format::date(summary.today));
        let who = vec![
            view! { <h2 class="id">{summary.user.to_string()}</h2> }.into_any(),
            profile.display_name.map_or_else(nothing, |name| text("name", name)),
            hint(tr!("Their today is {today}, in {zone}.", "该用户的今天是 {today}（{zone}）。")),
        ];
        let delete = Button::new(tr!("Delete user", "删除用户")).class("danger");
        let title = group(
            "toolbar",
            vec![group("words", who), delete.on_press(move || prompt.set(Some(Prompt::Delete)))],
        );
        if summary.revision == 0 {
            let message = tr!(
                "This program has nothing under this id. Ids are exact: case and spaces count.",
                "此活动中没有该 ID 的任何记录。ID 须完全一致，区分大小写和空格。"
            );
            return vec![title, notice("alert", message, Vec::new())].into_any();
        }
        let figures = [
            (tr!("Current streak", "当前连续"), format::days(summary.streak.current)),
            (tr!("Longest streak", "最长连续"), format::days(summary.streak.longest)),
            (tr!("Total", "累计"), format::days(summary.total_days)),
            (tr!("Balance", "积分余额"), format::number(summary.points)),
            (tr!("Freezes", "保护卡"), format::number(summary.freezes.into())),
        ];
        let figures =
            figures.map(|(label, value)| named_group("", label.clone(), vec![figure(label, value)]));
        vec![title, group("user-figures", figures.into())].into_any()
    });
    group("card", vec![content])
}

fn ledger(file: &File) -> AnyView {
    let (snapshot, member) = (file.snapshot, file.member());
    let revision = Memo::new(move |_| snapshot.read().summary.revision);
    let entries = live(move || {
        _ = revision.get();
        view! { <Ledger member=member.clone() /> }.into_any()
    });
    card(tr!("Ledger", "明细"), vec![entries])
}

fn prompts(file: File) -> AnyView {
    let prompt = file.prompt;
    let content = move || {
        let asked = prompt.get()?;
        Some(untrack(|| match asked {
            Prompt::Day(date) => day_prompt(&file, date),
            Prompt::Delete => delete_prompt(&file),
        }))
    };
    dialog(content, move || prompt.set(None))
}

fn delete_prompt(file: &File) -> AnyView {
    let (prompt, deleting, task) = (file.prompt, file.clone(), Task::default());
    let delete = Button::new(tr!("Delete for good", "永久删除")).class("danger").on_press(move || {
        let file = deleting.clone();
        task.run(async move { file.delete().await.map(|()| String::new()) });
    });
    let cancel = Button::new(tr!("Cancel", "取消")).on_press(move || prompt.set(None));
    let warning = tr!(
        "Their days, points and timelines go, from every program and from the statistics. This cannot be undone.",
        "该用户在所有活动和统计中的签到记录、积分和时间线都会被删除，且无法恢复。"
    );
    let parts = vec![
        paragraph("id", file.user.to_string()),
        paragraph("", warning),
        task.status(),
        group("actions", vec![cancel, delete]),
    ];
    dialog_body(tr!("Delete this user?", "删除该用户？"), parts)
}
