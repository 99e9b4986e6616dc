//! What a make-up or a freeze costs and brings.

use daybit_core::member::check_freeze_purchase;
use daybit_core::{Date, Refusal};
use daybit_web::api::Failure;
use daybit_web::{format, tr};

use super::Question;
use crate::account::Snapshot;

/// One day, or all the days of the summary's rescue.
pub fn make_up(snapshot: &Snapshot, dates: &[Date]) -> Option<Question> {
    let rescue = snapshot.summary.rescue.as_ref().filter(|rescue| rescue.dates == dates);
    let (day, cost) = match dates {
        &[date] => (format::date(date), snapshot.make_up_cost(date)),
        _ => (format::days(dates.len() as u32), Ok(rescue?.cost)),
    };
    let mut effects = Vec::new();
    if dates.len() > 1 {
        let days: Vec<_> = dates.iter().map(|&date| format::date(date)).collect();
        let days = days.join(&tr!("common-list-separator"));
        effects.push(tr!("prompts-days", days));
    }
    if let Some(streak) = rescue.map(|rescue| format::days(rescue.streak)) {
        effects.push(tr!("prompts-new-streak", streak));
    }
    let left = snapshot.summary.make_ups_left;
    effects.push(tr!("prompts-make-ups-left", left));
    Some(offer(snapshot, cost, tr!("prompts-make-up-title", day), effects, tr!("prompts-make-up")))
}

pub fn freeze(snapshot: &Snapshot) -> Question {
    let cost = check_freeze_purchase(&snapshot.rules, snapshot.summary.freezes, snapshot.summary.points);
    let effect = if snapshot.summary.streak.current == 0 {
        tr!("prompts-freeze-without-streak")
    } else {
        tr!("prompts-freeze-effect")
    };
    offer(snapshot, cost, tr!("prompts-freeze-title"), vec![effect], tr!("prompts-buy"))
}

fn offer(
    snapshot: &Snapshot,
    cost: Result<i64, Refusal>,
    title: String,
    effects: Vec<String>,
    confirm: String,
) -> Question {
    let price = |cost| {
        let (cost, balance) = (format::points(cost), format::points(snapshot.summary.points));
        tr!("prompts-cost", cost, balance)
    };
    let mut sentences = match cost {
        Ok(0) => vec![tr!("prompts-free")],
        Ok(cost) => vec![price(cost)],
        Err(refusal @ Refusal::NotEnoughPoints { cost, .. }) => vec![Failure::foreseen(refusal), price(cost)],
        Err(refusal) => vec![Failure::foreseen(refusal)],
    };
    if cost.is_ok() {
        sentences.extend(effects);
    }
    Question { title, sentences, confirm: cost.is_ok().then_some(confirm) }
}
