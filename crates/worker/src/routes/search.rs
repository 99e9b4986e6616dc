//! Finding users by the start of an id or a display name.

use daybit_api::limits::{MAX_ID_BYTES, MAX_SEARCH_PAGE_SIZE};
use daybit_api::users::{FoundUser, FoundUsers, SearchParams};
use daybit_core::Invalid;
use daybit_shard::calls::users::Search;

use crate::app::App;
use crate::auth::Allowed;
use crate::auth::permissions::SearchUsers;
use crate::error::Result;
use crate::http::{Json, Params, cursor, page_size};

/// Search for users
///
/// By the start of an id or a display name, in all programs.
#[utoipa::path(
    get, path = "/users", tag = "Users", params(SearchParams),
    responses((status = 200, body = FoundUsers)),
)]
#[worker::send]
pub async fn search_users(
    _: Allowed<SearchUsers>,
    app: App,
    Params(params): Params<SearchParams>,
) -> Result<Json<FoundUsers>> {
    let (start, limit) = (params.q.unwrap_or_default(), page_size(params.limit, 1..=MAX_SEARCH_PAGE_SIZE)?);
    Invalid::unless_short(&start, MAX_ID_BYTES, "q")?;
    // One more than the page holds shows whether there is another.
    let call = Search { start, after: cursor::decode(params.cursor.as_deref())?, limit: limit + 1 };
    let mut users: Vec<FoundUser> = Vec::new();
    app.call_all(&call, |found| {
        users.extend(found);
        users.sort_by(|one, other| one.user.cmp(&other.user));
        users.truncate(call.limit as usize);
    })
    .await?;
    let has_more = users.len() > limit as usize;
    users.truncate(limit as usize);
    let next_cursor = cursor::encode(users.last().filter(|_| has_more).map(|last| &last.user))?;
    Ok(Json(FoundUsers { users, next_cursor }))
}
