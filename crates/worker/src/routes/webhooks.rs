//! Defining webhooks, and seeing how they do. The shards send their events.

use std::cmp::Reverse;

use axum::http::StatusCode;
use daybit_api::Name;
use daybit_api::events::{Event, EventData, EventType};
use daybit_api::limits::{DEFAULT_OVERLAP_SECONDS, FAILURES_LISTED, MAX_OVERLAP_SECONDS};
use daybit_api::stats::Count;
use daybit_api::webhooks::{
    ChangeSecret, DefineWebhook, FailedEvents, Retry, TestResult, Webhook, WebhookList, WebhookStatus,
};
use daybit_core::Invalid;
use daybit_shard::calls::webhooks::{ReadFailures, ReadStatus, SendAgain};
use daybit_shard::definitions::{Endpoint, EventFilter};
use daybit_shard::jobs::Letter;

use crate::app::App;
use crate::auth::permissions::ManageDeployment;
use crate::auth::{Allowed, Caller};
use crate::catalog::WebhookChange;
use crate::error::Result;
use crate::http::{Json, JsonBody, NoBody, Segments};
use crate::platform::{now, random};

fn view(webhook: Name, Endpoint { url, filter, disabled, .. }: Endpoint) -> Webhook {
    Webhook {
        webhook,
        url,
        types: filter.types,
        programs: filter.programs,
        disabled,
        secret: None,
        status: None,
    }
}

async fn edit(app: &App, caller: &Caller, name: Name, change: WebhookChange) -> Result<Json<Webhook>> {
    let endpoint = app.edit_webhook(caller.actor(), &name, change).await?.webhook(&name)?.clone();
    Ok(Json(Webhook { secret: Some(endpoint.secret.clone()), ..view(name, endpoint) }))
}

/// List the webhooks
#[utoipa::path(get, path = "/webhooks", tag = "Webhooks", responses((status = 200, body = WebhookList)))]
#[worker::send]
pub async fn list_webhooks(_: Allowed<ManageDeployment>, app: App) -> Result<Json<WebhookList>> {
    let webhooks = app.listing().await?.webhooks.into_iter().map(|(name, endpoint)| view(name, endpoint));
    Ok(Json(WebhookList { webhooks: webhooks.collect() }))
}

/// Read a webhook
///
/// With how far behind its deliveries are, and the last that failed.
#[utoipa::path(get, path = "/webhooks/{name}", tag = "Webhooks", responses((status = 200, body = Webhook)))]
#[worker::send]
pub async fn read_webhook(_: Allowed<ManageDeployment>, app: App, path: Segments) -> Result<Json<Webhook>> {
    let (call, mut status) = (ReadStatus(path.parse("name")?), WebhookStatus::default());
    let endpoint = app.listing().await?.webhook(&call.0)?.clone();
    app.call_all(&call, |share| status += share).await?;
    Ok(Json(Webhook { status: Some(status), ..view(call.0, endpoint) }))
}

/// Create or replace a webhook
///
/// A new one is sent the events from now on. An existing one keeps its secret and its place, and is enabled again.
#[utoipa::path(
    put, path = "/webhooks/{name}", tag = "Webhooks",
    request_body(content = DefineWebhook, example = json!({ "url": "https://shop.example.com/hooks/daybit" })),
    responses(
        (status = 200, body = Webhook), (status = 404, description = "`unknown_program`."),
        (status = 409, description = "`too_many_definitions`."),
    ),
)]
#[worker::send]
pub async fn define_webhook(
    Allowed { caller, .. }: Allowed<ManageDeployment>,
    app: App,
    path: Segments,
    JsonBody(DefineWebhook { url, types, programs }): JsonBody<DefineWebhook>,
) -> Result<Json<Webhook>> {
    app.check_webhook_url(&url)?;
    for (field, count) in
        [("types", types.as_ref().map(Vec::len)), ("programs", programs.as_ref().map(Vec::len))]
    {
        Invalid::unless(count != Some(0), field, "must not be empty: leave it out to get all")?;
    }
    edit(
        &app,
        &caller,
        path.parse("name")?,
        WebhookChange::Define { url, filter: EventFilter { types, programs } },
    )
    .await
}

