//! Restoring a backup, a page at a time.

mod batches;
mod checks;
mod definitions;

use std::collections::BTreeSet;

use daybit_api::UserId;
use daybit_api::backup::{BackupPage, RestoreParams, RestoreReply, UserRecord};
use daybit_api::limits::MAX_RESTORE_BYTES;
use daybit_shard::calls::overwrites::FindLosses;
use daybit_shard::calls::restore::{Restore, Withdraw, out_of_order, would_overwrite};

use super::imports::existing_users;
use crate::app::App;
use crate::auth::Allowed;
use crate::auth::permissions::ManageDeployment;
use crate::error::Result;
use crate::http::{Json, JsonBody, Params};
use crate::platform::now;

/// Restore a page of a backup
///
/// Send the pages as they came, in order. A page is checked whole before any of it is written. With
/// `overwrite`, it is safe to send again.
#[utoipa::path(
    post, path = "/restore", tag = "Moving data", params(RestoreParams),
    request_body(content = BackupPage, example = json!({ "format": 2, "users": [] })),
    responses(
        (status = 200, body = RestoreReply),
        (status = 404, description = "`unknown_program` or `unknown_timeline`: neither the page nor the deployment has it."),
        (status = 409, description = "`would_overwrite` or `too_many_definitions`."),
    ),
)]
#[worker::send]
pub async fn restore(
    Allowed { caller, .. }: Allowed<ManageDeployment>,
    app: App,
    Params(RestoreParams { overwrite, dry_run }): Params<RestoreParams>,
    JsonBody(page): JsonBody<BackupPage, MAX_RESTORE_BYTES>,
) -> Result<Json<RestoreReply>> {
    let mut page = checks::check_page(page, now().instant)?;
    let existing = existing_users(&app, page.users.iter().map(|record| &record.user)).await?;
    let begun = || page.users.iter().filter(|record| record.account.is_some()).map(|record| &record.user);
    let is_withdrawn = |user: &UserId| page.withdrawn.as_ref().is_some_and(|it| it.user == *user);
    let replaced: Vec<_> = begun().filter(|user| existing.contains(user) && !is_withdrawn(user)).collect();
    if let Some(user) = replaced.first().filter(|_| !overwrite) {
        let others = replaced.len() - 1;
        let rest =
            if others > 0 { format!(" and {others} more of this page's users") } else { String::new() };
        return Err(would_overwrite(format_args!("the user {user}{rest}")).into());
    }
    let (users, users_replaced) = (begun().count() as u32, replaced.len() as u32);
    let changed = definitions::merge(&app, &mut page, overwrite).await?;
    let mut reply = RestoreReply { users, users_replaced, users_losing: Vec::new(), notes: page.notes };
    if dry_run {
        reply.users_losing = find_losses(&app, page.users, &existing).await?;
        return Ok(Json(reply));
    }

    // A record that goes on needs its user from the page before. A dry run has not written that, so it cannot check.
    let continued =
        page.users.first().is_some_and(|record| record.account.is_none()).then(|| page.users.remove(0));
    if let Some(record) = continued.as_ref().filter(|record| !existing.contains(&record.user)) {
        return Err(out_of_order(&record.user).into());
    }
    app.define(caller.actor(), &changed).await?;
    if let Some(withdrawn) = page.withdrawn {
        app.call_for(&withdrawn.user, &Withdraw(withdrawn.clone())).await?;
    }
    for records in [Vec::from_iter(continued), page.users] {
        batches::send(&app, records, |users| Restore { users, overwrite }).await?;
    }
    Ok(Json(reply))
}

async fn find_losses(
    app: &App,
    mut records: Vec<UserRecord>,
    existing: &BTreeSet<UserId>,
) -> Result<Vec<UserId>> {
    records.retain(|record| existing.contains(&record.user));
    records
        .iter_mut()
        .flat_map(|record| &mut record.programs)
        .for_each(|member| (member.ledger, member.days) = Default::default());
    let losing: BTreeSet<_> = batches::send(app, records, FindLosses).await?.into_iter().flatten().collect();
    Ok(losing.into_iter().collect())
}
