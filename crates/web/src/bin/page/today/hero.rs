//! The streak and the one large button.

use daybit_core::time::DAY_MS;
use daybit_core::{Date, Entry, EntryKind, Refusal};
use daybit_web::api::Failure;
use daybit_web::format::{self, Formatter};
use daybit_web::ledger::describe;
use daybit_web::ui::{Button, figure, group, hint, icon, live, nothing, paragraph, tag, text};
use daybit_web::{tr, zone};
use leptos::prelude::*;

use crate::account::{Account, Outcome, Snapshot};

pub fn hero(account: Account) -> AnyView {
    let content = live(move || {
        let Some(snapshot) = account.snapshot() else { return nothing() };
        let summary = &snapshot.summary;
        let is_untrue = |outcome: &Outcome| matches!(outcome, Outcome::Failed(_)) && summary.checked_in_today;
        let outcome = account.outcome.get().filter(|outcome| !is_untrue(outcome));
        let pending = account.pending_days().contains(&summary.today);
        let figures = vec![
            figure(tr!("hero-best-streak"), format::number(summary.streak.longest.into())),
            figure(tr!("hero-this-month"), format::number(snapshot.done_this_month().into())),
            figure(tr!("hero-total-days"), format::number(summary.total_days.into())),
        ];
        let said = outcome_in_words(account, &snapshot, outcome.as_ref(), pending);
        vec![
            tag("h2").saying(format::program_name(&snapshot.rules)),
            streak(&snapshot, pending, outcome.as_ref().is_some_and(is_milestone)),
            button(account, &snapshot, pending, matches!(outcome, Some(Outcome::Failed(_)))),
            group(
                "outcome",
                vec![tag("div").with("role", "status").around(said), deadline(account, &snapshot)],
            ),
            group("figures", figures),
        ]
        .into_any()
    });
    group("card hero", vec![content])
}

fn is_milestone(outcome: &Outcome) -> bool {
    let is_threshold = |entry: &Entry| entry.points > 0 && entry.kind != EntryKind::Daily;
    matches!(outcome, Outcome::Done { entries, .. } if entries.iter().any(is_threshold))
}

fn streak(snapshot: &Snapshot, pending: bool, milestone: bool) -> AnyView {
    let lit = pending || snapshot.summary.checked_in_today;
    let count = if lit { snapshot.streak_day() } else { snapshot.summary.streak.current };
    let class = match (lit, milestone) {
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

fn button(account: Account, snapshot: &Snapshot, pending: bool, failed: bool) -> AnyView {
    let idle = |label| Button::new(label).class("tap").disabled(true);
    let button = match snapshot.rules.check_open_on(snapshot.summary.today) {
        _ if snapshot.summary.checked_in_today => {
            idle(tr!("hero-checked-in")).class("tap done").icon("check")
        }
        _ if pending && account.trouble.get().is_some() => idle(tr!("hero-pending")).icon("clock"),
        _ if pending => idle(tr!("hero-checking-in")).class("tap done"),
        Err(Refusal::NotStarted(date)) => {
            let date = format::date(date);
            idle(tr!("hero-starts-on", date))
        }
        Err(_) => idle(tr!("hero-ended")),
        Ok(()) if !snapshot.can_write() => idle(tr!("hero-read-only")),
        Ok(()) if failed => Button::new(tr!("common-try-again")).class("tap primary"),
        Ok(()) => Button::new(tr!("hero-check-in")).class("tap primary"),
    };
    button.on_press(move || account.check_in())
}

fn outcome_in_words(
    account: Account,
    snapshot: &Snapshot,
    outcome: Option<&Outcome>,
    pending: bool,
) -> AnyView {
    match outcome {
        Some(Outcome::Failed(failure)) => {
            let why = failure.message();
            paragraph("error", tr!("hero-not-checked-in", why))
        }
        Some(Outcome::Done { made_up, entries }) => paragraph("paid", gains(made_up, entries)),
        None if pending => match account.trouble.get() {
            None => nothing(),
            Some(Failure::Unreachable) => paragraph("", tr!("hero-waits-for-network")),
            Some(_) => paragraph("", tr!("hero-waits-for-server")),
        },
        None => match snapshot.recent_freezes()[..] {
            [] => nothing(),
            [date] => {
                let date = format::date(date);
                paragraph("paid", tr!("hero-freeze-used", date))
            }
            ref dates => {
                let days = format::days(dates.len() as u32);
                paragraph("paid", tr!("hero-freezes-used", days))
            }
        },
    }
}

fn gains(made_up: &[Date], entries: &[Entry]) -> String {
    let gain = |entry: &Entry| match entry.kind {
        EntryKind::FreezeEarned | EntryKind::FreezeLost => Some(describe(entry)),
        _ => (entry.points > 0).then(|| format!("{} {}", describe(entry), format::signed(entry.points))),
    };
    let mut parts: Vec<_> = entries.iter().filter_map(gain).collect();
    if !made_up.is_empty() {
        let date =
            if let &[date] = made_up { format::date(date) } else { format::days(made_up.len() as u32) };
        parts.insert(0, tr!("hero-made-up", date));
    } else if parts.is_empty() {
        parts.push(tr!("hero-done-for-today"));
    }
    parts.join(" · ")
}

fn deadline(account: Account, snapshot: &Snapshot) -> AnyView {
    let summary = &snapshot.summary;
    if snapshot.rules.check_open_on(summary.today).is_err() {
        return nothing();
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
