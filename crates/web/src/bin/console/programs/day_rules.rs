//! The fields of the added rules that say when a day is due and done.

use daybit_core::{UserAccess, Weekday};
use daybit_web::tr;
use daybit_web::ui::{group, hint, nothing};
use leptos::prelude::*;

use super::editor::Editor;
use super::sections::weekdays;
use crate::fields::{Input, checkbox, choice, mistake_in};

pub fn schedule(editor: Editor) -> AnyView {
    let draft = editor.draft;
    let kinds = [(true, tr!("console-extras-on-weekdays")), (false, tr!("console-extras-some-days"))];
    let first = draft.read().extras.is_by_weekday;
    let kind =
        choice(tr!("console-extras-due"), kinds, &first, move |is| draft.write().extras.is_by_weekday = is);
    let days = editor.following(
        |draft| draft.extras.is_by_weekday,
        move |&is_by_weekday| match is_by_weekday {
            true => due_weekdays(editor),
            false => editor.bind(
                "schedule.per_week",
                |draft| &mut draft.extras.per_week,
                |value| Input::text(tr!("console-extras-days-a-week"), value),
            ),
        },
    );
    group("pairs roomy", vec![kind, days])
}

fn due_weekdays(editor: Editor) -> AnyView {
    let draft = editor.draft;
    let option = |(day, name): (Weekday, String)| {
        checkbox(name, draft.read().extras.weekdays.contains(&day), move |on| {
            let due = &mut draft.write().extras.weekdays;
            let is_due = |other: &Weekday| if *other == day { on } else { due.contains(other) };
            *due = weekdays().map(|(day, _)| day).into_iter().filter(is_due).collect();
        })
    };
    group(
        "selection wide",
        vec![
            group("options weekdays", weekdays().map(option).into()),
            mistake_in(editor.check(), "schedule.weekdays"),
        ],
    )
}

pub fn goal(editor: Editor) -> AnyView {
    let fields = vec![
        editor.bind(
            "goal.amount",
            |draft| &mut draft.extras.goal_amount,
            |value| Input::text(tr!("console-extras-goal-amount"), value),
        ),
        editor.bind(
            "goal.unit",
            |draft| &mut draft.extras.goal_unit,
            |value| {
                Input::text(tr!("console-extras-goal-unit"), value)
                    .placeholder(tr!("console-extras-goal-unit-example"))
            },
        ),
    ];
    let who = editor.following(
        |draft| draft.access(),
        |access| match access {
            UserAccess::Write => hint(tr!("console-extras-goal-by-users")),
            UserAccess::Read => hint(tr!("console-extras-goal-by-backend")),
            UserAccess::None => nothing(),
        },
    );
    vec![group("pairs", fields), who].into_any()
}

pub fn late_events(editor: Editor) -> AnyView {
    let input = |value: &str| Input::text(tr!("console-extras-late-hours"), value);
    group("pairs roomy", vec![editor.bind("late_hours", |draft| &mut draft.extras.late_hours, input)])
}

pub fn reminders(editor: Editor) -> AnyView {
    let input = |value: &str| Input::time(tr!("console-extras-remind-at"), value);
    group("pairs roomy", vec![editor.bind("reminders.at", |draft| &mut draft.extras.remind_at, input)])
}

pub fn pauses(editor: Editor) -> AnyView {
    let input = |value: &str| Input::text(tr!("console-extras-pause-days"), value);
    group(
        "pairs roomy",
        vec![editor.bind("pauses.days_per_year", |draft| &mut draft.extras.pause_days, input)],
    )
}
