//! The keys that backends and people use, and the list of what they have changed.

mod audit;
mod creation;

use daybit_api::definitions::Program;
use daybit_api::keys::{CreatedKey, Key, KeyList, Role};
use daybit_web::api::{Method, encode};
use daybit_web::language::translated;
use daybit_web::ui::{Button, empty_state, group, hint, live, nothing, paragraph, remote, tag, text};
use daybit_web::{browser, tr};
use leptos::prelude::*;

pub use self::audit::audit;
use crate::moments::moment;
use crate::prompts::{Asked, deletion_prompt, prompt_dialog, secret_prompt};
use crate::route::Screen;
use crate::scope::Scope;
use crate::selection::programs_in_words;

#[derive(Clone)]
enum Prompt {
    Create,
    ShowSecret(CreatedKey),
    Delete(Key),
}

/// What the list and the dialogs of this screen share.
#[derive(Clone)]
struct Desk {
    scope: Scope,
    asked: Asked<Prompt>,
    /// Loads the list again.
    changed: Trigger,
}

pub fn role_name(role: Role) -> String {
    match role {
        Role::Admin => tr!("console-keys-admin"),
        Role::Backend => tr!("console-keys-backend"),
        Role::Support => tr!("console-keys-support"),
        Role::Read => tr!("console-keys-read"),
    }
}

pub fn keys(scope: Scope, programs: Vec<Program>) -> AnyView {
    let audit = Screen::Audit.of(&scope.program);
    let desk = Desk { scope, asked: RwSignal::new(None), changed: Trigger::new() };
    let (asked, listing) = (desk.asked, desk.clone());
    let toolbar = translated(move || {
        let audit = audit.clone();
        let actions = vec![
            Button::new(Screen::Audit.title()).icon("history").on_press(move || audit.open()),
            Button::new(tr!("console-keys-new"))
                .icon("plus")
                .on_press(move || asked.set(Some(Prompt::Create))),
        ];
        group("toolbar lead", vec![hint(tr!("console-keys-hint")), group("actions", actions)])
    });
    let list = live(move || {
        listing.changed.track();
        let (api, desk) = (listing.scope.api.clone(), listing.clone());
        remote(
            async move || api.get::<KeyList>("/keys").await,
            move |all| {
                let (desk, keys) = (desk.clone(), all.keys.clone());
                translated(move || list(&desk, &keys))
            },
        )
    });
    let dialog = prompt_dialog(asked, move |prompt| match prompt {
        Prompt::Create => creation::prompt(desk.clone(), &programs),
        Prompt::ShowSecret(CreatedKey { key, about }) => {
            let title = tr!("console-keys-secret-of", name = about.name);
            secret_prompt(asked, title, key, tr!("console-keys-secret-advice"))
        }
        Prompt::Delete(key) => delete_prompt(desk.clone(), key),
    });
    vec![toolbar, list, dialog].into_any()
}

fn list(desk: &Desk, keys: &[Key]) -> AnyView {
    let content = match keys {
        [] => empty_state("key", tr!("console-keys-none"), Vec::new()),
        keys => tag("ul").class("rows bare").holding(keys.iter().map(|key| row(desk, key)).collect()),
    };
    group("card", vec![content])
}

fn row(desk: &Desk, key: &Key) -> AnyView {
    let has_expired = key.expires_at.is_some_and(|end| end <= browser::device_time());
    let state = match (is_own(desk, key), has_expired) {
        (true, _) => text("state well-off", tr!("console-keys-yours")),
        (_, true) => text("state badly-off", tr!("console-keys-expired")),
        _ => nothing(),
    };
    let created = moment(key.created_at);
    let life = match key.expires_at {
        Some(end) => tr!("console-keys-created-and-ends", created, ends = moment(end)),
        None => tr!("console-keys-created", created),
    };
    let words = vec![
        group(
            "actions",
            vec![text("key-name name", key.name.clone()), text("id hint", key.id.clone()), state],
        ),
        text("scope", format!("{} · {}", role_name(key.role), programs_in_words(key.programs.as_ref()))),
        hint(life),
    ];
    let (asked, prompt) = (desk.asked, Prompt::Delete(key.clone()));
    let delete = Button::new(tr!("console-prompts-delete")).class("danger");
    tag("li").holding(vec![group("words", words), delete.on_press(move || asked.set(Some(prompt.clone())))])
}

fn is_own(desk: &Desk, key: &Key) -> bool {
    desk.scope.rights.key.id.as_ref() == Some(&key.id)
}

fn delete_prompt(desk: Desk, key: Key) -> AnyView {
    let mut warnings = vec![paragraph("", tr!("console-keys-delete-warning"))];
    warnings.extend(is_own(&desk, &key).then(|| paragraph("error", tr!("console-keys-delete-own"))));
    let Desk { scope: Scope { api, .. }, asked, changed } = desk;
    let (subject, path) = (format!("{} ({})", key.name, key.id), format!("/keys/{}", encode(&key.id)));
    deletion_prompt(asked, tr!("console-keys-delete-question"), subject, warnings, async move || {
        api.text(Method::DELETE, &path, None).await?;
        asked.set(None);
        changed.notify();
        Ok(())
    })
}
