//! What a make-up or a freeze costs and brings.

use daybit_core::{Date, Prize, Refusal};
use daybit_web::api::Failure;
use daybit_web::{format, prize, tr};

use super::Question;
use crate::account::Snapshot;

/// One day, or all the days of the summary's rescue.
pub fn make_up(snapshot: &Snapshot, dates: &[Date]) -> Option<Question> {
    let rescue = snapshot.summary.rescue.as_ref().filter(|rescue| rescue.dates == dates);
    let cost = if let &[date] = dates { snapshot.make_up_cost(date) } else { Ok(&rescue?.cost) };
    let day = format::date_or_count(dates);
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
    let price = snapshot.rules.make_ups.as_ref().map(|rules| &rules.cost);
    Some(offer(snapshot, cost, price, tr!("prompts-make-up-title", day), effects, tr!("prompts-make-up")))
}

pub fn freeze(snapshot: &Snapshot) -> Question {
    let cost = snapshot.freeze_cost();
    let effect = if snapshot.summary.streak.current == 0 {
        tr!("prompts-freeze-without-streak")
    } else {
        tr!("prompts-freeze-effect")
    };
    let price = snapshot.rules.freezes.as_ref().and_then(|rules| rules.cost.as_ref());
    offer(snapshot, cost, price, tr!("prompts-freeze-title"), vec![effect], tr!("prompts-buy"))
}

/// `price` is the one in the rules, for telling a user who cannot afford it.
fn offer(
    snapshot: &Snapshot,
    cost: Result<&Prize, Refusal>,
    price: Option<&Prize>,
    title: String,
    effects: Vec<String>,
    confirm: String,
) -> Question {
    let in_words = |cost| {
        let balance = prize::held_towards(cost, snapshot.summary.points, snapshot.items());
        tr!("prompts-cost", cost = prize::amount(cost), balance)
    };
    let mut sentences = Vec::new();
    match &cost {
        Ok(cost) => {
            sentences.push(if cost.is_nothing() { tr!("prompts-free") } else { in_words(cost) });
            sentences.extend(effects);
        }
        Err(refusal) => {
            let is_too_dear =
                matches!(refusal, Refusal::NotEnoughPoints { .. } | Refusal::NotEnoughItems { .. });
            sentences.push(Failure::foreseen(refusal));
            sentences.extend(price.filter(|_| is_too_dear).map(in_words));
        }
    }
    Question { title, sentences, confirm: cost.is_ok().then_some(confirm), fields: Vec::new() }
}
