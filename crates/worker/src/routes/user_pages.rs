//! Pages of a set of users that is spread over the shards.

use std::collections::BTreeMap;

use daybit_api::limits::MAX_SEGMENT_PAGE_SIZE;
use daybit_api::stats::Segment;
use daybit_shard::calls::Call;
use daybit_shard::calls::shares::{Share, SharePage};

use crate::app::App;
use crate::error::Result;
use crate::http::{cursor, page_size};
use crate::shard::ShardId;

/// `find` makes the call that asks a shard for its share.
pub async fn page_of_users<C: Call<Output = Share>>(
    app: &App,
    limit: Option<u32>,
    cursor: Option<&str>,
    find: impl Fn(SharePage) -> C,
) -> Result<Segment> {
    let limit = page_size(limit, 0..=MAX_SEGMENT_PAGE_SIZE)?;
    let (first_shard, after): (ShardId, u32) = cursor::decode(cursor)?.unwrap_or_default();
    let call = |shard: ShardId, limit| {
        let after = if shard == first_shard { after } else { 0 };
        (shard, find(SharePage { after, limit }))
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
    Ok(Segment {
        count: counts.values().map(|share| share.count).sum(),
        users: lists.into_values().flat_map(|share| share.users).collect(),
        next_cursor: cursor::encode(next)?,
    })
}
