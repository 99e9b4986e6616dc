//! Finding the users of a program who match a query.

use daybit_api::Name;
use daybit_api::stats::{Segment, SegmentRequest};
use daybit_shard::calls::stats::FindSegment;

use super::user_pages::page_of_users;
use crate::app::App;
use crate::auth::Allowed;
use crate::auth::permissions::ReadUsers;
use crate::error::Result;
use crate::http::{Json, JsonBody, Segments};

/// Find the users who match a query
///
/// Among those with a done day. A query has at most 1,000 terms, 16 levels, 4,000 days over all its terms, and 20
/// different terms without dates.
#[utoipa::path(
    post, path = "/programs/{program}/segments", tag = "Statistics",
    request_body(content = SegmentRequest, example = json!({
        "query": { "and": [{ "any": ["2026-09-07", "2026-09-13"] }, { "not": { "on": "2026-09-17" } }] },
    })),
    responses((status = 200, body = Segment)),
)]
#[worker::send]
pub async fn find_segment(
    _: Allowed<ReadUsers>,
    app: App,
    path: Segments,
    JsonBody(body): JsonBody<SegmentRequest>,
) -> Result<Json<Segment>> {
    body.query.validate()?;
    let program: Name = path.parse("program")?;
    let find = |page| FindSegment { program: program.clone(), query: body.query.clone(), page };
    page_of_users(&app, body.limit, body.cursor.as_deref(), find).await.map(Json)
}
