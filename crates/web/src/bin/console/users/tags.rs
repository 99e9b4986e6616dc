//! The dialog that gives a user tags, and takes them away.

use daybit_api::users::SettingsPatch;
use daybit_core::rules::validate_tag;
use daybit_view::mistake::Mistake;
use daybit_web::api::Reply;
use daybit_web::tr;
use daybit_web::ui::{Button, Task, dialog_body, form, group, hint, live, nothing, tag, text};
use leptos::prelude::*;

use super::file::File;
use crate::fields::{Input, unless_mistaken};

const FIELD: &str = "tag";

pub fn tags_prompt(file: &File) -> AnyView {
    let (typed, mistake, task) = (RwSignal::new(String::new()), RwSignal::new(None), Task::default());
    let (listing, adding, prompt, added) = (file.clone(), file.clone(), file.prompt, Trigger::new());
    let list = live(move || {
        let row = |name: String| {
            let (file, shown) = (listing.clone(), text("words name", name.clone()));
            let remove = Button::icon_only("close", tr!("console-users-remove-tag", tag = &name))
                .on_press(move || task.run(set_tag(file.clone(), name.clone(), false)));
            tag("li").holding(vec![shown, remove])
        };
        match listing.snapshot.get().profile.tags {
            tags if tags.is_empty() => nothing(),
            tags => tag("ul").class("rows tight").holding(tags.into_iter().map(row).collect()),
        }
    });
    let input = live(move || {
        added.track();
        let input = Input::text(tr!("console-users-new-tag"), &typed.get_untracked());
        input.checked(mistake.into(), FIELD).on_input(move |tag| typed.set(tag))
    });
    let add = move || {
        let (file, name) = (adding.clone(), typed.read().trim().to_owned());
        let Some(()) = unless_mistaken(mistake, validate_tag(&name, FIELD).map_err(Mistake::from)) else {
            return;
        };
        task.run(async move {
            let outcome = set_tag(file, name, true).await?;
            typed.set(String::new());
            added.notify();
            Ok(outcome)
        });
    };
    let actions = vec![
        Button::new(tr!("common-close")).on_press(move || prompt.set(None)),
        Button::primary(tr!("console-users-add-tag")).submit(),
    ];
    let adding = form(vec![input, task.status(), group("actions", actions)], add);
    dialog_body(tr!("console-users-tags"), vec![hint(tr!("console-users-tags-hint")), list, adding])
}

/// The API replaces the whole list, so this starts from the list as it is now.
async fn set_tag(file: File, tag: String, is_on: bool) -> Reply<String> {
    let account = file.scope.api.user(file.user.as_str());
    let mut tags = account.profile().await?.tags;
    tags.retain(|other| *other != tag);
    tags.extend(is_on.then_some(tag));
    file.change(account.update(&SettingsPatch { tags: Some(Some(tags)), ..SettingsPatch::default() }))
        .await?;
    Ok(String::new())
}
