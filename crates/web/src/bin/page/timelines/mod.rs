//! The last week of each timeline, to read and to mark.

mod editor;
mod range;

use daybit_api::UserId;
use daybit_api::definitions::Timeline;
use daybit_web::language::translated;
use daybit_web::timeline::Strips;
use daybit_web::tr;
use daybit_web::ui::{Button, card, group, hint, live, nothing, remote, tabs};
use leptos::prelude::*;

use self::editor::Editor;
use crate::account::Account;

pub fn timelines(account: Account) -> AnyView {
    remote(async move || account.api().timelines().await, move |list| choice(account, list.timelines.clone()))
}

fn choice(account: Account, timelines: Vec<Timeline>) -> AnyView {
    let chosen = RwSignal::new(0_usize);
    let names: Vec<_> = timelines.iter().map(|timeline| timeline.timeline.to_string()).collect();
    let tabs = move || match names.len() {
        ..2 => nothing(),
        _ => tabs(tr!("common-timeline"), names.clone(), chosen.get(), move |index| chosen.set(index)),
    };
    let tabs = translated(move || live(tabs.clone()));
    let week =
        live(move || timelines.get(chosen.get()).map_or_else(nothing, |timeline| week(account, timeline)));
    vec![tabs, week].into_any()
}

fn week(account: Account, timeline: &Timeline) -> AnyView {
    let (api, keep_days) = (account.api().timeline(&timeline.timeline, UserId::ME), timeline.rules.keep_days);
    let (first, can_write) = (api.clone(), timeline.rules.user_access.can_write());
    let content = remote(
        async move || first.last_week().await,
        move |days| {
            let editor = Editor::new(api.clone(), days, keep_days);
            translated(move || {
                if can_write { marking(editor) } else { view! { <Strips days=editor.days /> }.into_any() }
            })
        },
    );
    card(timeline.timeline.to_string(), vec![content])
}

fn marking(editor: Editor) -> AnyView {
    let (days, selection) = (editor.days, Some(editor.selection));
    let mark_now =
        Button::primary(tr!("timelines-mark-now")).icon("clock").on_press(move || editor.mark_now());
    let how = tr!("timelines-hint");
    vec![
        group("actions", vec![mark_now]),
        hint(how),
        view! { <Strips days selection /> }.into_any(),
        range::range_form(editor),
    ]
    .into_any()
}
