//! Timelines: their definitions, and how many users are on now.

mod definition;
mod strips;

use daybit_api::Name;
use daybit_api::definitions::Timeline;
use daybit_web::api::Api;
use daybit_web::language::translated;
use daybit_web::tr;
use daybit_web::ui::{Button, card, group, hint, live, remote, tabs};
use leptos::prelude::*;

use self::definition::DefinitionForm;
pub use self::strips::user_strips;
use crate::operator_api::OperatorApi;
use crate::reading::user_count;
use crate::unsaved::Unsaved;

pub fn timelines(api: Api, unsaved: Unsaved) -> AnyView {
    let listing = api.clone();
    remote(
        async move || listing.timelines().await,
        move |list| screen(api.clone(), list.timelines.clone(), unsaved),
    )
}

fn screen(api: Api, listed: Vec<Timeline>, unsaved: Unsaved) -> AnyView {
    // `None` is a new one.
    let chosen = RwSignal::new(listed.first().map(|timeline| timeline.timeline.clone()));
    let listed = RwSignal::new(listed);
    let choose = Callback::new(move |name| {
        if unsaved.may_leave() {
            chosen.set(name);
        }
    });
    let toolbar = translated(move || {
        let new = Button::new(tr!("console-timelines-new-timeline"))
            .icon("plus")
            .on_press(move || choose.run(None));
        group("toolbar", vec![live(move || timeline_tabs(&listed.read(), chosen.get(), choose)), new])
    });
    let cards = live(move || {
        let (api, name) = (api.clone(), chosen.get());
        let form = untrack(|| DefinitionForm::new(api.clone(), listed, chosen));
        unsaved.watch(form.has_changes());
        translated(move || {
            let count = name.clone().map(|name| on_now(api.clone(), name));
            group("halves", std::iter::once(form.draw()).chain(count).collect())
        })
    });
    vec![toolbar, cards].into_any()
}

fn timeline_tabs(listed: &[Timeline], chosen: Option<Name>, choose: Callback<Option<Name>>) -> AnyView {
    let names: Vec<_> = listed.iter().map(|timeline| timeline.timeline.clone()).collect();
    let at = names.iter().position(|name| chosen.as_ref() == Some(name)).unwrap_or(usize::MAX);
    let titles = names.iter().map(Name::to_string).collect();
    tabs(tr!("common-timeline"), titles, at, move |index| choose.run(Some(names[index].clone())))
}

fn on_now(api: Api, timeline: Name) -> AnyView {
    let again = Trigger::new();
    let count = live(move || {
        again.track();
        let (api, timeline) = (api.clone(), timeline.clone());
        remote(async move || api.count_on(&timeline).await, |&count| user_count(count))
    });
    let meaning = tr!("console-timelines-on-now-hint");
    let recount =
        Button::new(tr!("console-timelines-count-again")).icon("refresh").on_press(move || again.notify());
    card(
        tr!("console-timelines-on-now"),
        vec![group("count-place", vec![count]), hint(meaning), group("actions", vec![recount])],
    )
}
