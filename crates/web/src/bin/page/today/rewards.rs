//! The balance, the freezes, the cycle and the next reward.

use daybit_core::member::NextReward;
use daybit_web::ledger::reward_name;
use daybit_web::ui::{Button, group, hint, icon, live, nothing, text};
use daybit_web::{format, tr};
use leptos::prelude::*;

use crate::account::{Account, Snapshot};
use crate::prompts::Prompt;

pub fn rewards(account: Account) -> AnyView {
    live(move || {
        let Some(snapshot) = account.snapshot() else { return nothing() };
        let earning = [cycle(&snapshot), snapshot.summary.next_reward.map(next_reward)];
        let holding = [balance(&snapshot), freezes(account, &snapshot)];
        let column = |parts: [Option<AnyView>; 2]| {
            let parts: Vec<_> = parts.into_iter().flatten().collect();
            (!parts.is_empty()).then(|| group("stack", parts))
        };
        let columns: Vec<_> = [earning, holding].into_iter().filter_map(column).collect();
        if columns.is_empty() { nothing() } else { group("card rewards", columns) }
    })
}

fn cycle(snapshot: &Snapshot) -> Option<AnyView> {
    snapshot.rules.check_open_on(snapshot.summary.today).ok()?;
    let (today, won) = (snapshot.streak_day(), snapshot.summary.streak.current);
    let day = |(day, points): (u32, i64)| {
        let label = match day {
            _ if day == today => tr!("Today", "今天"),
            ..100 => tr!("Day {day}", "第 {day} 天"),
            _ => day.to_string(),
        };
        let parts = vec![text("label", label), text("amount", format::signed(points))];
        view! { <li class=if day <= won { "won" } else { "" } aria-current=(day == today).then_some("step")>{parts}</li> }
            .into_any()
    };
    let days: Vec<_> = snapshot.cycle_row().into_iter().map(day).collect();
    (!days.is_empty()).then(|| {
        view! { <ol class="cycle" aria-label=tr!("Daily rewards", "每日奖励")>{days}</ol> }.into_any()
    })
}

fn next_reward(next: NextReward) -> AnyView {
    let (name, points, days) =
        (reward_name(next.kind, next.days), format::points(next.points), format::days(next.in_days));
    // More days to go than the threshold has means a later week's or month's total, which the date explains.
    let words = if next.in_days > next.days {
        let date = format::date(next.date);
        tr!("{name}: {points} on {date}, {days} to go", "{name}：再签 {days}，{date}可得 {points}")
    } else {
        tr!("{name}: {points}, {days} to go", "{name}：再签 {days}可得 {points}")
    };
    let (done, all) = (next.days.saturating_sub(next.in_days).to_string(), next.days.to_string());
    let bar = view! { <progress value=done max=all aria-label=tr!("Next reward", "下一个奖励")></progress> };
    group("field", vec![hint(words), bar.into_any()])
}

fn balance(snapshot: &Snapshot) -> Option<AnyView> {
    let (rules, summary) = (&snapshot.rules, &snapshot.summary);
    let left = summary.make_ups_left;
    let note = rules.make_ups.map(|_| tr!("Make-ups left this month: {left}", "本月还可补签 {left} 次"));
    (rules.rewards.is_some() || note.is_some() || summary.points > 0)
        .then(|| holding("coin", format::points(summary.points), note.unwrap_or_default(), nothing()))
}

fn freezes(account: Account, snapshot: &Snapshot) -> Option<AnyView> {
    let (rules, held) = (snapshot.rules.freezes, snapshot.summary.freezes);
    let amount = match rules.map(|rules| rules.max_held) {
        Some(most) => tr!("Freezes: {held} of {most}", "保护卡 {held}/{most} 张"),
        None if held > 0 => tr!("Freezes: {held}", "保护卡 {held} 张"),
        None => return None,
    };
    let note = match rules.and_then(|rules| rules.earn_every).map(format::days) {
        Some(days) => {
            tr!("Each covers a missed day. Earned every {days}.", "每张可抵一次漏签，每连续 {days}得一张。")
        }
        None => tr!("Each covers a missed day.", "每张可抵一次漏签。"),
    };
    let buy = rules.and_then(|rules| rules.cost).map_or_else(nothing, |_| {
        Button::new(tr!("Buy one", "兑换")).on_press(move || account.prompt.set(Some(Prompt::BuyFreeze)))
    });
    Some(holding("freeze", amount, note, buy))
}

fn holding(icon_name: &str, amount: String, note: String, action: AnyView) -> AnyView {
    group("holding", vec![icon(icon_name), group("words", vec![text("amount", amount), hint(note)]), action])
}
