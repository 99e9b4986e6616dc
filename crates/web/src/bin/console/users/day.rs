//! The dialog that repairs or undoes a day.

use daybit_core::member::Repair;
use daybit_core::{Date, DayStatus};
use daybit_web::format::Formatter;
use daybit_web::tr;
use daybit_web::ui::{Button, Task, dialog_body, group, hint, paragraph};
use leptos::prelude::*;

use super::file::{File, Prompt};

pub fn day_prompt(file: &File, date: Date) -> AnyView {
    let (record, prompt, task) = (file.record(), file.prompt, Task::default());
    let (status, look) = (record.history.status(date), record.look(date).name());
    let action = |button: Button, repair: Option<Repair>| {
        let file = file.clone();
        button.on_press(move || {
            let file = file.clone();
            task.run(async move {
                file.set_day(date, repair).await?;
                // By now the operator may have opened another day.
                prompt.maybe_update(|open| open.take_if(|open| *open == Prompt::Day(date)).is_some());
                Ok(String::new())
            });
        })
    };
    let mut parts = vec![paragraph("", tr!("console-users-status", look))];
    let mut actions = vec![Button::new(tr!("common-cancel")).on_press(move || prompt.set(None))];
    if status != DayStatus::None {
        parts.push(hint(tr!("console-users-undo-hint")));
        actions.push(action(Button::new(tr!("console-users-undo-the-day")).class("danger"), None));
    }
    if !status.is_done() && date < record.today {
        parts.push(hint(tr!("console-users-repair-hint")));
        if status == DayStatus::None {
            actions.push(action(Button::new(tr!("console-users-excuse")), Some(Repair::Excused)));
        }
        actions.push(action(Button::primary(tr!("console-users-make-up")), Some(Repair::MadeUp)));
    } else if status == DayStatus::None {
        parts.push(hint(tr!("console-users-day-not-ended")));
    }
    parts.extend([task.status(), group("actions", actions)]);
    dialog_body(Formatter::of_full_dates().date(date), parts)
}
