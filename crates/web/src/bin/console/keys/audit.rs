//! Who changed what, newest first.

use daybit_api::keys::{AuditLine, AuditPage};
use daybit_web::api::{Api, Call, page_query};
use daybit_web::language::translated;
use daybit_web::tr;
use daybit_web::ui::{Button, Task, empty_state, group, hint, live, remote, tag, text};
use leptos::prelude::*;

use crate::moments::moment;

const PAGE_SIZE: u32 = 50;

pub fn audit(api: Api) -> AnyView {
    let first = api.clone();
    remote(async move || page(&first, None).await, move |first| pages(api.clone(), first.clone()))
}

fn page(api: &Api, cursor: Option<&str>) -> Call<AuditPage> {
    api.get(&format!("/audit?{}", page_query(PAGE_SIZE, cursor)))
}

fn pages(api: Api, first: AuditPage) -> AnyView {
    let (loaded, task) = (RwSignal::new(first), Task::default());
    let load_older = move || {
        let older = page(&api, loaded.read().next_cursor.as_deref());
        task.run(async move {
            let AuditPage { entries, next_cursor } = older.await?;
            loaded.update(|all| {
                all.entries.extend(entries);
                all.next_cursor = next_cursor;
            });
            Ok(String::new())
        });
    };
    translated(move || {
        let load_older = load_older.clone();
        let list = live(move || {
            let AuditPage { entries, next_cursor } = loaded.get();
            if entries.is_empty() {
                return empty_state("history", tr!("console-audit-empty"), Vec::new());
            }
            let more =
                next_cursor.map(|_| Button::new(tr!("console-users-show-more")).on_press(load_older.clone()));
            let rows = tag("ul").class("rows bare audit").holding(entries.into_iter().map(row).collect());
            vec![rows, group("actions", more.into_iter().collect())].into_any()
        });
        vec![hint(tr!("console-audit-hint")), group("card", vec![list, task.status()])].into_any()
    })
}

fn row(AuditLine { at, actor, action, target }: AuditLine) -> AnyView {
    // A key may be named API_KEY too, so the two are set apart.
    let actor = actor.map_or_else(|| text("id", "API_KEY".to_owned()), |name| text("name", name));
    let what = group("actions words", vec![text("key-name", in_words(&action)), text("id", target)]);
    tag("li").holding(vec![what, group("actions hint", vec![actor, text("", moment(at))])])
}

/// An action from a later API stays as it came.
fn in_words(action: &str) -> String {
    let (kind, change) = action.split_once('.').unwrap_or_default();
    let thing = match kind {
        "program" => tr!("console-audit-program"),
        "timeline" => tr!("console-audit-timeline"),
        "key" => tr!("console-audit-key"),
        "webhook" => tr!("console-audit-webhook"),
        "user" => tr!("console-audit-user"),
        _ => return action.to_owned(),
    };
    match change {
        "created" => tr!("console-audit-created", thing),
        "changed" => tr!("console-audit-changed", thing),
        "deleted" => tr!("console-audit-deleted", thing),
        _ => action.to_owned(),
    }
}