/// Delete a webhook
///
/// What it had not been sent yet is dropped, and stays in the feed.
#[utoipa::path(delete, path = "/webhooks/{name}", tag = "Webhooks", responses((status = 204)))]
#[worker::send]
pub async fn delete_webhook(
    Allowed { caller, .. }: Allowed<ManageDeployment>,
    app: App,
    path: Segments,
    _: NoBody,
) -> Result<StatusCode> {
    app.edit_webhook(caller.actor(), &path.parse("name")?, WebhookChange::Delete).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Send a test event
///
/// One `webhook.test`, signed as any other. The reply waits for the receiver's, and nothing is tried again.
#[utoipa::path(post, path = "/webhooks/{name}/test", tag = "Webhooks", responses((status = 200, body = TestResult)))]
#[worker::send]
pub async fn test_webhook(
    _: Allowed<ManageDeployment>,
    app: App,
    path: Segments,
    _: NoBody,
) -> Result<Json<TestResult>> {
    let (name, listing) = (path.parse("name")?, app.listing().await?);
    let id = format!("evt_{}", hex::encode(random::bytes::<12>()));
    let event =
        Event { id, kind: EventType::WebhookTest, timestamp: now().instant, data: EventData::default() };
    let letter = Letter { body: serde_json::to_string(&event)?, id: event.id };
    let cause = app.deliver(listing.webhook(&name)?, &letter).await.err().map(|refused| refused.to_string());
    Ok(Json(TestResult { delivered: cause.is_none(), cause }))
}

/// Change a webhook's secret
///
/// For the overlap, each delivery is signed with the old secret too, so the receiver can change over at any time.
#[utoipa::path(
    post, path = "/webhooks/{name}/secret", tag = "Webhooks", request_body = Option<ChangeSecret>,
    responses((status = 200, body = Webhook)),
)]
#[worker::send]
pub async fn change_webhook_secret(
    Allowed { caller, .. }: Allowed<ManageDeployment>,
    app: App,
    path: Segments,
    JsonBody(ChangeSecret { overlap }): JsonBody<ChangeSecret>,
) -> Result<Json<Webhook>> {
    let seconds = overlap.unwrap_or(DEFAULT_OVERLAP_SECONDS);
    Invalid::unless_within(seconds, 0..=MAX_OVERLAP_SECONDS, "overlap")?;
    let old_until = now().instant + i64::from(seconds) * 1000;
    edit(&app, &caller, path.parse("name")?, WebhookChange::ChangeSecret { old_until }).await
}

/// List the events that were given up on
#[utoipa::path(get, path = "/webhooks/{name}/failures", tag = "Webhooks", responses((status = 200, body = FailedEvents)))]
#[worker::send]
pub async fn list_failed_events(
    _: Allowed<ManageDeployment>,
    app: App,
    path: Segments,
) -> Result<Json<FailedEvents>> {
    let mut failures = Vec::new();
    app.call_all(&ReadFailures(path.parse("name")?), |share| {
        failures.extend(share);
        failures.sort_by_key(|failed| Reverse(failed.last_failure.at));
        failures.truncate(FAILURES_LISTED);
    })
    .await?;
    Ok(Json(FailedEvents { failures }))
}

/// Send events again
///
/// One event or all, among those that were given up on or are waiting for their next attempt. It gives their count.
#[utoipa::path(
    post, path = "/webhooks/{name}/retries", tag = "Webhooks", request_body(content = Option<Retry>, example = json!({})),
    responses((status = 200, body = Count)),
)]
#[worker::send]
pub async fn retry_events(
    _: Allowed<ManageDeployment>,
    app: App,
    path: Segments,
    JsonBody(Retry { event }): JsonBody<Retry>,
) -> Result<Json<Count>> {
    let mut count = 0;
    app.call_all(&SendAgain { webhook: path.parse("name")?, event }, |share| count += share).await?;
    Ok(Json(Count { count }))
}
