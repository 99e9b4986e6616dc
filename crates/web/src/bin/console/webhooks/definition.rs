//! The dialog that creates or changes a webhook.

use daybit_api::Name;
use daybit_api::definitions::Program;
use daybit_api::webhooks::{DefineWebhook, Webhook};
use daybit_view::mistake::{ID, Mistake, Reason, required};
use daybit_web::api::Reply;
use daybit_web::tr;
use daybit_web::ui::{Button, Task, dialog_body, form, nothing};
use leptos::prelude::*;

use super::api::definition_of;
use super::{Desk, Prompt};
use crate::events::EVENT_TYPES;
use crate::fields::{Input, show_mistake, unless_mistaken};
use crate::prompts::answers;
use crate::selection::Selection;

const URL: &str = "url";

pub fn prompt(desk: Desk, webhook: Option<Webhook>, listed: &[Program]) -> AnyView {
    let id = RwSignal::new(webhook.as_ref().map(|it| it.webhook.to_string()).unwrap_or_default());
    let before = webhook.map(definition_of);
    let first = before.clone().unwrap_or(DefineWebhook { url: String::new(), types: None, programs: None });
    let url = RwSignal::new(first.url);
    let (types, programs) =
        (Selection::new("types", first.types), Selection::new("programs", first.programs));
    let (mistake, task) = (RwSignal::new(None), Task::default());
    let (title, id_field, action) = match before {
        Some(_) => (id.get(), nothing(), tr!("common-save")),
        None => {
            let field = Input::text(tr!("console-programs-id-in-the-api"), "").placeholder("shop".to_owned());
            let field = field.checked(mistake.into(), ID).on_input(move |typed| id.set(typed));
            (tr!("console-webhooks-new"), field, tr!("console-webhooks-create"))
        }
    };
    let fields = vec![
        id_field,
        Input::text(tr!("console-webhooks-url"), &url.get())
            .placeholder("https://shop.example.com/hooks/daybit".to_owned())
            .checked(mistake.into(), URL)
            .on_input(move |typed| url.set(typed)),
        types.draw(tr!("console-events-all-types"), EVENT_TYPES.into(), mistake.into()),
        programs.draw_programs(listed, mistake.into()),
        answers(desk.asked, task, Button::primary(action).submit()),
    ];
    let parse = move || -> Result<(Name, DefineWebhook), Mistake> {
        let (name, url) = (required(&id.get(), ID)?, url.read().trim().to_owned());
        web_sys::Url::new(&url).map_err(|_| Mistake::at(URL))?;
        Ok((name, DefineWebhook { url, types: types.parse()?, programs: programs.parse()? }))
    };
    let submit = move || {
        task.forget();
        let Some((name, wanted)) = unless_mistaken(mistake, parse()) else { return };
        task.run(save(desk.clone(), name, before.clone(), wanted, mistake));
    };
    dialog_body(title, vec![form(fields, submit)])
}

async fn save(
    desk: Desk,
    name: Name,
    before: Option<DefineWebhook>,
    wanted: DefineWebhook,
    mistake: RwSignal<Option<Mistake>>,
) -> Reply<String> {
    let api = desk.webhook(name);
    let stored = api.definition().await?;
    // If just what is wanted is stored already, it is from an earlier try whose reply was lost.
    if stored != before && stored.as_ref() != Some(&wanted) {
        mistake.set(Some(before.map_or_else(Mistake::id_taken, |_| Mistake::new(URL, Reason::Stale))));
        show_mistake();
    } else {
        let saved = api.define(&wanted).await?;
        desk.asked.set(before.is_none().then_some(Prompt::ShowSecret(saved)));
    }
    desk.changed.notify();
    Ok(String::new())
}
