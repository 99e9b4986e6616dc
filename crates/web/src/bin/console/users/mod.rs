//! One user: their days, points and timelines, and the operator's means to put them right.

mod day;
mod details;
mod file;
mod points;

use daybit_api::limits::MAX_ID_BYTES;
use daybit_api::{Name, UserId};
use daybit_web::language::translated;
use daybit_web::tr;
use daybit_web::ui::{Button, Task, empty_state, field, form, group, live, remote};
use leptos::prelude::*;

use self::file::{File, Snapshot};
use crate::route::Route;
use crate::scope::Scope;

pub fn users(scope: Scope, user: Option<UserId>) -> AnyView {
    let typed = RwSignal::new(user.as_ref().map(UserId::to_string).unwrap_or_default());
    let program = scope.program.clone();
    let search = translated(move || search(program.clone(), typed));
    vec![search, user.map_or_else(|| translated(invitation), |user| look_up(scope, user))].into_any()
}

fn search(program: Name, typed: RwSignal<String>) -> AnyView {
    let task = Task::default();
    let submit = move || match typed.get().parse() {
        Ok(user) => Route::to_user(&program, &user).open(),
        Err(_) => task.refuse(tr!("console-users-bad-id", most = MAX_ID_BYTES)),
    };
    let controls = vec![
        field(tr!("console-users-user-id"), "text", typed),
        Button::primary(tr!("console-users-look-up")).submit(),
    ];
    form(vec![group("search", controls), task.status()], submit)
}

fn invitation() -> AnyView {
    let message = tr!("console-users-hint");
    group("card", vec![empty_state("person", message, Vec::new())])
}

fn look_up(scope: Scope, user: UserId) -> AnyView {
    let (loading, asked) = (scope.clone(), user.clone());
    remote(
        async move || Snapshot::load(&loading, &asked).await,
        move |snapshot| {
            let file = File::new(scope.clone(), user.clone(), snapshot.clone());
            live(move || match (file.deleted.get(), file.clone()) {
                (true, _) => translated(deleted),
                (false, file) => untrack(|| details::details(file)),
            })
        },
    )
}

fn deleted() -> AnyView {
    let message = tr!("console-users-deleted");
    view! { <div class="card" role="alert">{empty_state("check", message, Vec::new())}</div> }.into_any()
}
