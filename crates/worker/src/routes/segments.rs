use std::collections::BTreeMap;

use daybit_api::Name;
use daybit_api::limits::MAX_SEGMENT_PAGE_SIZE;
use daybit_api::stats::{Segment, SegmentRequest};

use crate::app::App;
use crate::auth::Allowed;
use crate::auth::permissions::ReadUsers;
use crate::error::Result;
use crate::http::{Json, JsonBody, Segments, cursor, page_size};
use crate::shard::ShardId;
use daybit_shard::calls::stats::FindSegment;

/// Find the users who match a query
///
/// A query has at most 1,000 terms, 16 levels, and 4,000 days over all its terms.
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
    let limit = page_size(body.limit, 0..=MAX_SEGMENT_PAGE_SIZE)?;
    let (first_shard, after): (ShardId, u32) = cursor::decode(body.cursor.as_deref())?.unwrap_or_default();
    let program: Name = path.parse("program")?;
    let call = |shard: ShardId, limit| {
        let after = if shard == first_shard { after } else { 0 };
        (shard, FindSegment { program: program.clone(), query: body.query.clone(), after, limit })
    };

    // Counting first shows which shards the page's users are in, so that only those list any.
    let counts = app.call_each(&ShardId::all().map(|shard| call(shard, 0)).collect()).await?;
    let (mut room, mut remaining, mut listers) = (limit, 0, BTreeMap::new());
    for (&shard, share) in counts.range(first_shard..) {
        let taken = share.remaining.min(room);
        listers.extend((taken > 0).then(|| call(shard, taken)));
        room -= taken;
        remaining += share.remaining - taken;
    }
    let lists = app.call_each(&listers).await?;

    let last = lists.iter().rev().find_map(|(&shard, share)| Some((shard, share.last_listed?)));
    let next = (remaining > 0 && limit > 0).then(|| last.unwrap_or((first_shard, after)));
    Ok(Json(Segment {
        count: counts.values().map(|share| share.count).sum(),
        users: lists.into_values().flat_map(|share| share.users).collect(),
        next_cursor: cursor::encode(next)?,
    }))
}
