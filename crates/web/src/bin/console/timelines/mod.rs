//! Timelines: their definitions, and who is on now.

mod definition;
mod on_now;
mod strips;

use daybit_api::Name;
use daybit_api::definitions::Timeline;
use daybit_web::language::translated;
use daybit_web::tr;
use daybit_web::ui::{Button, group, live, remote, tabs};
use leptos::prelude::*;

use self::definition::DefinitionForm;
use self::on_now::on_now;
pub use self::strips::user_strips;
use crate::scope::Scope;
use crate::unsaved::Unsaved;

pub fn timelines(scope: Scope, unsaved: Unsaved) -> AnyView {
    let listing = scope.api.clone();
    remote(
        async move || listing.timelines().await,
        move |list| screen(scope.clone(), list.timelines.clone(), unsaved),
    )
}

fn screen(scope: Scope, listed: Vec<Timeline>, unsaved: Unsaved) -> AnyView {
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
        let (scope, name) = (scope.clone(), chosen.get());
        let form = untrack(|| DefinitionForm::new(scope.api.clone(), listed, chosen));
        unsaved.watch(form.has_changes());
        translated(move || {
            let count = name.clone().map(|name| on_now(scope.clone(), name));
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
