//! Timelines: their definitions, and who is on now.

mod definition;
mod on_now;
mod strips;

use daybit_api::Name;
use daybit_api::definitions::Timeline;
use daybit_web::language::translated;
use daybit_web::tr;
use daybit_web::ui::{Button, empty_state, group, live, nothing, remote, tabs};
use leptos::prelude::*;

use self::definition::DefinitionForm;
use self::on_now::on_now;
pub use self::strips::user_strips;
use crate::deletion::Deletion;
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
    let may_define = scope.rights.manages_deployment();
    let toolbar = translated(move || {
        let new = Button::new(tr!("console-timelines-new-timeline"))
            .icon("plus")
            .on_press(move || choose.run(None));
        group(
            "toolbar",
            vec![
                live(move || timeline_tabs(&listed.read(), chosen.get(), choose)),
                if may_define { new } else { nothing() },
            ],
        )
    });
    let cards = live(move || {
        let (scope, name) = (scope.clone(), chosen.get());
        let form = untrack(|| DefinitionForm::new(scope.api.clone(), listed, chosen));
        unsaved.watch(form.has_changes());
        let deletion = name.clone().map(|name| deletion(&scope, name, listed, chosen));
        translated(move || {
            let count = name.clone().map(|name| on_now(scope.clone(), name));
            if !may_define {
                return count
                    .unwrap_or_else(|| empty_state("strips", tr!("console-timelines-none"), Vec::new()));
            }
            let deleting = deletion
                .as_ref()
                .map(|it| it.draw(tr!("console-timelines-delete"), tr!("console-timelines-delete-warning")));
            group("halves", std::iter::once(form.draw()).chain(count).chain(deleting).collect())
        })
    });
    vec![toolbar, cards].into_any()
}

fn deletion(
    scope: &Scope,
    name: Name,
    listed: RwSignal<Vec<Timeline>>,
    chosen: RwSignal<Option<Name>>,
) -> Deletion {
    let deleted = name.clone();
    let on_deleted = Callback::new(move |()| {
        listed.write().retain(|one| one.timeline != deleted);
        chosen.set(listed.read_untracked().first().map(|first| first.timeline.clone()));
    });
    Deletion::new(scope.api.clone(), "timelines", name, on_deleted)
}

fn timeline_tabs(listed: &[Timeline], chosen: Option<Name>, choose: Callback<Option<Name>>) -> AnyView {
    let names: Vec<_> = listed.iter().map(|timeline| timeline.timeline.clone()).collect();
    let at = names.iter().position(|name| chosen.as_ref() == Some(name)).unwrap_or(usize::MAX);
    let titles = names.iter().map(Name::to_string).collect();
    tabs(tr!("common-timeline"), titles, at, move |index| choose.run(Some(names[index].clone())))
}
