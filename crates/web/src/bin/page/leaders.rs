//! The leaderboard, which a user joins by choosing a name.

use daybit_api::users::SettingsPatch;
use daybit_web::language::translated;
use daybit_web::leaderboard::Rankings;
use daybit_web::ui::{Button, Task, card, field, form, group, hint, keyed, live, nothing};
use daybit_web::{points, tr};
use leptos::prelude::*;

use crate::account::Account;
use crate::route::Route;
use crate::settings::checked_name;

pub fn leaders(account: Account) -> AnyView {
    let name = RwSignal::new(String::new());
    let shown_name = move || account.snapshot().and_then(|snapshot| snapshot.profile.display_name.clone());
    translated(move || {
        let rankings = keyed(
            move || {
                format!("{} {} {}", account.program.get(), points::name(), shown_name().unwrap_or_default())
            },
            move || {
                let (api, program, joined) = (account.api(), account.program.get(), shown_name().is_some());
                view! { <Rankings api program joined /> }.into_any()
            },
        );
        vec![membership(account, name), card(Route::Leaderboard.title(), vec![rankings])].into_any()
    })
}

fn membership(account: Account, name: RwSignal<String>) -> AnyView {
    let task = Task::default();
    let rename = move |name: Option<String>| {
        task.run(async move {
            account.save(&SettingsPatch { display_name: Some(name), ..SettingsPatch::default() }).await?;
            Ok(tr!("common-saved"))
        });
    };
    let join = move || match checked_name(&name.get()) {
        Ok(None) => task.refuse(tr!("leaders-no-name")),
        Ok(name) => rename(name),
        Err(message) => task.refuse(message),
    };
    let choice =
        live(move || match account.snapshot().map(|snapshot| snapshot.profile.display_name.clone()) {
            None => nothing(),
            Some(Some(name)) => {
                let leave = Button::new(tr!("leaders-leave")).on_press(move || rename(None));
                vec![hint(tr!("leaders-shown-as", name)), group("actions", vec![leave])].into_any()
            }
            Some(None) => {
                let parts = vec![
                    hint(tr!("leaders-hint")),
                    field(tr!("common-display-name"), "text", name),
                    group("actions", vec![Button::primary(tr!("leaders-join")).submit()]),
                ];
                form(parts, join)
            }
        });
    group("card", vec![choice, task.status()])
}
