//! A user's settings, export and deletion.

use axum::http::StatusCode;
use daybit_api::UserId;
use daybit_api::backup::{PageParams, UserExport, UserRecord};
use daybit_api::limits::{MAX_DISPLAY_NAME_CHARS, MAX_TAGS};
use daybit_api::users::{Profile, SettingsPatch};
use daybit_core::rules::validate_tag;
use daybit_core::{Invalid, text};
use daybit_shard::calls::Call;
use daybit_shard::calls::backup::Export;
use daybit_shard::calls::users::{ChangeSettings, Delete, ReadSettings};

use super::days::hide_notes;
use crate::app::App;
use crate::auth::ForUser;
use crate::auth::permissions::{ActAsUser, ExportUser, OwnUser, ReadUser};
use crate::error::Result;
use crate::http::{Json, JsonBody, NoBody, Params, cursor};
use crate::platform::zones;

/// Trims a display name. One with nothing visible in it is none.
pub(super) fn checked_display_name(name: &str) -> std::result::Result<Option<String>, Invalid> {
    let name = name.trim();
    Invalid::unless_short(name, MAX_DISPLAY_NAME_CHARS, "display_name")?;
    Invalid::unless(!name.contains(text::is_control), "display_name", "must not hold control characters")?;
    Ok((!text::is_blank(name)).then(|| name.to_owned()))
}

pub(super) fn check_tags(tags: &[String]) -> std::result::Result<(), Invalid> {
    Invalid::unless_few(tags.len(), MAX_TAGS, "tags", "tags")?;
    tags.iter().enumerate().try_for_each(|(index, tag)| validate_tag(tag, &format!("tags[{index}]")))
}

/// Updates the boards even if the call failed. It may have taken effect all the same, and a user who has deleted
/// themselves has no token left to try again with.
async fn call_and_update_boards<C: Call>(app: &App, user: &UserId, call: &C) -> Result<C::Output> {
    let output = app.call_for(user, call).await;
    let updated = app.update_name_on_boards(user).await;
    output.and_then(|output| updated.map(|()| output))
}

/// Read a user's settings
#[utoipa::path(get, path = "/users/{user}", tag = "Users", responses((status = 200, body = Profile)))]
#[worker::send]
pub async fn read_user(ForUser { subject, .. }: ForUser<ReadUser>, app: App) -> Result<Json<Profile>> {
    let call = ReadSettings(subject);
    app.call_for(&call.0.user, &call).await.map(Json)
}

/// Change a user's settings
///
/// The zone and the day start apply to all programs. No stored date moves.
#[utoipa::path(patch, path = "/users/{user}", tag = "Users", request_body = SettingsPatch, responses((status = 200, body = Profile)))]
#[worker::send]
pub async fn change_user(
    ForUser { caller, subject, .. }: ForUser<ActAsUser>,
    app: App,
    JsonBody(mut patch): JsonBody<SettingsPatch>,
) -> Result<Json<Profile>> {
    caller.check_not_from_user("tags", patch.tags.is_some())?;
    if let Some(Some(tags)) = &mut patch.tags {
        check_tags(tags)?;
        tags.sort();
        tags.dedup();
    }
    if let Some(Some(zone)) = &mut patch.time_zone {
        *zone = zones::validate(zone, "time_zone")?;
    }
    if let Some(Some(name)) = &patch.display_name {
        patch.display_name = Some(checked_display_name(name)?);
    }
    let (user, changes_name) = (subject.user.clone(), patch.display_name.is_some());
    let call = ChangeSettings { subject, patch };
    if changes_name {
        call_and_update_boards(&app, &user, &call).await
    } else {
        app.call_for(&user, &call).await
    }
    .map(Json)
}

/// Delete a user
///
/// Removes them from the shard, the statistics, the leaderboards and KV. For an app's user it needs a key.
#[utoipa::path(delete, path = "/users/{user}", tag = "Users", responses((status = 204)))]
#[worker::send]
pub async fn delete_user(
    ForUser { caller, subject, .. }: ForUser<OwnUser>,
    app: App,
    _: NoBody,
) -> Result<StatusCode> {
    subject.check_owns_account("delete it")?;
    call_and_update_boards(&app, &subject.user, &Delete(subject.clone())).await?;
    if caller.key().is_some() {
        app.audit(caller.actor(), "user.deleted", subject.user.as_str()).await?;
    }
    Ok(StatusCode::NO_CONTENT)
}

/// Export a user
///
/// All that is stored about them, but for the secrets that sign them in.
#[utoipa::path(
    get, path = "/users/{user}/export", tag = "Users", params(PageParams),
    responses((status = 200, body = UserExport)),
)]
#[worker::send]
pub async fn export_user(
    ForUser { caller, subject, .. }: ForUser<ExportUser>,
    app: App,
    Params(params): Params<PageParams>,
) -> Result<Json<UserExport>> {
    let call = Export { subject, resume: cursor::decode(params.cursor.as_deref())? };
    let (UserRecord { user, account, mut programs, timelines }, next) =
        app.call_for(&call.subject.user, &call).await?;
    programs.iter_mut().for_each(|member| hide_notes(&caller, &mut member.days));
    Ok(Json(UserExport { user, account, programs, timelines, next_cursor: cursor::encode(next)? }))
}
