//! Reading a backup, page by page and shard by shard.

use std::collections::BTreeSet;

use daybit_api::backup::{BACKUP_FORMAT, BackupPage, Needs, PageParams, UserRecord};
use daybit_shard::calls::backup::{Position, ReadPage};

use crate::app::App;
use crate::auth::Allowed;
use crate::auth::permissions::ManageDeployment;
use crate::catalog::Listing;
use crate::error::Result;
use crate::http::{Json, Params, cursor};
use crate::shard::ShardId;

/// A page ends with the first item that passes this.
const PAGE_BYTES: usize = 1024 * 1024;

/// Read a page of a backup
///
/// The pages hold the definitions and every user, with the secrets that sign them in. Follow `next_cursor`
/// until it is `null`.
#[utoipa::path(
    get, path = "/backup", tag = "Moving data", params(PageParams),
    responses((status = 200, body = BackupPage)),
)]
#[worker::send]
pub async fn back_up(
    _: Allowed<ManageDeployment>,
    app: App,
    Params(params): Params<PageParams>,
) -> Result<Json<BackupPage>> {
    let start: Option<(ShardId, Position)> = cursor::decode(params.cursor.as_deref())?;
    let is_first = start.is_none();
    let (first_shard, mut from) = start.unwrap_or_default();

    let (mut users, mut withdrawn, mut room, mut next) = (Vec::<UserRecord>::new(), None, PAGE_BYTES, None);
    for shard in ShardId::all().filter(|&shard| shard >= first_shard) {
        let page = app.call(shard, &ReadPage { from: std::mem::take(&mut from), room }).await?;
        users.extend(page.users);
        (withdrawn, room) = (withdrawn.or(page.withdrawn), page.room_left);
        if let Some(position) = page.next {
            next = Some((shard, position));
            break;
        }
    }
    // Read after the users, so that it has all that they are in.
    let listing = app.listing().await?;
    // One that was deleted meanwhile would make the page impossible to restore.
    for record in &mut users {
        record.programs.retain(|it| listing.programs.contains_key(&it.program));
        record.timelines.retain(|it| listing.timelines.contains_key(&it.timeline));
    }
    let ((programs, timelines), needs) = if is_first {
        (listing.into_lists(), Needs::default())
    } else {
        (Default::default(), needs_of(&users, listing))
    };
    let next_cursor = cursor::encode(next)?;
    Ok(Json(BackupPage { format: BACKUP_FORMAT, programs, timelines, needs, withdrawn, users, next_cursor }))
}

fn needs_of(users: &[UserRecord], listing: Listing) -> Needs {
    let joined: BTreeSet<_> = users.iter().flat_map(|user| &user.programs).map(|it| &it.program).collect();
    let marked: BTreeSet<_> = users.iter().flat_map(|user| &user.timelines).map(|it| &it.timeline).collect();
    let (mut programs, mut timelines) = listing.into_lists();
    programs.retain(|it| joined.contains(&it.program));
    timelines.retain(|it| marked.contains(&it.timeline));
    Needs { programs, timelines }
}
