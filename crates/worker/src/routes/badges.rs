use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use daybit_api::Code;
use daybit_api::check_ins::Summary;
use daybit_core::History;

use super::calendar::{FROM_KV, FROM_SHARD};
use super::check_ins::change;
use crate::app::App;
use crate::auth::{Address, Participant};
use crate::badge::{self, Badge};
use crate::error::{Error, Result};
use crate::http::{Json, NoBody, Segments};
use crate::platform::now;
use crate::published::{Key, Published, read_text};
use crate::shard::ShardId;
use crate::shard::calls::check_ins::{Action, ReadBadge};

const MAX_CACHE_SECONDS: i64 = 300;

/// Turn the badge on
///
/// The summary's `badge` is then the path of a public picture of the streak and the year.
#[utoipa::path(put, path = "/programs/{program}/users/{user}/badge", tag = "Badges", responses((status = 200, body = Summary)))]
#[worker::send]
pub async fn show_badge(app: App, who: Participant, _: NoBody) -> Result<Json<Summary>> {
    let secret = badge::new_secret(ShardId::of(&who.subject.user), &app.secrets()?.signing_key);
    change(&app, who, Action::ShowBadge(secret)).await
}

/// Turn the badge off
///
/// Its link ends for good, as soon as KV has the change.
#[utoipa::path(delete, path = "/programs/{program}/users/{user}/badge", tag = "Badges", responses((status = 200, body = Summary)))]
#[worker::send]
pub async fn hide_badge(app: App, who: Participant, _: NoBody) -> Result<Json<Summary>> {
    change(&app, who, Action::HideBadge).await
}

/// Draw a badge
#[utoipa::path(
    get, path = "/badges/{file}", tag = "Badges", security(()),
    responses((status = 200, body = String, content_type = "image/svg+xml")),
)]
#[worker::send]
pub async fn draw_badge(app: App, address: Address, path: Segments) -> Result<Response> {
    let no_badge = || Error::new(Code::NotFound, "There is no such badge, or it has been turned off.");
    let secret =
        path.text("file").strip_suffix(".svg").filter(|text| badge::is_secret(text)).ok_or_else(no_badge)?;
    if let Some((badge, history)) = from_kv(&app, secret).await {
        return Ok((FROM_KV, picture(&badge, &history)).into_response());
    }
    address.count_call(&app, "badge").await?;
    let shard = badge::shard_of(secret, &app.secrets()?.signing_key).ok_or_else(no_badge)?;
    let (badge, history) =
        app.call(shard, &ReadBadge { secret: secret.to_owned() }).await?.ok_or_else(no_badge)?;
    Ok((FROM_SHARD, picture(&badge, &history)).into_response())
}

async fn from_kv(app: &App, secret: &str) -> Option<(Badge, History)> {
    let owner = read_text(app, &Key::Badge(secret.to_owned())).await?.parse().ok()?;
    let copy = Published::read(app, &owner).await?;
    Some((copy.badge.filter(|badge| badge.secret == secret && badge.is_drawable())?, copy.months))
}

fn picture(badge: &Badge, history: &History) -> Response {
    let now = now();
    let today = badge.today(now);
    // No cache may keep it past the end of the day, when the streak can lapse.
    let max_age = badge.seconds_left_in(today, now).clamp(0, MAX_CACHE_SECONDS);
    let headers = [
        (CONTENT_TYPE, "image/svg+xml".to_owned()),
        (CACHE_CONTROL, format!("public, max-age={max_age}")),
        (CONTENT_SECURITY_POLICY, "default-src 'none'; style-src 'unsafe-inline'".to_owned()),
    ];
    (headers, badge::draw(history, badge.streak_on(today), today)).into_response()
}
