//! What a make-up or a freeze costs and brings.

use daybit_core::member::check_freeze_purchase;
use daybit_core::{Date, Refusal};
use daybit_web::api::Failure;
use daybit_web::{format, tr};

use super::Question;
use crate::account::Snapshot;

pub fn make_up(snapshot: &Snapshot, date: Date) -> Question {
    let (day, left) = (format::date(date), snapshot.summary.make_ups_left);
    let streak = snapshot.streak_if_made_up(date);
    let mut effect = tr!("Make-ups left this month: {left}.", "本月还可补签 {left} 次。");
    if streak > snapshot.summary.streak.current {
        let streak = format::days(streak);
        effect = tr!("Your streak becomes {streak}. {effect}", "连续签到将变为 {streak}。{effect}");
    }
    offer(
        snapshot,
        snapshot.make_up_cost(date),
        tr!("Make up {day}", "补签{day}"),
        effect,
        tr!("Make up", "确认补签"),
    )
}

pub fn freeze(snapshot: &Snapshot) -> Question {
    let cost = check_freeze_purchase(&snapshot.rules, snapshot.summary.freezes, snapshot.summary.points);
    let effect = tr!(
        "It is used by itself on the next day that you miss, and your streak goes on.",
        "下次漏签时会自动使用，连续签到不会中断。"
    );
    offer(snapshot, cost, tr!("Buy a freeze", "兑换保护卡"), effect, tr!("Buy", "确认兑换"))
}

fn offer(
    snapshot: &Snapshot,
    cost: Result<i64, Refusal>,
    title: String,
    effect: String,
    confirm: String,
) -> Question {
    let price = |cost| {
        let (cost, balance) = (format::points(cost), format::points(snapshot.summary.points));
        tr!("It costs {cost}, and you have {balance}.", "需要 {cost}，你现有 {balance}。")
    };
    let sentences = match cost {
        Ok(0) => vec![tr!("It is free.", "无需积分。"), effect],
        Ok(cost) => vec![price(cost), effect],
        Err(refusal @ Refusal::NotEnoughPoints { cost, .. }) => vec![Failure::foreseen(refusal), price(cost)],
        Err(refusal) => vec![Failure::foreseen(refusal)],
    };
    Question { title, sentences, confirm: cost.is_ok().then_some(confirm) }
}
