use daybit_api::backup::{BACKUP_FORMAT, BackupPage, PageParams};

use crate::app::App;
use crate::auth::Operator;
use crate::error::Result;
use crate::http::{Json, Params, cursor};
use crate::shard::ShardId;
use daybit_shard::calls::backup::{Position, ReadPage};

/// A page ends with the first item that passes this.
const PAGE_BYTES: usize = 1024 * 1024;

/// Read a page of a backup
///
/// The pages hold the definitions and every user, with the secrets that sign them in. Follow `next_cursor`
/// until it is `null`.
#[utoipa::path(
    get, path = "/backup", tag = "Moving data", params(PageParams),
    security(("api_key" = [])), responses((status = 200, body = BackupPage)),
)]
#[worker::send]
pub async fn back_up(app: App, _: Operator, Params(params): Params<PageParams>) -> Result<Json<BackupPage>> {
    let start: Option<(ShardId, Position)> = cursor::decode(params.cursor.as_deref())?;
    let (programs, timelines) =
        if start.is_none() { app.listing().await?.into_lists() } else { Default::default() };
    let (first_shard, mut from) = start.unwrap_or_default();

    let (mut users, mut room, mut next) = (Vec::new(), PAGE_BYTES, None);
    for shard in ShardId::all().filter(|&shard| shard >= first_shard) {
        let page = app.call(shard, &ReadPage { from: std::mem::take(&mut from), room }).await?;
        users.extend(page.users);
        room = page.room_left;
        if let Some(position) = page.next {
            next = Some((shard, position));
            break;
        }
    }
    Ok(Json(BackupPage {
        format: BACKUP_FORMAT,
        programs,
        timelines,
        users,
        next_cursor: cursor::encode(next)?,
    }))
}
