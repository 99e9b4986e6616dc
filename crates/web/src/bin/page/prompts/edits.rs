//! What adding to a goal, an undo or a pause asks for and brings about.

use daybit_core::DateRange;
use daybit_core::rules::MAX_AMOUNT;
use daybit_web::ui::{field, group};
use daybit_web::{format, tr};
use leptos::prelude::*;

use super::{Answers, Question};
use crate::account::Snapshot;

/// A new pause starts as this long, if so many days are left.
const USUAL_PAUSE_DAYS: u32 = 7;

pub fn amount(snapshot: &Snapshot, [amount, _]: Answers) -> Question {
    let unit = snapshot.rules.goal.as_ref().and_then(|goal| goal.unit.as_ref());
    let label = unit.map_or_else(|| tr!("prompts-amount"), |unit| tr!("prompts-amount-in-units", unit));
    Question {
        title: tr!("prompts-amount-title"),
        sentences: Vec::new(),
        confirm: Some(tr!("hero-add")),
        fields: vec![field(label, "number", amount)],
    }
}

/// The error is a sentence.
pub fn typed_amount([amount, _]: Answers) -> Result<u32, String> {
    let amount = amount.get().parse().ok().filter(|amount| (1..=MAX_AMOUNT).contains(amount));
    amount.ok_or_else(|| tr!("prompts-no-amount"))
}

pub fn undo(snapshot: &Snapshot) -> Question {
    let mut sentences = vec![tr!("prompts-undo-effect")];
    sentences.extend(snapshot.rules.goal.as_ref().map(|_| tr!("prompts-undo-amount")));
    Question {
        title: tr!("prompts-undo-title"),
        sentences,
        confirm: Some(tr!("hero-undo")),
        fields: Vec::new(),
    }
}

pub fn pause(Snapshot { summary, .. }: &Snapshot, [from, to]: Answers) -> Question {
    let left = summary.pause_days_left.unwrap_or(0);
    let first = summary.pause.map_or(summary.today + i32::from(summary.checked_in_today), |days| days.to + 1);
    from.set(first.to_string());
    to.set((first + (left.clamp(1, USUAL_PAUSE_DAYS) as i32 - 1)).to_string());
    let dates =
        vec![field(tr!("prompts-pause-from"), "date", from), field(tr!("prompts-pause-to"), "date", to)];
    Question {
        title: tr!("prompts-pause-title"),
        sentences: vec![tr!("prompts-pause-effect"), tr!("prompts-pause-left", days = format::days(left))],
        confirm: Some(tr!("hero-pause")),
        fields: vec![group("fields", dates)],
    }
}

/// The error is a sentence.
pub fn typed_days([from, to]: Answers) -> Result<DateRange, String> {
    match (from.get().parse(), to.get().parse()) {
        (Ok(from), Ok(to)) if from <= to => Ok(DateRange::new(from, to)),
        _ => Err(tr!("prompts-no-pause-days")),
    }
}

pub fn end_pause() -> Question {
    Question {
        title: tr!("prompts-end-pause-title"),
        sentences: vec![tr!("prompts-end-pause-effect")],
        confirm: Some(tr!("notices-end-pause")),
        fields: Vec::new(),
    }
}
