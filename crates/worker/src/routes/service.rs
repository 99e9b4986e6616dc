//! About the deployment itself.

use axum::http::StatusCode;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, RETRY_AFTER};
use axum::response::{IntoResponse, Response};
use daybit_api::Code;
use daybit_api::health::Health;
use daybit_api::users::Deployment;
use daybit_core::Instant;
use daybit_core::time::MINUTE_MS;
use daybit_shard::calls::maintenance::ReadHealth;

use crate::app::App;
use crate::auth::permissions::{AnyKey, ManageDeployment, Permission};
use crate::auth::{Allowed, Anyone};
use crate::error::{Error, Result};
use crate::http::Json;
use crate::platform::now;

/// A shorter failure is normal, and mends itself.
const LONG_FAILURE_MS: i64 = 10 * MINUTE_MS;

/// Read what the page needs before sign-in
#[utoipa::path(get, path = "/deployment", tag = "Service", responses((status = 200, body = Deployment)))]
pub async fn read_deployment(_: Anyone, app: App) -> Json<Deployment> {
    Json(Deployment { open_signup: app.open_signup() })
}

/// Tells the page, when this Worker serves it, that the API is on the same origin.
///
/// A `config.json` in `dist/` would overwrite the operator's when a new release is copied to a static host.
pub async fn read_config() -> impl IntoResponse {
    ([(CONTENT_TYPE, "application/json"), (CACHE_CONTROL, "public, max-age=3600")], r#"{"api_url":"/"}"#)
}

/// Check the deployment's health
///
/// Anyone sees what is not configured, and whether KV has long been failing. For an admin of all programs it also
/// asks every shard how far KV is behind, and how its background jobs are doing.
#[utoipa::path(
    get, path = "/health", tag = "Service",
    responses((status = 200, body = Health), (status = 503, body = Health)),
)]
#[worker::send]
pub async fn check_health(allowed: Result<Allowed<AnyKey>>, app: App) -> Result<Response> {
    let mut health =
        Health { ok: false, missing: app.missing().await, failing: Vec::new(), kv: None, jobs: Vec::new() };
    match allowed {
        _ if !health.missing.is_empty() => {}
        Ok(Allowed { caller, .. }) if caller.check(ManageDeployment::RULE).is_ok() => {
            ask_shards(&app, &mut health).await?
        }
        Err(Error(problem)) if problem.code != Code::TokenMissing => return Err(Error(problem)),
        _ => {
            health
                .failing
                .extend(long_failure("Publishing to KV", app.bulletin().await?.report.kv_failing_since));
        }
    }
    health.ok = health.missing.is_empty() && health.failing.is_empty();
    if health.ok {
        return Ok(Json(health).into_response());
    }
    Ok((StatusCode::SERVICE_UNAVAILABLE, [(RETRY_AFTER, "60")], Json(health)).into_response())
}

async fn ask_shards(app: &App, health: &mut Health) -> Result<()> {
    app.call_all(&ReadHealth, |(lag, jobs)| {
        *health.kv.get_or_insert_default() += lag;
        for line in jobs {
            match health.jobs.iter_mut().find(|sum| sum.job == line.job) {
                Some(sum) => *sum += line,
                None => health.jobs.push(line),
            }
        }
    })
    .await?;
    let failures =
        health.jobs.iter().map(|line| long_failure(&format!("The job {}", line.job), line.failing_since));
    health.failing.extend(failures.flatten());
    Ok(())
}

fn long_failure(what: &str, since: Option<Instant>) -> Option<String> {
    since
        .filter(|&since| now().instant - since >= LONG_FAILURE_MS)
        .map(|since| format!("{what} has been failing since {since}."))
}
