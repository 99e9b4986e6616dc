//! The dialogs that change a webhook's secret, and delete it.

use daybit_api::Name;
use daybit_api::limits::DEFAULT_OVERLAP_SECONDS;
use daybit_web::ui::{Button, Task, dialog_body, paragraph};
use daybit_web::{format, tr};
use leptos::prelude::*;

use super::{Desk, Prompt};
use crate::fields::choice;
use crate::prompts::{answers, deletion_prompt};

const DAY_SECONDS: u32 = 24 * 3600;

pub fn change_secret(desk: &Desk, name: Name) -> AnyView {
    let title = tr!("console-webhooks-change-secret-of", name = name.to_string());
    let (api, asked, task) = (desk.webhook(name), desk.asked, Task::default());
    let overlap = RwSignal::new(DEFAULT_OVERLAP_SECONDS);
    let overlaps = [1, 7, 30].map(|days| (days * DAY_SECONDS, format::days(days)));
    let overlaps = overlaps.into_iter().chain([(0, tr!("console-webhooks-no-overlap"))]);
    let change = Button::primary(tr!("console-webhooks-make-secret")).on_press(move || {
        let change = api.change_secret(overlap.get());
        task.run(async move {
            asked.set(Some(Prompt::ShowSecret(change.await?)));
            Ok(String::new())
        });
    });
    let parts = vec![
        paragraph("", tr!("console-webhooks-overlap-hint")),
        choice(tr!("console-webhooks-overlap"), overlaps, &overlap.get(), move |seconds| {
            overlap.set(seconds)
        }),
        answers(asked, task, change),
    ];
    dialog_body(title, parts)
}

pub fn delete(desk: &Desk, name: Name) -> AnyView {
    let Desk { asked, changed, .. } = *desk;
    let (subject, api) = (name.to_string(), desk.webhook(name));
    let warnings = vec![paragraph("", tr!("console-webhooks-delete-warning"))];
    deletion_prompt(asked, tr!("console-webhooks-delete-question"), subject, warnings, async move || {
        api.delete().await?;
        asked.set(None);
        changed.notify();
        Ok(())
    })
}
