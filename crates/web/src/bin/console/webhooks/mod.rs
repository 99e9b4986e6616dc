//! Webhooks: where events are sent, and how that is going.

mod api;
mod card;
mod definition;
mod prompts;

use daybit_api::Name;
use daybit_api::definitions::Program;
use daybit_api::webhooks::Webhook;
use daybit_web::api::Api;
use daybit_web::language::translated;
use daybit_web::tr;
use daybit_web::ui::{Button, empty_state, group, hint, live, remote};
use leptos::prelude::*;

use self::api::WebhookApi;
use crate::prompts::{Asked, prompt_dialog, secret_prompt};

#[derive(Clone)]
enum Prompt {
    /// `None` is a new one.
    Define(Option<Webhook>),
    ChangeSecret(Name),
    ShowSecret(Webhook),
    Delete(Name),
}

/// What the cards and the dialogs of this screen share.
#[derive(Clone)]
struct Desk {
    api: Api,
    asked: Asked<Prompt>,
    /// Loads the list again.
    changed: Trigger,
}

impl Desk {
    fn webhook(&self, name: Name) -> WebhookApi {
        WebhookApi { api: self.api.clone(), name }
    }
}

pub fn webhooks(api: Api, programs: Vec<Program>) -> AnyView {
    let desk = Desk { api, asked: RwSignal::new(None), changed: Trigger::new() };
    let Desk { asked, changed, .. } = desk;
    let toolbar = translated(move || {
        let new = Button::new(tr!("console-webhooks-new")).icon("plus");
        let new = new.on_press(move || asked.set(Some(Prompt::Define(None))));
        group("toolbar lead", vec![hint(tr!("console-webhooks-hint")), new])
    });
    let listing = desk.clone();
    let list = live(move || {
        changed.track();
        let (api, desk) = (listing.api.clone(), listing.clone());
        remote(async move || api::list(&api).await, move |all| cards(&desk, all))
    });
    let dialog = prompt_dialog(asked, move |prompt| match prompt {
        Prompt::Define(webhook) => definition::prompt(desk.clone(), webhook, &programs),
        Prompt::ChangeSecret(name) => prompts::change_secret(&desk, name),
        Prompt::Delete(name) => prompts::delete(&desk, name),
        Prompt::ShowSecret(Webhook { webhook, secret, .. }) => {
            let title = tr!("console-webhooks-secret-of", name = webhook.to_string());
            secret_prompt(asked, title, secret.unwrap_or_default(), tr!("console-webhooks-secret-advice"))
        }
    });
    vec![toolbar, list, dialog].into_any()
}

fn cards(desk: &Desk, all: &[Webhook]) -> AnyView {
    if all.is_empty() {
        return translated(|| {
            group("card", vec![empty_state("send", tr!("console-webhooks-none"), Vec::new())])
        });
    }
    group("stack", all.iter().map(|webhook| card::card(desk, webhook.clone())).collect())
}
