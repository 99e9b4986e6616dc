use std::collections::{BTreeMap, BTreeSet};

use daybit_api::imports::{Import, ImportMonth, ImportReply};
use daybit_api::limits::{MAX_IMPORT_BYTES, MAX_IMPORT_MONTHS};
use daybit_api::{Name, UserId};
use daybit_core::{Date, History, Invalid};

use crate::app::App;
use crate::auth::Allowed;
use crate::auth::permissions::ManageProgram;
use crate::error::Result;
use crate::http::{Json, JsonBody, Segments};
use crate::platform::now;
use crate::shard::ShardId;
use daybit_shard::calls::imports;
use daybit_shard::calls::restore::FindExisting;

/// Import days
///
/// Only adds days, and pays no rewards, so it is safe to send again. A date that has not begun at UTC+14
/// refuses the whole request.
#[utoipa::path(
    post, path = "/programs/{program}/imports", tag = "Moving data", request_body = Import,
    responses((status = 200, body = ImportReply)),
)]
#[worker::send]
pub async fn import(
    Allowed { caller, .. }: Allowed<ManageProgram>,
    app: App,
    path: Segments,
    JsonBody(body): JsonBody<Import, MAX_IMPORT_BYTES>,
) -> Result<Json<ImportReply>> {
    let program: Name = path.parse("program")?;
    let users = by_user(body.months, now().instant.latest_date())?;
    app.listing().await?.program(&program)?;

    let signed_up = users.keys().filter(|user| user.signed_up());
    let existing = existing_users(&app, signed_up.clone()).await?;
    if let Some(user) = signed_up.into_iter().find(|user| !existing.contains(user)) {
        return Err(daybit_shard::Error::unknown_sign_up(user).into());
    }

    let calls = ShardId::group(
        users,
        |(user, _)| user,
        |users| imports::Import { program: program.clone(), actor: caller.actor(), users },
    );
    let mut total = ImportReply::default();
    app.call_each(&calls).await?.into_values().for_each(|counts| total += counts);
    Ok(Json(total))
}

pub(super) async fn existing_users(
    app: &App,
    users: impl Iterator<Item = &UserId>,
) -> Result<BTreeSet<UserId>> {
    let calls = ShardId::group(users.cloned(), |user| user, FindExisting);
    Ok(app.call_each(&calls).await?.into_values().flatten().collect())
}

fn by_user(
    months: Vec<ImportMonth>,
    latest: Date,
) -> std::result::Result<BTreeMap<UserId, History>, Invalid> {
    let few_enough = months.len() <= MAX_IMPORT_MONTHS;
    Invalid::unless(few_enough, "months", format_args!("must have at most {MAX_IMPORT_MONTHS} entries"))?;
    let mut users: BTreeMap<UserId, History> = BTreeMap::new();
    for (index, row) in months.into_iter().enumerate() {
        let (masks, field) = (row.masks(), format_args!("months[{index}]"));
        masks.validate(row.month).map_err(|invalid| invalid.inside(field))?;
        if let Some(date) = masks.marked().last().map(|day| row.month.date(day)).filter(|&date| date > latest)
        {
            return Err(Invalid::new(field, format_args!("holds {date}, which has not begun anywhere yet")));
        }
        users.entry(row.user).or_default().merge(row.month, masks);
    }
    Ok(users)
}
