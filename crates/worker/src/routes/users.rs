use axum::http::StatusCode;
use daybit_api::backup::UserRecord;
use daybit_api::limits::MAX_DISPLAY_NAME_CHARS;
use daybit_api::users::{Profile, SettingsPatch};
use daybit_core::Invalid;

use crate::app::App;
use crate::auth::Subject;
use crate::error::Result;
use crate::http::{Json, JsonBody};
use crate::platform::zones;
use crate::shard::calls::backup::Export;
use crate::shard::calls::users::{ChangeSettings, Delete};

/// Trims a display name. An empty one is none.
pub(super) fn display_name(name: &str) -> std::result::Result<Option<String>, Invalid> {
    let name = name.trim();
    Invalid::unless_short(name, MAX_DISPLAY_NAME_CHARS, "display_name")?;
    // These would reorder the text that stands beside the name.
    let is_direction_override = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let is_plain = !name.chars().any(|c| c.is_control() || is_direction_override(c));
    Invalid::unless(is_plain, "display_name", "must not hold control characters")?;
    Ok((!name.is_empty()).then(|| name.to_owned()))
}

async fn apply(app: &App, subject: Subject, patch: SettingsPatch) -> Result<Json<Profile>> {
    let call = ChangeSettings { subject, patch };
    app.call_for(&call.subject.user, &call).await.map(Json)
}

/// Read a user's settings
#[utoipa::path(get, path = "/users/{user}", tag = "Users", responses((status = 200, body = Profile)))]
#[worker::send]
pub async fn read_user(app: App, subject: Subject) -> Result<Json<Profile>> {
    apply(&app, subject, SettingsPatch::default()).await
}

/// Change a user's settings
///
/// The zone and the day start apply to all programs. No stored date moves.
#[utoipa::path(patch, path = "/users/{user}", tag = "Users", request_body = SettingsPatch, responses((status = 200, body = Profile)))]
#[worker::send]
pub async fn change_user(
    app: App,
    subject: Subject,
    JsonBody(mut patch): JsonBody<SettingsPatch>,
) -> Result<Json<Profile>> {
    if let Some(Some(zone)) = &mut patch.time_zone {
        *zone = zones::validate(zone, "time_zone")?;
    }
    if let Some(Some(name)) = &patch.display_name {
        patch.display_name = Some(display_name(name)?);
    }
    apply(&app, subject, patch).await
}

/// Delete a user
///
/// Removes them from the shard, the statistics and KV. For an app's user it needs the API key.
#[utoipa::path(delete, path = "/users/{user}", tag = "Users", responses((status = 204)))]
#[worker::send]
pub async fn delete_user(app: App, subject: Subject) -> Result<StatusCode> {
    subject.check_owns_account("delete it")?;
    app.call_for(&subject.user, &Delete(subject.clone())).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Export a user
///
/// All that is stored about them, but for the secrets that sign them in.
#[utoipa::path(get, path = "/users/{user}/export", tag = "Users", responses((status = 200, body = UserRecord)))]
#[worker::send]
pub async fn export_user(app: App, subject: Subject) -> Result<Json<UserRecord>> {
    app.call_for(&subject.user, &Export(subject.clone())).await.map(Json)
}
