//! One user: their days, points and timelines, and the operator's means to put them right.

mod day;
mod details;
mod file;
mod grant;
mod pauses;
mod search;
mod tags;
mod unknown;

use daybit_api::UserId;
use daybit_web::language::translated;
use daybit_web::tr;
use daybit_web::ui::{empty_state, group, live, remote};
use leptos::prelude::*;

use self::file::{Existence, File, Snapshot};
use self::search::Search;
use crate::scope::Scope;

pub fn users(scope: Scope, user: Option<UserId>) -> AnyView {
    let search = Search::new(&scope, user.clone());
    let may_search = scope.rights.searches_users();
    let searched = search.searched;
    let result = live(move || {
        let (scope, searched) = (scope.clone(), searched.get());
        untrack(|| match (searched, user.clone()) {
            (Some(start), _) => translated(move || search::matches(&scope, start.clone())),
            (None, Some(user)) => look_up(scope, user),
            (None, None) => translated(move || invitation(may_search)),
        })
    });
    vec![translated(move || search.form()), result].into_any()
}

fn invitation(may_search: bool) -> AnyView {
    let message = if may_search { tr!("console-users-hint") } else { tr!("console-users-hint-exact") };
    group("card", vec![empty_state("person", message, Vec::new())])
}

fn look_up(scope: Scope, user: UserId) -> AnyView {
    let (loading, asked) = (scope.clone(), user.clone());
    remote(
        async move || Snapshot::load(&loading, &asked).await,
        move |snapshot| {
            let file = File::new(scope.clone(), user.clone(), snapshot.clone());
            live(move || match (file.existence.get(), file.clone()) {
                (Existence::Deleted, _) => translated(deleted),
                (Existence::Unknown, file) => translated(move || unknown::unknown(&file)),
                (Existence::Known, file) => untrack(|| details::details(file)),
            })
        },
    )
}

fn deleted() -> AnyView {
    let message = tr!("console-users-deleted");
    view! { <div class="card" role="alert">{empty_state("check", message, Vec::new())}</div> }.into_any()
}
