//! One webhook: how its deliveries stand, and what can be done about them.

use daybit_api::webhooks::{Attempt, FailedEvent, Webhook, WebhookStatus};
use daybit_web::api::Reply;
use daybit_web::language::translated;
use daybit_web::ui::{Button, Task, group, hint, live, nothing, notice, tag, text};
use daybit_web::{format, tr};
use leptos::prelude::*;

use super::api::{WebhookApi, definition_of};
use super::{Desk, Prompt};
use crate::fields::named_group;
use crate::moments::moment;
use crate::prompts::Asked;
use crate::reading::figures;
use crate::selection::{in_words, programs_in_words};
use crate::tables::disclosure;

#[derive(Clone)]
struct Card {
    api: WebhookApi,
    asked: Asked<Prompt>,
    /// It has no status until that has been read.
    webhook: RwSignal<Webhook>,
    failures: RwSignal<Vec<FailedEvent>>,
    task: Task,
}

pub fn card(desk: &Desk, webhook: Webhook) -> AnyView {
    let card = Card {
        api: desk.webhook(webhook.webhook.clone()),
        asked: desk.asked,
        webhook: RwSignal::new(webhook),
        failures: RwSignal::new(Vec::new()),
        task: Task::default(),
    };
    card.run(async |_| Ok(String::new()));
    translated(move || {
        let part = |draw: fn(&Card) -> AnyView| {
            let card = card.clone();
            live(move || draw(&card))
        };
        let parts = [Card::heading, Card::standing, Card::given_up, Card::actions].map(part);
        named_group(
            "card webhook",
            card.api.name.to_string(),
            parts.into_iter().chain([card.task.status()]).collect(),
        )
    })
}

impl Card {
    /// Does the work, and then reads how the webhook stands.
    fn run(&self, work: impl AsyncFnOnce(&WebhookApi) -> Reply<String> + 'static) {
        let Self { api, webhook, failures, task, .. } = self.clone();
        task.run(async move {
            let outcome = work(&api).await?;
            let read = api.read().await?;
            let has_failures = read.status.as_ref().is_some_and(|status| status.failed > 0);
            failures.set(if has_failures { api.failures().await?.failures } else { Vec::new() });
            webhook.set(read);
            Ok(outcome)
        });
    }

    fn heading(&self) -> AnyView {
        let Webhook { webhook, url, types, programs, disabled, status, .. } = self.webhook.get();
        let state = match status {
            _ if disabled => text("state badly-off", tr!("console-webhooks-disabled")),
            None => nothing(),
            Some(WebhookStatus { last_failure: Some(_), .. }) => {
                text("state badly-off", tr!("console-webhooks-failing"))
            }
            Some(WebhookStatus { pending: 1.., .. }) => text("state", tr!("console-webhooks-sending")),
            Some(_) => text("state well-off", tr!("console-webhooks-up-to-date")),
        };
        let types = types.map_or_else(|| tr!("console-events-all-types"), in_words);
        let words = vec![
            group("actions", vec![tag("h2").class("id").saying(webhook.to_string()), state]),
            text("id address", url),
            hint(format!("{types} · {}", programs_in_words(programs.as_ref()))),
        ];
        group("about", words)
    }

    fn standing(&self) -> AnyView {
        let Webhook { disabled, status, .. } = self.webhook.get();
        let shown =
            |value: fn(&WebhookStatus) -> String| status.as_ref().map_or_else(|| "…".to_owned(), value);
        let figures = figures(vec![
            (tr!("console-webhooks-waiting"), shown(|status| format::number(status.pending.into()))),
            (tr!("console-webhooks-lag"), shown(|status| lag(status.behind_ms))),
            (tr!("console-webhooks-given-up"), shown(|status| format::number(status.failed.into()))),
        ]);
        let trouble = match status.and_then(|status| status.last_failure) {
            _ if disabled => {
                let card = self.clone();
                let enable = Button::new(tr!("console-webhooks-enable")).on_press(move || card.run(enable));
                notice("alert", tr!("console-webhooks-disabled-hint"), vec![enable])
            }
            Some(Attempt { at, cause }) => {
                let again = self.send_again(Button::new(tr!("console-webhooks-send-all-again")), None);
                notice("alert", tr!("console-webhooks-last-failure", moment = moment(at), cause), vec![again])
            }
            None => nothing(),
        };
        vec![figures, trouble].into_any()
    }

    fn given_up(&self) -> AnyView {
        let row = |FailedEvent { event, last_failure: Attempt { at, cause } }| {
            let user = event.data.user.map(|user| user.to_string()).unwrap_or_default();
            let what = group("actions", vec![text("id", event.kind.to_string()), text("id hint", user)]);
            let words = group("words", vec![what, hint(format!("{} · {cause}", moment(at)))]);
            let again = Button::new(tr!("console-webhooks-send-again")).class("quiet");
            tag("li").holding(vec![words, self.send_again(again, Some(event.id))])
        };
        match self.failures.get() {
            failures if failures.is_empty() => nothing(),
            failures => {
                let rows = tag("ul").class("rows").holding(failures.into_iter().map(row).collect());
                disclosure(tr!("console-webhooks-failures"), rows)
            }
        }
    }

    fn actions(&self) -> AnyView {
        let (card, asked, name) = (self.clone(), self.asked, &self.api.name);
        let asking =
            |button: Button, prompt: Prompt| button.on_press(move || asked.set(Some(prompt.clone())));
        let buttons = vec![
            Button::new(tr!("console-webhooks-test")).icon("send").on_press(move || card.run(test)),
            asking(Button::new(tr!("console-webhooks-edit")), Prompt::Define(Some(self.webhook.get()))),
            asking(Button::new(tr!("console-webhooks-change-secret")), Prompt::ChangeSecret(name.clone())),
            asking(Button::new(tr!("console-prompts-delete")).class("danger"), Prompt::Delete(name.clone())),
        ];
        group("actions", buttons)
    }

    fn send_again(&self, button: Button, event: Option<String>) -> AnyView {
        let card = self.clone();
        button.on_press(move || {
            let event = event.clone();
            card.run(async move |api| {
                Ok(tr!("console-webhooks-sent-again", count = api.send_again(event).await?.count))
            });
        })
    }
}

async fn test(api: &WebhookApi) -> Reply<String> {
    Ok(match api.test().await?.cause {
        None => tr!("console-webhooks-test-delivered"),
        Some(cause) => tr!("console-webhooks-test-failed", cause),
    })
}

/// With the definition as it is now, so that a colleague's edit is not undone.
async fn enable(api: &WebhookApi) -> Reply<String> {
    api.define(&definition_of(api.read().await?)).await?;
    Ok(tr!("console-webhooks-enabled"))
}

fn lag(ms: i64) -> String {
    match ms / 1000 {
        seconds @ ..60 => tr!("console-webhooks-seconds", seconds),
        seconds => format::duration((seconds / 60) as u32),
    }
}
