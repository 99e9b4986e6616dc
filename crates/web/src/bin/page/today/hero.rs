//! The streak and the one large button.

use daybit_core::{DayStart, EntryKind, Refusal};
use daybit_web::format::{self, Formatter};
use daybit_web::ledger::describe;
use daybit_web::ui::{Button, figure, group, hint, icon, live, nothing, paragraph, text};
use daybit_web::{tr, zone};
use leptos::prelude::*;

use crate::account::{Account, Outcome, Snapshot};

pub fn hero(account: Account) -> AnyView {
    let content = live(move || {
        let Some(snapshot) = account.snapshot() else { return nothing() };
        let (summary, outcome) = (&snapshot.summary, account.outcome.get());
        let pending = account.pending_days().contains(&summary.today);
        let figures = vec![
            figure(tr!("Best streak", "最长连续"), format::number(summary.streak.longest.into())),
            figure(tr!("This month", "本月天数"), format::number(snapshot.done_this_month().into())),
            figure(tr!("Total days", "累计天数"), format::number(summary.total_days.into())),
        ];
        let said = view! { <div role="status">{outcome_in_words(account, &snapshot, outcome.as_ref(), pending)}</div> };
        vec![
            view! { <h2>{format::program_name(&snapshot.rules)}</h2> }.into_any(),
            streak(&snapshot, pending, outcome.as_ref().is_some_and(is_milestone)),
            button(account, &snapshot, pending, matches!(outcome, Some(Outcome::Failed(_)))),
            group("outcome", vec![said.into_any(), deadline(account, &snapshot)]),
            group("figures", figures),
        ]
        .into_any()
    });
    group("card hero", vec![content])
}

fn is_milestone(outcome: &Outcome) -> bool {
    matches!(outcome, Outcome::Done { rewards, .. } if rewards.iter().any(|reward| reward.kind != EntryKind::Daily))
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
        vec![icon("flame"), text("count", count.to_string()), text("unit", tr!("day streak", "天连续签到"))],
    )
}

fn button(account: Account, snapshot: &Snapshot, pending: bool, failed: bool) -> AnyView {
    let idle = |label| Button::new(label).class("tap").disabled(true);
    let button = match snapshot.rules.check_open_on(snapshot.summary.today) {
        _ if snapshot.summary.checked_in_today => {
            idle(tr!("Checked in", "今日已签到")).class("tap done").icon("check")
        }
        _ if pending && account.trouble.get().is_some() => idle(tr!("Pending", "等待发送")).icon("clock"),
        _ if pending => idle(tr!("Checking in…", "签到中…")).class("tap done"),
        Err(Refusal::NotStarted(date)) => {
            let date = format::date(date);
            idle(tr!("Starts on {date}", "{date}开始"))
        }
        Err(_) => idle(tr!("This program has ended", "活动已结束")),
        Ok(()) if failed => Button::new(tr!("Try again", "重试")).class("tap primary"),
        Ok(()) => Button::new(tr!("Check in", "签到")).class("tap primary"),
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
            paragraph("error", tr!("Not checked in. {why}", "签到未成功。{why}"))
        }
        Some(Outcome::Done { date, rewards }) => {
            let mut parts: Vec<_> = rewards
                .iter()
                .map(|reward| format!("{} {}", describe(reward), format::signed(reward.points)))
                .collect();
            if *date != snapshot.summary.today {
                let date = format::date(*date);
                parts.insert(0, tr!("Made up {date}", "已补签{date}"));
            } else if parts.is_empty() {
                parts.push(tr!("Done for today", "今天已完成"));
            }
            paragraph("paid", parts.join(" · "))
        }
        None if pending && account.trouble.get().is_some() => {
            paragraph("", tr!("It is sent when you are back online.", "恢复连接后会自动发送签到。"))
        }
        None => nothing(),
    }
}

fn deadline(account: Account, snapshot: &Snapshot) -> AnyView {
    let summary = &snapshot.summary;
    if snapshot.rules.check_open_on(summary.today).is_err() {
        return nothing();
    }
    let left = format::duration(snapshot.minutes_left(account.now.get()));
    let time = if snapshot.clock().day_starts_at == DayStart::default() {
        tr!("midnight", "午夜")
    } else {
        Formatter::of_times(&summary.time_zone).instant(summary.day_ends_at)
    };
    let is_elsewhere = zone::of_device().is_none_or(|zone| !zone::same(&zone, &summary.time_zone));
    let name = &summary.time_zone;
    let zone = if is_elsewhere { tr!(" ({name})", "（{name}）") } else { String::new() };
    hint(tr!("Today ends at {time}{zone}, in {left}.", "今天还剩 {left}，到{time}{zone}结束。"))
}
