//! A segment's count, its users and its download.

use daybit_api::UserId;
use daybit_api::stats::Segment;
use daybit_core::stats::Query;
use daybit_web::ui::{Button, Task, copy_field, empty_state, group, live, remote};
use daybit_web::{browser, format, tr};
use leptos::prelude::*;

use super::csv;
use crate::reading::user_count;
use crate::route::Route;
use crate::scope::Scope;
use crate::tables::disclosure;

const PAGE_SIZE: u32 = 30;

pub fn matches(scope: &Scope, query: Query) -> AnyView {
    let json = copy_field(tr!("console-segments-query"), serde_json::to_string(&query).unwrap_or_default());
    let (scope, stats, asked) = (scope.clone(), scope.stats(), query.clone());
    let users = remote(
        async move || stats.segment(&asked, PAGE_SIZE, None).await,
        move |first| match first.count {
            0 => empty_state("overlap", tr!("console-segments-nobody-matches"), Vec::new()),
            count => vec![headline(&scope, &query, count), pages(&scope, &query, first.clone())].into_any(),
        },
    );
    vec![users, disclosure(tr!("console-segments-ask-the-api"), json)].into_any()
}

fn headline(scope: &Scope, query: &Query, count: u32) -> AnyView {
    let (stats, query, task) = (scope.stats(), query.clone(), Task::default());
    let file_name = format!("{}-segment-{}.csv", scope.program, scope.today);
    let download =
        Button::primary(tr!("console-segments-download-csv")).icon("download").on_press(move || {
            let (stats, query, file_name) = (stats.clone(), query.clone(), file_name.clone());
            task.run(async move {
                let users = stats.whole_segment(&query).await?;
                browser::download(&file_name, "text/csv;charset=utf-8", &csv::of_users(&users));
                let count = format::number(users.len() as i64);
                Ok(tr!("console-segments-rows-downloaded", count))
            });
        });
    group("toolbar", vec![user_count(count), group("actions", vec![task.status(), download])])
}

fn pages(scope: &Scope, query: &Query, first: Segment) -> AnyView {
    let (loaded, task) = (RwSignal::new(first), Task::default());
    let (program, stats, query) = (scope.program.clone(), scope.stats(), query.clone());
    let load_more = move || {
        let (stats, query, cursor) = (stats.clone(), query.clone(), loaded.read().next_cursor.clone());
        task.run(async move {
            let page = stats.segment(&query, PAGE_SIZE, cursor).await?;
            loaded.update(|all| {
                all.users.extend(page.users);
                all.next_cursor = page.next_cursor;
            });
            Ok(String::new())
        });
    };
    let list = live(move || {
        let Segment { users, next_cursor, .. } = loaded.get();
        let link = |user: &UserId| {
            view! { <li><a class="id" href=Route::to_user(&program, user).fragment()>{user.to_string()}</a></li> }
        };
        let links: Vec<_> = users.iter().map(link).collect();
        let more =
            next_cursor.map(|_| Button::new(tr!("console-segments-show-more")).on_press(load_more.clone()));
        vec![view! { <ul class="ids">{links}</ul> }.into_any(), group("actions", more.into_iter().collect())]
            .into_any()
    });
    vec![list, task.status()].into_any()
}
