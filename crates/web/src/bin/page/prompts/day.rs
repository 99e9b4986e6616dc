//! One day: how it went, what its activities add up to, and the user's note on it.

use daybit_api::days::DayDetail;
use daybit_api::limits::MAX_NOTE_CHARS;
use daybit_core::Date;
use daybit_web::ui::{
    Button, Task, dialog_body, form, group, hint, nothing, paragraph, remote, text, text_area,
};
use daybit_web::{format, tr};
use leptos::prelude::*;

use crate::account::{Account, Prompt};

/// The note is read afresh, since another device may have changed it.
pub fn day(account: Account, date: Date) -> AnyView {
    let close = Button::icon_only("close", tr!("common-close")).on_press(move || account.prompt.set(None));
    let content = remote(async move || account.member().detail(date).await, move |day| content(account, day));
    dialog_body(format::weekday_and_date(date), vec![group("corner", vec![close]), content])
}

fn content(account: Account, day: &DayDetail) -> AnyView {
    let Some(snapshot) = account.snapshot() else { return nothing() };
    let (date, look) = (day.date, account.record(&snapshot).look(day.date));
    let mut facts = vec![text("", look.name())];
    if let Some(goal) = &snapshot.rules.goal {
        let amount = day.amount.unwrap_or(0);
        let in_units = |unit| tr!("day-amount-in-units", amount, unit);
        facts.push(text("", goal.unit.as_ref().map_or_else(|| tr!("day-amount", amount), in_units)));
    }
    let (mut parts, mut actions) = (vec![group("chips", facts)], Vec::new());
    if snapshot.has_make_up_for(look) {
        actions.push(account.asks(Button::new(tr!("notices-make-up")), Prompt::MakeUp(vec![date])));
    }
    let (note, task) = (RwSignal::new(day.note.clone().unwrap_or_default()), Task::default());
    if snapshot.rules.user_edits {
        parts.extend([
            text_area(tr!("hero-note"), MAX_NOTE_CHARS, note),
            hint(tr!("day-note-hint")),
            task.status(),
        ]);
        actions.push(Button::primary(tr!("common-save")).submit());
    } else {
        parts.extend(day.note.clone().map(|note| paragraph("note", note)));
    }
    parts.push(group("actions", actions));
    form(parts, move || {
        let text = note.get();
        task.run(async move {
            account.write_note(date, text).await?;
            super::close_if_open(account, &Prompt::Day(date));
            Ok(String::new())
        });
    })
}
