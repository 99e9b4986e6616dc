//! What the rules in the form pay a new user who comes every day.

use daybit_core::member::perfect_run;
use daybit_core::{Date, Entry, EntryKind, Rules};
use daybit_web::ledger::describe;
use daybit_web::ui::{figure, hint, icon, live, text};
use daybit_web::{format, tr};
use leptos::prelude::*;

use super::editor::Editor;
use crate::fields::named_group;

const DAYS: u32 = 30;

pub fn preview(editor: Editor, today: Date) -> AnyView {
    let content = live(move || match editor.rules() {
        Ok(rules) => run(&rules, today),
        Err(_) => {
            hint(tr!("Correct the marked field to see the preview.", "请先更正标出的字段，再查看预览。"))
        }
    });
    let title = tr!("{DAYS} perfect days", "全勤 {DAYS} 天");
    named_group("card preview", title.clone(), vec![view! { <h2>{title}</h2> }.into_any(), content])
}

fn run(rules: &Rules, today: Date) -> AnyView {
    let start = rules.starts_on.unwrap_or(today);
    let days = perfect_run(rules, start, DAYS);
    if days.is_empty() {
        return hint(tr!("The program has ended, so it pays nothing.", "活动已结束，不再发放奖励。"));
    }
    let (total, count, from) =
        (days.iter().map(|day| paid(day)).sum(), format::days(days.len() as u32), format::date(start));
    let cells: Vec<_> = (1..).zip(&days).map(|(number, entries)| cell(number, entries)).collect();
    let extras = (1..).zip(&days).flat_map(|(number, entries)| {
        entries.iter().filter(|entry| is_extra(entry)).map(move |entry| extra(number, entry))
    });
    let extras: Vec<_> = extras.collect();
    vec![
        figure(tr!("for {count} in a row from {from}", "自 {from}起连续签到 {count}"), format::points(total)),
        view! { <ol class="payouts">{cells}</ol> }.into_any(),
        view! { <ul class="extras">{extras}</ul> }.into_any(),
    ]
    .into_any()
}

fn paid(entries: &[Entry]) -> i64 {
    entries.iter().map(|entry| entry.points).sum()
}

/// Whether it comes on top of the day's own prize.
fn is_extra(entry: &Entry) -> bool {
    !matches!(entry.kind, EntryKind::CheckIn | EntryKind::Daily | EntryKind::FreezeLost)
}

fn cell(number: u32, entries: &[Entry]) -> AnyView {
    let has_bonus = entries.iter().any(|entry| is_extra(entry) && entry.points > 0);
    let parts = vec![text("hint", number.to_string()), text("amount", format::number(paid(entries)))];
    view! { <li class=has_bonus.then_some("bonus")>{parts}</li> }.into_any()
}

fn extra(number: u32, entry: &Entry) -> AnyView {
    let is_freeze = entry.kind == EntryKind::FreezeEarned;
    let parts = vec![
        text("hint", tr!("Day {number}", "第 {number} 天")),
        text("words", describe(entry)),
        if is_freeze { icon("freeze") } else { text("amount", format::signed(entry.points)) },
    ];
    view! { <li>{parts}</li> }.into_any()
}
