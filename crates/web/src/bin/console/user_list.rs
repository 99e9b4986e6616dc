//! Links to users, a page at a time.

use daybit_api::Name;
use daybit_api::stats::Segment;
use daybit_api::users::{FoundUser, FoundUsers};
use daybit_web::api::Reply;
use daybit_web::tr;
use daybit_web::ui::{Button, Task, group, live, nothing, text};
use leptos::prelude::*;

use crate::route::Route;

pub const PAGE_SIZE: u32 = 30;

pub fn without_names(page: Segment) -> FoundUsers {
    let users = page.users.into_iter().map(|user| FoundUser { user, display_name: None }).collect();
    FoundUsers { users, next_cursor: page.next_cursor }
}

/// The links lead to the users' files in `program`. `load` gives the page at a cursor.
pub fn user_list(
    program: Name,
    first: FoundUsers,
    load: impl AsyncFn(Option<String>) -> Reply<FoundUsers> + Clone + Send + 'static,
) -> AnyView {
    let (loaded, task) = (RwSignal::new(first), Task::default());
    let load_more = move || {
        let (load, cursor) = (load.clone(), loaded.read().next_cursor.clone());
        task.run(async move {
            let page = load(cursor).await?;
            loaded.update(|all| {
                all.users.extend(page.users);
                all.next_cursor = page.next_cursor;
            });
            Ok(String::new())
        });
    };
    let list = live(move || {
        let FoundUsers { users, next_cursor } = loaded.get();
        let link = |FoundUser { user, display_name }| {
            let name = display_name.map_or_else(nothing, |name| text("name", name));
            view! { <li><a class="id" href=Route::to_user(&program, &user).fragment()>{user.to_string()}</a>{name}</li> }
        };
        let links: Vec<_> = users.into_iter().map(link).collect();
        let more =
            next_cursor.map(|_| Button::new(tr!("console-users-show-more")).on_press(load_more.clone()));
        vec![view! { <ul class="ids">{links}</ul> }.into_any(), group("actions", more.into_iter().collect())]
            .into_any()
    });
    vec![list, task.status()].into_any()
}
