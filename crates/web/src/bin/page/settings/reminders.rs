//! The switch that has this device remind the user, and the time at which it does.

use daybit_core::member::RemindAt;
use daybit_web::language::translated;
use daybit_web::tr;
use daybit_web::ui::{Button, Task, card, field, form, group, hint, keyed, live, nothing};
use leptos::prelude::*;

use crate::account::{Account, Snapshot};
use crate::push;

/// For a program that names none.
const USUAL_TIME: &str = "20:00";

pub fn reminders(account: Account) -> AnyView {
    keyed(
        move || account.snapshot().is_some().to_string(),
        move || {
            let Some(snapshot) = account.snapshot() else { return nothing() };
            let time = RwSignal::new(saved_time(&snapshot));
            translated(move || {
                let content = if push::is_supported() {
                    choice(account, time)
                } else {
                    hint(tr!("reminders-unsupported"))
                };
                card(tr!("reminders-title"), vec![content])
            })
        },
    )
}

fn saved_time(snapshot: &Snapshot) -> String {
    let time = match snapshot.profile.remind_at {
        Some(RemindAt::Time(time)) => Some(time),
        _ => snapshot.rules.reminders.map(|reminders| reminders.at),
    };
    time.map_or_else(|| USUAL_TIME.to_owned(), |time| time.to_string())
}

fn choice(account: Account, time: RwSignal<String>) -> AnyView {
    let task = Task::default();
    let save = move || match time.get().parse() {
        Ok(time) => task.run(account.remind_at(time, push::permission())),
        Err(_) => task.refuse(tr!("reminders-no-time")),
    };
    let is_on = move || {
        let has_time = |it: &Snapshot| {
            it.profile.remind_at.map_or(it.rules.reminders.is_some(), |at| at != RemindAt::Off)
        };
        account.gets_pushes.get() && account.snapshot().is_some_and(|snapshot| has_time(&snapshot))
    };
    let switch = live(move || {
        let is_on = is_on();
        let toggle = move || if is_on { task.run(account.stop_reminders()) } else { save() };
        Button::switch(tr!("reminders-switch"), is_on).on_press(toggle)
    });
    let change = live(move || {
        let is_changed = account.snapshot().is_some_and(|snapshot| saved_time(&snapshot) != time.get());
        if is_changed && is_on() { Button::primary(tr!("reminders-save-time")).submit() } else { nothing() }
    });
    let parts = vec![
        switch,
        group("reminder-time", vec![field(tr!("reminders-time"), "time", time), change]),
        hint(tr!("reminders-hint")),
        task.status(),
    ];
    form(parts, save)
}
