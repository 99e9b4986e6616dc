//! The last week of each timeline, to read and to mark.

mod editor;
mod range;

use daybit_api::UserId;
use daybit_api::definitions::Timeline;
use daybit_web::timeline::Strips;
use daybit_web::tr;
use daybit_web::ui::{Button, card, group, hint, live, nothing, remote, tabs};
use leptos::prelude::*;

use self::editor::Editor;
use crate::account::Account;

#[component]
pub fn Timelines(account: Account) -> impl IntoView {
    remote(async move || account.api().timelines().await, move |list| choice(account, list.timelines.clone()))
}

fn choice(account: Account, timelines: Vec<Timeline>) -> AnyView {
    let chosen = RwSignal::new(0_usize);
    let names: Vec<_> = timelines.iter().map(|timeline| timeline.timeline.to_string()).collect();
    let tabs = live(move || match names.len() {
        ..2 => nothing(),
        _ => tabs(tr!("Timeline", "时间线"), names.clone(), chosen.get(), move |index| chosen.set(index)),
    });
    let week =
        live(move || timelines.get(chosen.get()).map_or_else(nothing, |timeline| week(account, timeline)));
    vec![tabs, week].into_any()
}

fn week(account: Account, timeline: &Timeline) -> AnyView {
    let (api, keep_days) = (account.api().timeline(&timeline.timeline, UserId::ME), timeline.rules.keep_days);
    let first = api.clone();
    let content = remote(
        async move || first.last_week().await,
        move |days| marking(Editor::new(api.clone(), days, keep_days)),
    );
    card(timeline.timeline.to_string(), vec![content])
}

fn marking(editor: Editor) -> AnyView {
    let (days, selection) = (editor.days, Some(editor.selection));
    let mark_now =
        Button::primary(tr!("Mark now", "标记此刻")).icon("clock").on_press(move || editor.mark_now());
    let how = tr!(
        "Drag along a day, or choose the times below, to mark or clear a range.",
        "在某一天上拖动，或在下方选择时间，即可标记或清除一段时间。"
    );
    vec![
        group("actions", vec![mark_now]),
        hint(how),
        view! { <Strips days selection /> }.into_any(),
        range::range_form(editor),
    ]
    .into_any()
}
