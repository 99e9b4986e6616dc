//! Keys, and the audit list.

use axum::http::StatusCode;
use daybit_api::keys::{AuditPage, AuditParams, CreatedKey, KeyList, NewKey, OwnKey};
use daybit_api::limits::{MAX_AUDIT_PAGE_SIZE, MAX_KEY_NAME_CHARS};
use daybit_core::{Invalid, text};

use crate::app::App;
use crate::auth::Allowed;
use crate::auth::permissions::{AnyKey, ManageDeployment};
use crate::error::{Error, Result};
use crate::http::{Json, JsonBody, NoBody, Params, Segments, cursor, page_size};
use crate::platform::now;

/// Create a key
///
/// The reply alone holds the secret. If it is lost, delete that key and create another.
#[utoipa::path(
    post, path = "/keys", tag = "Keys",
    request_body(content = NewKey, example = json!({ "name": "shop-backend", "role": "backend" })),
    responses((status = 201, body = CreatedKey), (status = 409, description = "`too_many_definitions`.")),
)]
#[worker::send]
pub async fn create_key(
    Allowed { caller, .. }: Allowed<ManageDeployment>,
    app: App,
    JsonBody(body): JsonBody<NewKey>,
) -> Result<(StatusCode, Json<CreatedKey>)> {
    let name = body.name.trim().to_owned();
    Invalid::unless_short(&name, MAX_KEY_NAME_CHARS, "name")?;
    let is_legible = !text::is_blank(&name) && !name.contains(text::is_control);
    Invalid::unless(is_legible, "name", "must be visible text without control characters")?;
    Invalid::unless(
        body.expires_at.is_none_or(|end| end > now().instant),
        "expires_at",
        "must be in the future",
    )?;
    let wanted = NewKey { name, programs: caller.narrow(body.programs)?, ..body };
    Ok((StatusCode::CREATED, Json(app.create_key(caller.actor(), wanted).await?)))
}

/// List the keys
#[utoipa::path(get, path = "/keys", tag = "Keys", responses((status = 200, body = KeyList)))]
#[worker::send]
pub async fn list_keys(_: Allowed<ManageDeployment>, app: App) -> Result<Json<KeyList>> {
    Ok(Json(KeyList { keys: app.list_keys().await? }))
}

/// Read the key that is calling
#[utoipa::path(get, path = "/keys/me", tag = "Keys", responses((status = 200, body = OwnKey)))]
pub async fn read_own_key(Allowed { caller, .. }: Allowed<AnyKey>) -> Result<Json<OwnKey>> {
    caller.key().cloned().map(Json).ok_or_else(|| Error::unavailable("a token was taken for a key"))
}

/// Delete a key
///
/// It is refused everywhere within 60 seconds. Tokens that it issued stay valid.
#[utoipa::path(delete, path = "/keys/{id}", tag = "Keys", responses((status = 204)))]
#[worker::send]
pub async fn delete_key(
    Allowed { caller, .. }: Allowed<ManageDeployment>,
    app: App,
    path: Segments,
    _: NoBody,
) -> Result<StatusCode> {
    app.delete_key(caller.actor(), path.text("id")).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Read the audit list
///
/// Who changed or deleted a definition, a key or a webhook, or deleted a user. A line is kept for at least 400 days.
#[utoipa::path(get, path = "/audit", tag = "Keys", params(AuditParams), responses((status = 200, body = AuditPage)))]
#[worker::send]
pub async fn read_audit(
    _: Allowed<ManageDeployment>,
    app: App,
    Params(params): Params<AuditParams>,
) -> Result<Json<AuditPage>> {
    let limit = page_size(params.limit, 1..=MAX_AUDIT_PAGE_SIZE)?;
    let (entries, next) = app.read_audit(cursor::decode(params.cursor.as_deref())?, limit).await?;
    Ok(Json(AuditPage { entries, next_cursor: cursor::encode(next)? }))
}
