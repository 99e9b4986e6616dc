//! What the rules in the form pay a new user who comes every day.

use daybit_core::member::perfect_run;
use daybit_core::{Date, Entry, EntryKind, Rules};
use daybit_web::ledger::describe;
use daybit_web::ui::{figure, hint, icon, live, text};
use daybit_web::{format, points, tr};
use leptos::prelude::*;

use super::editor::Editor;
use crate::fields::named_group;

const DAYS: u32 = 30;

pub fn preview(editor: Editor, today: Date) -> AnyView {
    Effect::new(move || {
        if let Ok(rules) = editor.rules() {
            points::set_label(rules.points_label);
        }
    });
    let content = live(move || match editor.rules() {
        Ok(rules) => run(&rules, today),
        Err(_) => hint(tr!("console-programs-no-preview")),
    });
    let title = tr!("console-programs-perfect-days", days = DAYS);
    named_group("card preview", title.clone(), vec![view! { <h2>{title}</h2> }.into_any(), content])
}

fn run(rules: &Rules, today: Date) -> AnyView {
    let start = rules.starts_on.unwrap_or(today);
    let days = perfect_run(rules, start, DAYS, &[]);
    if days.is_empty() {
        return hint(tr!("console-programs-ended"));
    }
    let (total, count, from) =
        (days.iter().map(|day| paid(day)).sum(), format::days(days.len() as u32), format::date(start));
    let cells: Vec<_> = (1..).zip(&days).map(|(number, entries)| cell(number, entries)).collect();
    let extras = (1..).zip(&days).flat_map(|(number, entries)| {
        entries.iter().filter(|entry| is_extra(entry)).map(move |entry| extra(number, entry))
    });
    let extras: Vec<_> = extras.collect();
    vec![
        figure(tr!("console-programs-preview-span", count, from), format::points(total)),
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
        text("hint", tr!("console-programs-day", number)),
        text("words", describe(entry)),
        if is_freeze { icon("freeze") } else { text("amount", format::signed(entry.points)) },
    ];
    view! { <li>{parts}</li> }.into_any()
}
