//! One user's last week on each timeline.

use daybit_api::{Name, UserId};
use daybit_web::api::Api;
use daybit_web::timeline::Strips;
use daybit_web::tr;
use daybit_web::ui::{card, hint, live, nothing, remote};
use leptos::prelude::*;

use super::timeline_tabs;

pub fn user_strips(api: Api, user: UserId) -> AnyView {
    let listing = api.clone();
    let content = remote(
        async move || listing.timelines().await,
        move |list| {
            let (api, user, listed) = (api.clone(), user.clone(), list.timelines.clone());
            let chosen = RwSignal::new(listed.first().map(|timeline| timeline.timeline.clone()));
            let week = live(move || chosen.get().map_or_else(nothing, |name| week(&api, &name, &user)));
            let choose = Callback::new(move |name| chosen.set(name));
            vec![live(move || timeline_tabs(&listed, chosen.get(), choose)), week].into_any()
        },
    );
    card(tr!("console-timelines-title"), vec![content])
}

fn week(api: &Api, timeline: &Name, user: &UserId) -> AnyView {
    let api = api.timeline(timeline, user.as_str());
    remote(
        async move || api.last_week().await,
        |week| {
            let (zone, days) = (&week.time_zone, RwSignal::new(week.clone()));
            vec![view! { <Strips days /> }.into_any(), hint(tr!("console-timelines-times-are-in", zone))]
                .into_any()
        },
    )
}
