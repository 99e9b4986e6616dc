//! The public picture of a streak.

use daybit_web::browser::deployment_url;
use daybit_web::tr;
use daybit_web::ui::{Button, Task, card, copy_field, group, hint, keyed, live, nothing, tag};
use leptos::prelude::*;

use crate::account::Account;

pub fn badge(account: Account) -> AnyView {
    let is_offered =
        move || account.snapshot().is_some_and(|it| it.can_write() || it.summary.badge.is_some());
    keyed(move || is_offered().to_string(), move || if is_offered() { offer(account) } else { nothing() })
}

fn offer(account: Account) -> AnyView {
    let task = Task::default();
    let switch = live(move || {
        let Some(snapshot) = account.snapshot().filter(|snapshot| snapshot.can_write()) else {
            return nothing();
        };
        let is_on = snapshot.summary.badge.is_some();
        let label = if is_on { tr!("settings-badge-off") } else { tr!("settings-badge-on") };
        Button::new(label).on_press(move || task.run(account.set_badge(!is_on)))
    });
    let links = live(move || {
        let Some(path) = account.snapshot().and_then(|snapshot| snapshot.summary.badge.clone()) else {
            return nothing();
        };
        let (link, name) = (deployment_url() + &path, tr!("settings-badge-picture"));
        let markdown = copy_field("Markdown".to_owned(), format!("![{name}]({link})"));
        let picture = tag("img").class("badge-preview").with("src", &link).with("alt", &name).empty();
        vec![picture, copy_field(tr!("settings-badge-link"), link), markdown].into_any()
    });
    let what = tr!("settings-badge-hint");
    card(tr!("settings-badge"), vec![hint(what), group("actions", vec![switch, task.status()]), links])
}
