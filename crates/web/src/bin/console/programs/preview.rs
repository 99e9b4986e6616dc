//! What the rules in the form pay a new user who comes every day.

use std::collections::BTreeSet;

use daybit_core::member::perfect_run;
use daybit_core::{Date, Entry, EntryKind, Items, Rules};
use daybit_web::ledger::{changes, describe};
use daybit_web::ui::{figure, group, hint, icon, live, nothing, tag, text};
use daybit_web::{format, prize, tr};
use leptos::prelude::*;

use super::editor::Editor;
use crate::fields::{checkbox, named_group};

const DAYS: u32 = 30;

pub fn preview(editor: Editor, today: Date) -> AnyView {
    Effect::new(move || {
        if let Ok(rules) = editor.rules() {
            prize::use_labels_of(&rules);
        }
    });
    let tags = RwSignal::new(Vec::new());
    let content = live(move || match editor.rules() {
        Ok(rules) => vec![tag_choices(&rules, tags), run(&rules, today, &tags.read())].into_any(),
        Err(_) => hint(tr!("console-programs-no-preview")),
    });
    let title = tr!("console-programs-perfect-days", days = DAYS);
    named_group("card preview", title.clone(), vec![view! { <h2>{title}</h2> }.into_any(), content])
}

/// A box for each tag that a boost names.
fn tag_choices(rules: &Rules, chosen: RwSignal<Vec<String>>) -> AnyView {
    let named: BTreeSet<_> = rules.boosts.iter().filter_map(|boost| boost.tag.clone()).collect();
    let choice = |tag: String| {
        checkbox(tr!("console-programs-with-tag", tag), chosen.read().contains(&tag), move |on| {
            chosen.update(|chosen| {
                chosen.retain(|other| *other != tag);
                chosen.extend(on.then(|| tag.clone()));
            });
        })
    };
    named.into_iter().map(choice).collect::<Vec<_>>().into_any()
}

fn run(rules: &Rules, today: Date, tags: &[String]) -> AnyView {
    let start = rules.starts_on.unwrap_or(today);
    let days = perfect_run(rules, start, DAYS, tags);
    if days.is_empty() {
        return hint(tr!("console-programs-ended"));
    }
    let (total, count, from) =
        (days.iter().map(|day| paid(day)).sum(), format::days(days.len() as u32), format::date(start));
    let mut items = Items::default();
    days.iter().flatten().for_each(|entry| items.add(&entry.items, 1));
    let cells: Vec<_> = (1..).zip(&days).map(|(number, entries)| cell(number, entries)).collect();
    let extras = (1..).zip(&days).flat_map(|(number, entries)| {
        entries.iter().filter(|entry| is_extra(entry)).map(move |entry| extra(number, entry))
    });
    let extras: Vec<_> = extras.collect();
    vec![
        figure(tr!("console-programs-preview-span", count, from), format::points(total)),
        group("chips", items.iter().map(|(name, count)| text("", prize::item(name, count))).collect()),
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
    let has_bonus =
        entries.iter().any(|entry| is_extra(entry) && (entry.points > 0 || !entry.items.is_empty()));
    let mark = |applies: bool, name, meaning| match applies {
        true => tag("span")
            .with("role", "img")
            .with("aria-label", meaning)
            .with("title", meaning)
            .around(icon(name)),
        false => nothing(),
    };
    let items: Vec<_> =
        entries.iter().filter(|it| !it.items.is_empty()).map(|it| prize::items(&it.items)).collect();
    let factors: Vec<_> = entries.iter().flat_map(|entry| &entry.boosts).map(prize::factor).collect();
    let (items, factors) = (items.join(" + "), factors.join(" "));
    let day = vec![
        number.to_string().into_any(),
        mark(!factors.is_empty(), "bolt", &factors),
        mark(!items.is_empty(), "gift", &items),
    ];
    let parts = vec![tag("span").class("hint").holding(day), text("amount", format::number(paid(entries)))];
    view! { <li class=has_bonus.then_some("bonus")>{parts}</li> }.into_any()
}

fn extra(number: u32, entry: &Entry) -> AnyView {
    let is_freeze = entry.kind == EntryKind::FreezeEarned;
    let parts = vec![
        text("hint", tr!("console-programs-day", number)),
        text("words", describe(entry)),
        if is_freeze {
            icon("freeze")
        } else {
            group("amounts", changes(entry).into_iter().map(|(words, _)| text("amount", words)).collect())
        },
    ];
    view! { <li>{parts}</li> }.into_any()
}
