//! The ways in, and ending them.

use axum::http::StatusCode;
use daybit_api::limits::{DEFAULT_TOKEN_SECONDS, MAX_TOKEN_SECONDS};
use daybit_api::users::{Credentials, IssuedToken, KeyRequest, Session, SignIn, SignUp, TokenRequest};
use daybit_api::{Code, UserId};
use daybit_core::{Instant, Invalid};
use daybit_shard::calls::users as calls;

use crate::app::{App, Secrets};
use crate::auth::permissions::{ActAsUser, ManageUsers, OwnUser};
use crate::auth::token::{self, Claims};
use crate::auth::{Address, Anyone, ForUser, recovery, stored_hash};
use crate::error::{Error, Result};
use crate::http::{Json, JsonBody, NoBody};
use crate::platform::{now, random, zones};

fn lasting_token(secrets: &Secrets, user: &UserId, epoch: String) -> Result<String> {
    token::sign(
        &Claims { sub: user.clone(), epoch, exp: None, programs: None, read_only: false },
        &secrets.signing_key,
    )
}

/// Sign up
///
/// Works only where the variable `OPEN_SIGNUP` is `true`. The token lasts until it is revoked.
#[utoipa::path(
    post, path = "/accounts", tag = "Users", request_body = Option<SignUp>,
    responses((status = 201, body = Credentials), (status = 403, description = "`sign_up_closed`.")),
)]
#[worker::send]
pub async fn sign_up(
    _: Anyone,
    app: App,
    address: Address,
    JsonBody(body): JsonBody<SignUp>,
) -> Result<(StatusCode, Json<Credentials>)> {
    let secrets = app.secrets()?;
    if !app.open_signup() {
        return Err(Error::new(
            Code::SignUpClosed,
            "Sign-up is off here. Users get their token from their app.",
        ));
    }
    address.count_call(&app, "sign-up").await?;
    let time_zone = body.time_zone.map(|zone| zones::validate(&zone, "time_zone")).transpose()?;
    let user = UserId::from_sign_up(random::number());
    let recovery_key = recovery::generate(&user);
    let call = calls::SignUp { user: user.clone(), recovery_hash: stored_hash(&recovery_key), time_zone };
    let token = lasting_token(&secrets, &user, app.call_for(&user, &call).await?)?;
    Ok((StatusCode::CREATED, Json(Credentials { user, token, recovery_key })))
}

/// Sign in with a recovery key
#[utoipa::path(
    post, path = "/tokens", tag = "Users", request_body = SignIn,
    responses((status = 200, body = Session), (status = 401, description = "`recovery_key_invalid`.")),
)]
#[worker::send]
pub async fn sign_in(
    _: Anyone,
    app: App,
    address: Address,
    JsonBody(body): JsonBody<SignIn>,
) -> Result<Json<Session>> {
    let secrets = app.secrets()?;
    address.count_call(&app, "sign-in").await?;
    let key = body.recovery_key.trim();
    let call = calls::SignIn { user: recovery::user_of(key)?, recovery_hash: stored_hash(key) };
    let token = lasting_token(&secrets, &call.user, app.call_for(&call.user, &call).await?)?;
    Ok(Json(Session { user: call.user, token }))
}

/// Issue a token
///
/// For an app's backend to hand to its user's browser. A new user is created. The token sees no more
/// programs than the key does.
#[utoipa::path(
    post, path = "/users/{user}/tokens", tag = "Users", request_body = Option<TokenRequest>,
    responses((status = 200, body = IssuedToken)),
)]
#[worker::send]
pub async fn issue_token(
    ForUser { caller, subject, .. }: ForUser<ManageUsers>,
    app: App,
    JsonBody(body): JsonBody<TokenRequest>,
) -> Result<Json<IssuedToken>> {
    let seconds = body.expires_in.unwrap_or(DEFAULT_TOKEN_SECONDS);
    Invalid::unless_within(seconds, 1..=MAX_TOKEN_SECONDS, "expires_in")?;
    let programs = caller.narrow(body.programs)?;
    let epoch = app.call_for(&subject.user, &calls::Admit(subject.clone())).await?;
    // Rounded up to JWT's whole seconds, so that the token lasts at least as long as asked.
    let exp = (now().instant.epoch_ms() + 999) / 1000 + i64::from(seconds);
    let claims = Claims { sub: subject.user, epoch, exp: Some(exp), programs, read_only: body.read_only };
    let token = token::sign(&claims, &app.secrets()?.signing_key)?;
    Ok(Json(IssuedToken { token, expires_at: Instant::from_epoch_ms(exp * 1000) }))
}

/// Revoke all of a user's tokens
///
/// Their recovery key still signs them in.
#[utoipa::path(delete, path = "/users/{user}/tokens", tag = "Users", responses((status = 204)))]
#[worker::send]
pub async fn revoke_tokens(
    ForUser { subject, .. }: ForUser<ActAsUser>,
    app: App,
    _: NoBody,
) -> Result<StatusCode> {
    app.call_for(&subject.user, &calls::Revoke(subject.clone())).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Replace the recovery key
///
/// Ends the old key and all tokens. For an app's user it needs a key.
#[utoipa::path(
    post, path = "/users/{user}/recovery-key", tag = "Users", request_body = Option<KeyRequest>,
    responses((status = 200, body = Credentials)),
)]
#[worker::send]
pub async fn replace_recovery_key(
    ForUser { subject, .. }: ForUser<OwnUser>,
    app: App,
    JsonBody(body): JsonBody<KeyRequest>,
) -> Result<Json<Credentials>> {
    subject.check_owns_account("give it a recovery key")?;
    let (user, secrets) = (subject.user.clone(), app.secrets()?);
    let recovery_key = match body.retry_secret {
        Some(secret) => {
            Invalid::unless(
                (16..=128).contains(&secret.chars().count()),
                "retry_secret",
                "must be 16 to 128 characters",
            )?;
            recovery::derive(&subject, &secret, &secrets.signing_key)?
        }
        None => recovery::generate(&user),
    };
    let call = calls::ReplaceRecoveryKey { subject, recovery_hash: stored_hash(&recovery_key) };
    let token = lasting_token(&secrets, &user, app.call_for(&user, &call).await?)?;
    Ok(Json(Credentials { user, token, recovery_key }))
}
