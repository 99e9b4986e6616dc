//! The streak, the one large button, and what stands around them.

use daybit_core::time::DAY_MS;
use daybit_web::format::{self, Formatter};
use daybit_web::ui::{Button, figure, group, hint, icon, live, nothing, tag, text};
use daybit_web::{tr, zone};
use leptos::prelude::*;

use super::{button, outcome, standing};
use crate::account::{Account, Prompt, Snapshot};

pub fn hero(account: Account) -> AnyView {
    let content = live(move || {
        let Some(snapshot) = account.snapshot() else { return nothing() };
        let summary = &snapshot.summary;
        let figures = vec![
            figure(tr!("hero-best-streak"), format::number(summary.streak.longest.into())),
            figure(tr!("hero-this-month"), format::number(snapshot.done_this_month().into())),
            figure(tr!("hero-total-days"), format::number(summary.total_days.into())),
        ];
        let said = outcome::in_words(account, &snapshot).unwrap_or_else(nothing);
        vec![
            tag("h2").saying(format::program_name(&snapshot.rules)),
            streak(account, &snapshot),
            standing::chips(summary),
            standing::goal(account, &snapshot),
            button(account, &snapshot),
            group(
                "outcome",
                vec![tag("div").with("role", "status").around(said), deadline(account, &snapshot)],
            ),
            group("figures", figures),
            tools(account, &snapshot),
        ]
        .into_any()
    });
    group("card hero", vec![content])
}

pub fn streak(account: Account, snapshot: &Snapshot) -> AnyView {
    let lit = account.is_pending(snapshot) || snapshot.summary.checked_in_today;
    let count = if lit { snapshot.streak_day() } else { snapshot.summary.streak.current };
    let class = match (lit, outcome::is_milestone(account, snapshot)) {
        (true, true) => "streak lit milestone",
        (false, true) => "streak milestone",
        (true, false) => "streak lit",
        (false, false) => "streak",
    };
    group(
        class,
        vec![icon("flame"), text("count", count.to_string()), text("unit", tr!("hero-day-streak", count))],
    )
}

/// What the rules let the user do beside checking in.
fn tools(account: Account, Snapshot { rules, summary, .. }: &Snapshot) -> AnyView {
    let mut tools = Vec::new();
    let mut offer =
        |label, icon, prompt| tools.push(account.asks(Button::new(label).class("quiet").icon(icon), prompt));
    if rules.user_edits {
        offer(tr!("hero-note"), "note", Prompt::Day(summary.today));
    }
    if rules.pauses.is_some() && rules.ends_on.is_none_or(|end| summary.today <= end) {
        offer(tr!("hero-pause"), "pause", Prompt::Pause);
    }
    if rules.user_edits && summary.checked_in_today {
        offer(tr!("hero-undo"), "undo", Prompt::Undo(summary.today));
    }
    group("actions", tools)
}

fn deadline(account: Account, snapshot: &Snapshot) -> AnyView {
    let summary = &snapshot.summary;
    if snapshot.rules.check_open_on(summary.today).is_err() {
        return nothing();
    }
    if !summary.due_today && !summary.checked_in_today {
        return hint(tr!("hero-nothing-due"));
    }
    let left = format::duration(snapshot.minutes_left(account.now.get()));
    let offset_ms = i64::from(zone::offset(&summary.time_zone, summary.day_ends_at)) * 1000;
    let time = if (summary.day_ends_at.epoch_ms() + offset_ms) % DAY_MS == 0 {
        tr!("hero-midnight")
    } else {
        Formatter::of_times(&summary.time_zone).instant(summary.day_ends_at)
    };
    let is_elsewhere = zone::of_device().is_none_or(|zone| !zone::same(&zone, &summary.time_zone));
    let name = &summary.time_zone;
    let zone = if is_elsewhere { tr!("hero-zone", name) } else { String::new() };
    hint(tr!("hero-deadline", time, zone, left))
}
