//! The screen of one user.

use daybit_web::calendar::{MonthCalendar, YearMap};
use daybit_web::language::translated;
use daybit_web::ledger::Ledger;
use daybit_web::ui::{Button, card, group, hint, icon, live, nothing, notice, paragraph, text};
use daybit_web::{format, prize, tr};
use leptos::prelude::*;

use super::day::day_prompt;
use super::file::{File, Prompt, Snapshot};
use super::grant::GrantForm;
use super::tags::tags_prompt;
use crate::pauses::PausesCard;
use crate::prompts::{deletion_prompt, prompt_dialog};
use crate::reading;
use crate::timelines::user_strips;

pub fn details(file: File) -> AnyView {
    let (grant, pauses) = (GrantForm::new(), PausesCard::new(file.clone()));
    translated(move || {
        let (prompt, recorded) = (file.prompt, file.clone());
        let record = Signal::derive(move || recorded.record());
        let on_choose = Callback::new(move |date| prompt.set(Some(Prompt::Day(date))));
        let month = view! { <MonthCalendar record on_choose offer=String::new() /> }.into_any();
        let rights = &file.scope.rights;
        let strips = if rights.sees_everything() {
            user_strips(file.scope.api.clone(), file.user.clone())
        } else {
            nothing()
        };
        let (how, beside_month, beside_ledger) = match rights.assists_users() {
            true => {
                (tr!("console-users-calendar-hint"), grant.draw(file.clone()), vec![pauses.draw(), strips])
            }
            false => (tr!("console-users-calendar-hint-read"), pauses.draw(), vec![strips]),
        };
        vec![
            heading(&file),
            group("halves", vec![group("repairable", vec![month, hint(how)]), beside_month]),
            view! { <YearMap record /> }.into_any(),
            group("halves", vec![ledger(&file), group("stack", beside_ledger)]),
            prompts(file.clone()),
        ]
        .into_any()
    })
}

fn heading(file: &File) -> AnyView {
    let (snapshot, prompt, rights) = (file.snapshot, file.prompt, file.scope.rights.clone());
    let content = live(move || {
        let Snapshot { profile, summary, .. } = snapshot.get();
        let (zone, today) = (&summary.time_zone, format::date(summary.today));
        let who = vec![
            view! { <h2 class="id">{summary.user.to_string()}</h2> }.into_any(),
            profile.display_name.map_or_else(nothing, |name| text("name", name)),
            hint(tr!("console-users-their-today", today, zone)),
            group("chips tags", profile.tags.into_iter().map(|tag| text("name", tag)).collect()),
        ];
        let delete = Button::new(tr!("console-users-delete-user")).class("danger");
        let delete = if profile.unknown || !rights.deletes_users() {
            nothing()
        } else {
            delete.on_press(move || prompt.set(Some(Prompt::Delete)))
        };
        let tags = match rights.changes_users() {
            true => Button::new(tr!("console-users-tags"))
                .icon("label")
                .on_press(move || prompt.set(Some(Prompt::Tags))),
            false => nothing(),
        };
        let title = group("toolbar", vec![group("words", who), group("actions", vec![tags, delete])]);
        if summary.revision == 0 {
            let message = if profile.unknown {
                tr!("console-users-to-be-created")
            } else {
                tr!("console-users-not-in-program")
            };
            return vec![title, notice("alert", message, Vec::new())].into_any();
        }
        let figures = [
            (tr!("console-users-current-streak"), format::days(summary.streak.current)),
            (tr!("console-users-longest-streak"), format::days(summary.streak.longest)),
            (tr!("console-users-total"), format::days(summary.total_days)),
            (tr!("console-users-balance"), format::number(summary.points)),
            (tr!("console-users-freezes"), format::number(summary.freezes.into())),
        ];
        let held = summary.items.unwrap_or_default();
        let chip = |(name, count)| group("", vec![icon("gift"), text("", prize::item(name, count))]);
        vec![title, reading::figures(figures.into()), group("chips held", held.iter().map(chip).collect())]
            .into_any()
    });
    group("card", vec![content])
}

fn ledger(file: &File) -> AnyView {
    let (snapshot, member) = (file.snapshot, file.member());
    let revision = Memo::new(move |_| snapshot.read().summary.revision);
    let entries = live(move || {
        _ = revision.get();
        view! { <Ledger member=member.clone() with_ids=true /> }.into_any()
    });
    card(tr!("console-users-ledger"), vec![entries])
}

fn prompts(file: File) -> AnyView {
    prompt_dialog(file.prompt, move |prompt| match prompt {
        Prompt::Day(date) => day_prompt(&file, date),
        Prompt::Tags => tags_prompt(&file),
        Prompt::Delete => delete_prompt(file.clone()),
    })
}

fn delete_prompt(file: File) -> AnyView {
    let (question, subject) = (tr!("console-users-delete-question"), file.user.to_string());
    let warnings = vec![paragraph("", tr!("console-users-delete-warning"))];
    deletion_prompt(file.prompt, question, subject, warnings, async move || file.delete().await)
}
