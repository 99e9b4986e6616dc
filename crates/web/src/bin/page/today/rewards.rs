//! The balance, the freezes, the cycle and the next reward.

use daybit_core::Refusal;
use daybit_core::member::{NextReward, check_freeze_purchase};
use daybit_web::ledger::reward_name;
use daybit_web::ui::{Button, group, hint, icon, live, nothing, progress, tag, text};
use daybit_web::{format, tr};
use leptos::prelude::*;

use crate::account::{Account, Prompt, Snapshot};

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
            _ if day == today => tr!("rewards-today"),
            ..100 => tr!("rewards-day", day),
            _ => day.to_string(),
        };
        let parts = vec![text("label", label), text("amount", format::signed(points))];
        tag("li")
            .with_if(day <= won, "class", "won")
            .with_if(day == today, "aria-current", "step")
            .holding(parts)
    };
    let row = snapshot.cycle_row();
    let class = if row.iter().any(|&(_, points)| points >= 1000) { "cycle wide" } else { "cycle" };
    let days: Vec<_> = row.into_iter().map(day).collect();
    (!days.is_empty()).then(|| tag("ol").class(class).with("aria-label", &tr!("rewards-cycle")).holding(days))
}

fn next_reward(next: NextReward) -> AnyView {
    let (name, points, days) =
        (reward_name(next.kind, next.days), format::points(next.points), format::days(next.in_days));
    // More days to go than the threshold has means a later week's or month's total, which the date explains.
    let words = if next.in_days > next.days {
        let date = format::date(next.date);
        tr!("rewards-next-on-date", name, points, date, days)
    } else {
        tr!("rewards-next", name, points, days)
    };
    let bar =
        progress(tr!("rewards-next-title"), next.days.saturating_sub(next.in_days).into(), next.days.into());
    group("field", vec![hint(words), bar])
}

fn balance(snapshot: &Snapshot) -> Option<AnyView> {
    let (rules, summary) = (&snapshot.rules, &snapshot.summary);
    let left = summary.make_ups_left;
    let note = rules.make_ups.filter(|_| snapshot.can_write()).map(|_| tr!("rewards-make-ups-left", left));
    (rules.rewards.is_some() || note.is_some() || summary.points > 0)
        .then(|| holding("coin", format::points(summary.points), note.unwrap_or_default(), nothing()))
}

fn freezes(account: Account, snapshot: &Snapshot) -> Option<AnyView> {
    let (rules, held) = (snapshot.rules.freezes, snapshot.summary.freezes);
    let amount = match rules.map(|rules| rules.max_held) {
        Some(most) => tr!("rewards-freezes-of-most", held, most),
        None if held > 0 => tr!("rewards-freezes", held),
        None => return None,
    };
    let note = match rules.and_then(|rules| rules.earn_every).map(format::days) {
        Some(days) => {
            tr!("rewards-earned-freezes-hint", days)
        }
        None => tr!("rewards-freezes-hint"),
    };
    let buy = match check_freeze_purchase(&snapshot.rules, held, snapshot.summary.points) {
        _ if !snapshot.can_write()
            || snapshot.rules.ends_on.is_some_and(|end| end < snapshot.summary.today) =>
        {
            nothing()
        }
        Err(Refusal::FreezesOff) => nothing(),
        cost => Button::new(tr!("rewards-buy-one"))
            .disabled(matches!(cost, Err(Refusal::FreezesFull { .. })))
            .on_press(move || account.prompt.set(Some(Prompt::BuyFreeze))),
    };
    Some(holding("freeze", amount, note, buy))
}

fn holding(icon_name: &str, amount: String, note: String, action: AnyView) -> AnyView {
    group("holding", vec![icon(icon_name), group("words", vec![text("amount", amount), hint(note)]), action])
}
