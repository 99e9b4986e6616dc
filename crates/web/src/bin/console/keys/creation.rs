//! The dialog that creates a key.

use daybit_api::definitions::Program;
use daybit_api::keys::{NewKey, Role};
use daybit_api::limits::MAX_KEY_NAME_CHARS;
use daybit_core::text::is_blank;
use daybit_core::time::DAY_MS;
use daybit_view::mistake::{Mistake, Reason};
use daybit_web::api::{Method, Reply};
use daybit_web::ui::{Button, Task, dialog_body, form, group, hint, live};
use daybit_web::{browser, format, tr};
use leptos::prelude::*;

use super::{Desk, Prompt, role_name};
use crate::fields::{Input, choice, unless_mistaken};
use crate::prompts::answers;
use crate::selection::Selection;

const NAME: &str = "key_name";

pub fn prompt(desk: Desk, listed: &[Program]) -> AnyView {
    let (name, role, days) = (RwSignal::new(String::new()), RwSignal::new(Role::Read), RwSignal::new(None));
    let (programs, mistake, task) = (Selection::new("programs", None), RwSignal::new(None), Task::default());
    let lives = [7, 30, 90, 365].map(|days| (Some(days), format::days(days)));
    let lives = [(None, tr!("console-keys-until-deleted"))].into_iter().chain(lives);
    let choices = vec![
        choice(
            tr!("console-keys-role"),
            Role::ALL.map(|role| (role, role_name(role))),
            &role.get(),
            move |chosen| role.set(chosen),
        ),
        choice(tr!("console-keys-lasts"), lives, &None, move |chosen| days.set(chosen)),
    ];
    let fields = vec![
        Input::text(tr!("console-keys-name"), "")
            .placeholder("shop-backend".to_owned())
            .checked(mistake.into(), NAME)
            .on_input(move |typed| name.set(typed)),
        group("pairs", choices),
        live(move || hint(meaning(role.get()))),
        programs.draw_programs(listed, mistake.into()),
        answers(desk.asked, task, Button::primary(tr!("console-keys-create")).submit()),
    ];
    let parse = move || {
        let name = name.read().trim().to_owned();
        if is_blank(&name) || name.chars().count() > MAX_KEY_NAME_CHARS {
            return Err(Mistake::at(NAME));
        }
        Ok(NewKey {
            name,
            role: role.get(),
            programs: programs.parse()?.map(FromIterator::from_iter),
            expires_at: days.get().map(|days| browser::device_time() + i64::from(days) * DAY_MS),
        })
    };
    let submit = move || {
        let Some(key) = unless_mistaken(mistake, parse()) else { return };
        task.run(create(desk.clone(), key, mistake));
    };
    dialog_body(tr!("console-keys-new"), vec![form(fields, submit)])
}

async fn create(desk: Desk, key: NewKey, mistake: RwSignal<Option<Mistake>>) -> Reply<String> {
    match desk.scope.api.send(Method::POST, "/keys", &key).await {
        Ok(created) => desk.asked.set(Some(Prompt::ShowSecret(created))),
        Err(failure) if failure.leaves_doubt() => mistake.set(Some(Mistake::new(NAME, Reason::KeyInDoubt))),
        Err(refusal) => return Err(refusal),
    }
    desk.changed.notify();
    Ok(String::new())
}

fn meaning(role: Role) -> String {
    match role {
        Role::Admin => tr!("console-keys-admin-hint"),
        Role::Backend => tr!("console-keys-backend-hint"),
        Role::Support => tr!("console-keys-support-hint"),
        Role::Read => tr!("console-keys-read-hint"),
    }
}
