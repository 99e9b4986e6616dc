//! Turning a member's badge on and off, and serving its picture.

use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use daybit_api::Code;
use daybit_api::check_ins::Summary;
use daybit_core::History;
use daybit_shard::calls::badges::{HideBadge, ReadBadge, ShowBadge};
use daybit_shard::published::{Badge, Key};

use super::calendar::{FROM_KV, FROM_SHARD};
use crate::app::App;
use crate::auth::permissions::ActAsUser;
use crate::auth::{Address, Anyone, ForMember};
use crate::badge;
use crate::error::{Error, Result};
use crate::http::{Forwarded, NoBody, Segments};
use crate::platform::{now, zones};
use crate::shard::ShardId;

/// Together with the age of the bulletin, under the two minutes for which a hidden badge may still be seen.
const MAX_CACHE_SECONDS: i64 = 60;

/// Turn the badge on
///
/// The summary's `badge` is then the path of a public picture of the streak and the year.
#[utoipa::path(put, path = "/programs/{program}/users/{user}/badge", tag = "Badges", responses((status = 200, body = Summary)))]
#[worker::send]
pub async fn show_badge(
    ForMember { who, .. }: ForMember<ActAsUser>,
    app: App,
    _: NoBody,
) -> Result<Forwarded<Summary>> {
    let secret = badge::new_secret(ShardId::of(&who.subject.user), &app.secrets()?.signing_key);
    let call = ShowBadge { who, secret };
    app.forward(&call.who.subject.user, &call).await
}

/// Turn the badge off
///
/// Its link ends for good, everywhere within two minutes.
#[utoipa::path(delete, path = "/programs/{program}/users/{user}/badge", tag = "Badges", responses((status = 200, body = Summary)))]
#[worker::send]
pub async fn hide_badge(
    ForMember { who, .. }: ForMember<ActAsUser>,
    app: App,
    _: NoBody,
) -> Result<Forwarded<Summary>> {
    let call = HideBadge(who);
    app.forward(&call.0.subject.user, &call).await
}

/// Draw a badge
#[utoipa::path(
    get, path = "/badges/{file}", tag = "Badges",
    responses((status = 200, body = String, content_type = "image/svg+xml")),
)]
#[worker::send]
pub async fn draw_badge(_: Anyone, app: App, address: Address, path: Segments) -> Result<Response> {
    let no_badge = || Error::new(Code::NotFound, "There is no such badge, or it has been turned off.");
    let secret =
        path.text("file").strip_suffix(".svg").filter(|text| badge::is_secret(text)).ok_or_else(no_badge)?;
    match app.read_kv(&Key::Badge(secret.to_owned()).to_string()).await {
        Some(owner) => {
            if let Some((badge, history)) = from_kv(&app, &owner, secret).await {
                return Ok((FROM_KV, picture(&badge, &history)).into_response());
            }
        }
        // It may be a guess.
        None => address.count_call(&app, "badge").await?,
    }
    let shard = badge::shard_of(secret, &app.secrets()?.signing_key).ok_or_else(no_badge)?;
    let (badge, history) =
        app.call(shard, &ReadBadge { secret: secret.to_owned() }).await?.ok_or_else(no_badge)?;
    Ok((FROM_SHARD, picture(&badge, &history)).into_response())
}

async fn from_kv(app: &App, owner: &str, secret: &str) -> Option<(Badge, History)> {
    let Key::Masks(program, user) = owner.parse().ok()? else { return None };
    let (copy, _) = app.read_copy(&program, &user).await?;
    // An unknown zone has no today.
    let is_drawable = |badge: &Badge| zones::validate(&badge.clock.time_zone, "time_zone").is_ok();
    Some((copy.picture.filter(|badge| badge.secret == secret && is_drawable(badge))?, copy.months))
}

fn picture(badge: &Badge, history: &History) -> Response {
    let now = now();
    let (today, day_ends_at) = badge.day(now);
    // No cache may keep it past the end of the day, when the streak can lapse.
    let max_age = ((day_ends_at - now.instant) / 1000).clamp(0, MAX_CACHE_SECONDS);
    let headers = [
        (CONTENT_TYPE, "image/svg+xml".to_owned()),
        (CACHE_CONTROL, format!("public, max-age={max_age}")),
        (CONTENT_SECURITY_POLICY, "default-src 'none'; style-src 'unsafe-inline'".to_owned()),
    ];
    (headers, badge::draw(history, badge.streak(now.instant), today)).into_response()
}
