//! The dialog that shows a day, and repairs or undoes it.

use daybit_api::check_ins::RepairDay;
use daybit_api::days::DayDetail;
use daybit_core::member::Repair;
use daybit_core::rules::Goal;
use daybit_core::{Date, DayStatus};
use daybit_web::format::Formatter;
use daybit_web::tr;
use daybit_web::ui::{Button, Task, dialog_body, group, hint, nothing, paragraph, remote, text};
use leptos::prelude::*;

use super::file::{File, Prompt};
use crate::fields::unless_mistaken;
use crate::note;
use crate::operator_api::OperatorMemberApi;

pub fn day_prompt(file: &File, date: Date) -> AnyView {
    let (record, prompt, task, rights) = (file.record(), file.prompt, Task::default(), &file.scope.rights);
    let (status, look) = (record.history.status(date), record.look(date).name());
    let (typed, mistake) = (RwSignal::new(String::new()), RwSignal::new(None));
    let action = |button: Button, repair: Option<Repair>| {
        let file = file.clone();
        button.on_press(move || {
            let note = note::parse(&file.scope.rights, &typed.read());
            let Some(note) = unless_mistaken(mistake, note) else { return };
            let file = file.clone();
            task.run(async move {
                file.change(file.member().set_day(date, repair.map(|status| RepairDay { status, note })))
                    .await?;
                // By now the operator may have opened another day.
                prompt.maybe_update(|open| open.take_if(|open| *open == Prompt::Day(date)).is_some());
                Ok(String::new())
            });
        })
    };
    let mut parts = vec![paragraph("", tr!("console-users-status", look)), detail(file, date)];
    let mut actions = Vec::new();
    if status != DayStatus::None && rights.changes_users() {
        parts.push(hint(tr!("console-users-undo-hint")));
        actions.push(action(Button::new(tr!("console-users-undo-the-day")).class("danger"), None));
    }
    if rights.assists_users() && !status.is_done() && date < record.today {
        parts.push(hint(tr!("console-users-repair-hint")));
        parts.push(note::input(rights, "", mistake.into()).on_input(move |note| typed.set(note)));
        if status == DayStatus::None {
            actions.push(action(Button::new(tr!("console-users-excuse")), Some(Repair::Excused)));
        }
        actions.push(action(Button::primary(tr!("console-users-make-up")), Some(Repair::MadeUp)));
    } else if rights.assists_users() && status == DayStatus::None {
        parts.push(hint(tr!("console-users-day-not-ended")));
    }
    let leave = if actions.is_empty() { tr!("common-close") } else { tr!("common-cancel") };
    actions.insert(0, Button::new(leave).on_press(move || prompt.set(None)));
    parts.extend([task.status(), group("actions", actions)]);
    dialog_body(Formatter::of_full_dates().date(date), parts)
}

/// The day's amount and the user's note, where it has them.
fn detail(file: &File, date: Date) -> AnyView {
    let (member, goal) = (file.member(), file.scope.rules.goal.clone());
    let draw = move |DayDetail { amount, note, .. }: &DayDetail| {
        let amount =
            amount.map_or_else(nothing, |amount| paragraph("", amount_in_words(amount, goal.as_ref())));
        let note = note.clone().map_or_else(nothing, |note| {
            group("field", vec![text("label", tr!("console-users-their-note")), paragraph("note", note)])
        });
        vec![amount, note].into_any()
    };
    group("day-detail", vec![remote(async move || member.detail(date).await, draw)])
}

fn amount_in_words(amount: u32, goal: Option<&Goal>) -> String {
    match goal {
        Some(Goal { amount: goal, unit }) => {
            tr!("console-users-amount-of-goal", amount, goal = *goal, unit = unit.clone().unwrap_or_default())
        }
        None => tr!("console-users-amount", amount),
    }
}
