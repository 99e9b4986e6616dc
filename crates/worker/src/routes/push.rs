//! Subscribing a browser to a user's reminders.

use axum::http::{StatusCode, Uri};
use daybit_api::push::{PushKey, PushSubscription};
use daybit_shard::calls::users::{Subscribe, Subscriber, Unsubscribe};

use crate::app::App;
use crate::auth::permissions::OwnUser;
use crate::auth::{Anyone, ForUser};
use crate::error::Result;
use crate::http::{Json, JsonBody, NoBody, Segments};

/// Read the key that pushes are signed with
#[utoipa::path(get, path = "/push-key", tag = "Users", responses((status = 200, body = PushKey)))]
pub async fn read_push_key(_: Anyone, app: App) -> Result<Json<PushKey>> {
    Ok(Json(PushKey { key: app.push_key()? }))
}

/// Subscribe a browser to reminders
///
/// Each `reminder.due` of the user, in any program, is then pushed to it. It ends when the user's tokens are
/// revoked, or when the push service says so.
#[utoipa::path(
    put, path = "/users/{user}/push-subscriptions/{id}", tag = "Users", request_body = PushSubscription,
    responses((status = 204)),
)]
#[worker::send]
pub async fn subscribe(
    ForUser { subject, .. }: ForUser<OwnUser>,
    app: App,
    address: Uri,
    path: Segments,
    JsonBody(subscription): JsonBody<PushSubscription>,
) -> Result<StatusCode> {
    app.check_subscription(&subscription)?;
    let subscriber = Subscriber { subscription, origin: origin_of(&address) };
    let call = Subscribe { subject, id: path.parse("id")?, subscriber };
    app.call_for(&call.subject.user, &call).await.map(|()| StatusCode::NO_CONTENT)
}

/// Push services take only https, which a proxy in front of the deployment may have ended.
fn origin_of(address: &Uri) -> String {
    format!("https://{:.253}", address.host().unwrap_or_default())
}

/// End a browser's subscription
#[utoipa::path(delete, path = "/users/{user}/push-subscriptions/{id}", tag = "Users", responses((status = 204)))]
#[worker::send]
pub async fn unsubscribe(
    ForUser { subject, .. }: ForUser<OwnUser>,
    app: App,
    path: Segments,
    _: NoBody,
) -> Result<StatusCode> {
    let call = Unsubscribe { subject, id: path.parse("id")? };
    app.call_for(&call.subject.user, &call).await.map(|()| StatusCode::NO_CONTENT)
}
