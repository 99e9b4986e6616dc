//! About the deployment itself.

use axum::http::StatusCode;
use axum::http::header::RETRY_AFTER;
use axum::response::{IntoResponse, Response};
use daybit_api::Code;
use daybit_api::health::{Health, KvLag};
use daybit_api::users::Deployment;

use crate::app::App;
use crate::auth::Operator;
use crate::error::{Error, Result};
use crate::http::Json;
use crate::shard::calls::maintenance::ReadKvLag;

/// Read what the page needs before sign-in
#[utoipa::path(get, path = "/deployment", tag = "Service", security(()), responses((status = 200, body = Deployment)))]
pub async fn read_deployment(app: App) -> Json<Deployment> {
    Json(Deployment { open_signup: app.open_signup() })
}

/// Check the deployment's health
///
/// Anyone sees what is not configured. With the API key it also asks every shard how far KV is behind.
#[utoipa::path(
    get, path = "/health", tag = "Service", security((), ("api_key" = [])),
    responses((status = 200, body = Health), (status = 503, body = Health)),
)]
#[worker::send]
pub async fn check_health(app: App, operator: Result<Operator>) -> Result<Response> {
    let missing = app.missing();
    if !missing.is_empty() {
        let health = Json(Health { ok: false, missing, kv: None });
        return Ok((StatusCode::SERVICE_UNAVAILABLE, [(RETRY_AFTER, "60")], health).into_response());
    }
    let kv = match operator {
        Ok(Operator) => Some(kv_lag(&app).await?),
        Err(Error(problem)) if problem.code == Code::TokenMissing => None,
        Err(refused) => return Err(refused),
    };
    Ok(Json(Health { ok: true, missing, kv }).into_response())
}

async fn kv_lag(app: &App) -> Result<KvLag> {
    let mut total = KvLag::default();
    app.call_all(&ReadKvLag, |lag| {
        total.pending += lag.pending;
        total.behind_ms = total.behind_ms.max(lag.behind_ms);
    })
    .await?;
    Ok(total)
}
