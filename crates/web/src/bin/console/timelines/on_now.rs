//! The users who are on now in a timeline.

use daybit_api::Name;
use daybit_web::tr;
use daybit_web::ui::{Button, card, group, hint, live, nothing, remote};
use leptos::prelude::*;

use crate::operator_api::OperatorApi;
use crate::reading::user_count;
use crate::scope::Scope;
use crate::user_list::{PAGE_SIZE, user_list, without_names};

pub fn on_now(scope: Scope, timeline: Name) -> AnyView {
    let again = Trigger::new();
    let users = live(move || {
        again.track();
        users(&scope, timeline.clone())
    });
    let recount =
        Button::new(tr!("console-timelines-count-again")).icon("refresh").on_press(move || again.notify());
    let parts = vec![
        hint(tr!("console-timelines-on-now-hint")),
        group("stack count-place", vec![users]),
        group("actions", vec![recount]),
    ];
    card(tr!("console-timelines-on-now"), parts)
}

fn users(scope: &Scope, timeline: Name) -> AnyView {
    let (api, program) = (scope.api.clone(), scope.program.clone());
    let load = async move |cursor| api.users_on(&timeline, PAGE_SIZE, cursor).await;
    let load_first = load.clone();
    remote(
        async move || load_first(None).await,
        move |first| {
            let load = load.clone();
            let more = async move |cursor| load(cursor).await.map(without_names);
            let list = match first.count {
                0 => nothing(),
                _ => user_list(program.clone(), without_names(first.clone()), more),
            };
            vec![user_count(first.count), list].into_any()
        },
    )
}
