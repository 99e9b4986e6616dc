mod checks;

use daybit_api::backup::{BackupPage, RestoreParams, RestoreReply, UserRecord};
use daybit_api::limits::MAX_RESTORE_BYTES;

use super::imports::existing_users;
use crate::app::App;
use crate::auth::Operator;
use crate::catalog::{Definition, Listing};
use crate::error::Result;
use crate::http::{Json, JsonBody, Params};
use crate::platform::now;
use crate::shard::ShardId;
use daybit_shard::calls::restore::{Restore, out_of_order, would_overwrite};

/// Restore a page of a backup
///
/// Send the pages as they came, in order. A page is checked whole before any of it is written. With
/// `overwrite`, it is safe to send again.
#[utoipa::path(
    post, path = "/restore", tag = "Moving data", params(RestoreParams),
    request_body(content = BackupPage, example = json!({ "format": 1, "users": [] })),
    security(("api_key" = [])),
    responses(
        (status = 200, body = RestoreReply),
        (status = 404, description = "`unknown_program` or `unknown_timeline`: the first page was not restored."),
        (status = 409, description = "`would_overwrite` or `too_many_definitions`."),
    ),
)]
#[worker::send]
pub async fn restore(
    app: App,
    _: Operator,
    Params(RestoreParams { overwrite, dry_run }): Params<RestoreParams>,
    JsonBody(page): JsonBody<BackupPage, MAX_RESTORE_BYTES>,
) -> Result<Json<RestoreReply>> {
    let (definitions, users) = checks::check_page(page, now().instant)?;
    let begun = || users.iter().filter(|record| record.account.is_some()).map(|record| &record.user);
    let reply = Json(RestoreReply { users: begun().count() as u32 });

    if !overwrite {
        let existing = existing_users(&app, begun()).await?;
        if let Some(user) = existing.first() {
            let others = existing.len() - 1;
            let rest =
                if others > 0 { format!(" and {others} more of this page's users") } else { String::new() };
            return Err(would_overwrite(format_args!("the user {user}{rest}")).into());
        }
    }
    let listing = merge(app.listing().await?, &definitions, overwrite)?;
    if dry_run {
        return Ok(reply);
    }

    check_names(&users, &listing)?;
    let continued = || users.iter().filter(|record| record.account.is_none()).map(|record| &record.user);
    let existing = existing_users(&app, continued()).await?;
    if let Some(user) = continued().find(|user| !existing.contains(user)) {
        return Err(out_of_order(user).into());
    }
    app.define(&definitions).await?;
    app.call_each(&ShardId::group(users, |record| &record.user, |users| Restore { users, overwrite }))
        .await?;
    Ok(reply)
}

/// The definitions as they will be. Those that exist from the start count as unset until they are changed.
fn merge(mut listing: Listing, definitions: &[Definition], overwrite: bool) -> Result<Listing> {
    for definition in definitions {
        let replaced = listing.insert(definition.clone()).filter(|old| old != definition && !overwrite);
        if let Some(old) = replaced.filter(|old| Listing::initial().insert(old.clone()).as_ref() != Some(old))
        {
            return Err(
                would_overwrite(format_args!("the rules of the {} {}", old.kind(), old.name())).into()
            );
        }
    }
    listing.check_size()?;
    Ok(listing)
}

fn check_names(users: &[UserRecord], listing: &Listing) -> Result<()> {
    for record in users {
        record.programs.iter().try_for_each(|member| listing.program(&member.program).map(drop))?;
        record.timelines.iter().try_for_each(|days| listing.timeline(&days.timeline).map(drop))?;
    }
    Ok(())
}
