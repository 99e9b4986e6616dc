//! A segment's count, its users and its download.

use daybit_api::stats::Segment;
use daybit_core::stats::Query;
use daybit_view::csv;
use daybit_web::ui::{Button, Task, copy_field, empty_state, group, remote};
use daybit_web::{browser, format, tr};
use leptos::prelude::*;

use crate::reading::user_count;
use crate::scope::Scope;
use crate::tables::disclosure;
use crate::user_list::{PAGE_SIZE, user_list, without_names};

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
                Ok(match users.iter().filter(|user| csv::needs_guard(user.as_str())).count() {
                    0 => tr!("console-segments-rows-downloaded", count),
                    guarded => tr!("console-segments-rows-guarded", count, guarded),
                })
            });
        });
    group("toolbar", vec![user_count(count), group("actions", vec![task.status(), download])])
}

fn pages(scope: &Scope, query: &Query, first: Segment) -> AnyView {
    let (stats, query) = (scope.stats(), query.clone());
    let load = async move |cursor| stats.segment(&query, PAGE_SIZE, cursor).await.map(without_names);
    user_list(scope.program.clone(), without_names(first), load)
}
