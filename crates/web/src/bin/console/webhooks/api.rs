//! The routes of one webhook.

use daybit_api::Name;
use daybit_api::stats::Count;
use daybit_api::webhooks::{
    ChangeSecret, DefineWebhook, FailedEvents, Retry, TestResult, Webhook, WebhookList,
};
use daybit_web::api::{Api, Call, Method, Reply};

pub async fn list(api: &Api) -> Reply<Vec<Webhook>> {
    Ok(api.get::<WebhookList>("/webhooks").await?.webhooks)
}

pub fn definition_of(Webhook { url, types, programs, .. }: Webhook) -> DefineWebhook {
    DefineWebhook { url, types, programs }
}

#[derive(Clone)]
pub struct WebhookApi {
    pub api: Api,
    pub name: Name,
}

impl WebhookApi {
    /// `None` if there is no such webhook. Unlike [`Self::read`], it asks no shard.
    pub async fn definition(&self) -> Reply<Option<DefineWebhook>> {
        Ok(list(&self.api).await?.into_iter().find(|one| one.webhook == self.name).map(definition_of))
    }

    pub fn read(&self) -> Call<Webhook> {
        self.api.get(&self.path(""))
    }

    pub fn define(&self, definition: &DefineWebhook) -> Call<Webhook> {
        self.api.send(Method::PUT, &self.path(""), definition).insist()
    }

    pub async fn delete(&self) -> Reply<()> {
        self.api.text(Method::DELETE, &self.path(""), None).await.map(drop)
    }

    pub fn test(&self) -> Call<TestResult> {
        self.api.call(Method::POST, &self.path("/test"))
    }

    pub fn change_secret(&self, overlap_seconds: u32) -> Call<Webhook> {
        self.api.send(Method::POST, &self.path("/secret"), &ChangeSecret { overlap: Some(overlap_seconds) })
    }

    pub fn failures(&self) -> Call<FailedEvents> {
        self.api.get(&self.path("/failures"))
    }

    /// Without an event's id, all that have failed or are waiting.
    pub fn send_again(&self, event: Option<String>) -> Call<Count> {
        self.api.send(Method::POST, &self.path("/retries"), &Retry { event })
    }

    fn path(&self, rest: &str) -> String {
        format!("/webhooks/{}{rest}", self.name)
    }
}
