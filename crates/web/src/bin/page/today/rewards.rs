//! What is to be won, and what the user holds.

use daybit_core::member::NextReward;
use daybit_core::rules::Boost;
use daybit_core::{Prize, Refusal};
use daybit_web::ledger::reward_name;
use daybit_web::ui::{Button, group, hint, icon, live, nothing, progress, text};
use daybit_web::{format, prize, tr};
use leptos::prelude::*;

use super::cycle::cycle;
use crate::account::{Account, Prompt, Snapshot};

pub fn rewards(account: Account) -> AnyView {
    live(move || {
        let Some(snapshot) = account.snapshot() else { return nothing() };
        let summary = &snapshot.summary;
        let earning = [boosts(&snapshot), cycle(&snapshot), summary.next_reward.clone().map(next_reward)];
        let holding = [balance(&snapshot), items(&snapshot), freezes(account, &snapshot)];
        let column = |parts: [Option<AnyView>; 3]| {
            let parts: Vec<_> = parts.into_iter().flatten().collect();
            (!parts.is_empty()).then(|| group("stack", parts))
        };
        let columns: Vec<_> = [earning, holding].into_iter().filter_map(column).collect();
        if columns.is_empty() { nothing() } else { group("card rewards", columns) }
    })
}

fn boosts(snapshot: &Snapshot) -> Option<AnyView> {
    let chip = |boost: &Boost| {
        let factor = prize::factor(boost);
        let words = match boost.to {
            Some(last) => tr!("rewards-boost-until", factor, date = format::date(last)),
            None => tr!("rewards-boost", factor),
        };
        group("", vec![icon("bolt"), text("", words)])
    };
    let pays_daily = snapshot.rules.rewards.as_ref()?.daily.iter().any(|prize| prize.points > 0);
    let boosts = &snapshot.summary.boosts;
    (pays_daily && snapshot.summary.open && !boosts.is_empty())
        .then(|| group("chips", boosts.iter().map(chip).collect()))
}

fn next_reward(next: NextReward) -> AnyView {
    let (name, points, days) = (
        reward_name(next.kind, next.days),
        prize::amount(&Prize { points: next.points, items: next.items }),
        format::days(next.in_days),
    );
    // "5 days in a week" can be 9 days away, if this week has too few left. The date explains that.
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
    let make_ups = rules.make_ups.as_ref().filter(|_| snapshot.can_write());
    let note = make_ups.map(|_| tr!("rewards-make-ups-left", left));
    let has_points =
        rules.rewards.is_some() || summary.points > 0 || make_ups.is_some_and(|it| it.cost.points > 0);
    Some(if has_points {
        holding("coin", format::points(summary.points), note.unwrap_or_default(), nothing())
    } else {
        holding("history", note?, String::new(), nothing())
    })
}

fn items(snapshot: &Snapshot) -> Option<AnyView> {
    let held = snapshot.items().iter().filter(|&(_, count)| count > 0);
    let rows: Vec<_> = held
        .map(|(name, count)| holding("gift", prize::item(name, count), String::new(), nothing()))
        .collect();
    (!rows.is_empty()).then(|| rows.into_any())
}

fn freezes(account: Account, snapshot: &Snapshot) -> Option<AnyView> {
    let (rules, held) = (snapshot.rules.freezes.as_ref(), snapshot.summary.freezes);
    let amount = match rules.map(|rules| rules.max_held) {
        Some(most) => tr!("rewards-freezes-of-most", held, most),
        None if held > 0 => tr!("rewards-freezes", held),
        None => return None,
    };
    let note = match rules.and_then(|rules| rules.earn_every).map(format::days) {
        Some(days) => tr!("rewards-earned-freezes-hint", days),
        None => tr!("rewards-freezes-hint"),
    };
    let buy = match snapshot.freeze_cost() {
        _ if !snapshot.can_write()
            || snapshot.rules.ends_on.is_some_and(|end| end < snapshot.summary.today) =>
        {
            nothing()
        }
        Err(Refusal::FreezesOff) => nothing(),
        cost => {
            let is_full = matches!(cost, Err(Refusal::FreezesFull { .. }));
            account.asks(Button::new(tr!("rewards-buy-one")).disabled(is_full), Prompt::BuyFreeze)
        }
    };
    Some(holding("freeze", amount, note, buy))
}

fn holding(icon_name: &str, amount: String, note: String, action: AnyView) -> AnyView {
    group("holding", vec![icon(icon_name), group("words", vec![text("amount", amount), hint(note)]), action])
}
