//! Sending each shard its share of some items, and putting the results back in the items' order.

use std::collections::BTreeMap;
use std::pin::pin;
use std::time::Duration;

use daybit_api::{Code, Name};
use daybit_shard::calls::{Call, JsonLines};
use futures_util::FutureExt;
use futures_util::future::{Either, Shared, join_all, select};
use worker::Delay;

use crate::app::App;
use crate::error::{Error, Result};
use crate::shard::ShardId;

/// A shard that is silent for this long has failed, so that the items of the others are still answered.
const PATIENCE: Duration = Duration::from_secs(20);

pub struct Replies {
    /// Each item's shard, in the items' order.
    shards: Vec<ShardId>,
    of_shards: BTreeMap<ShardId, Result<JsonLines>>,
}

impl Replies {
    /// For each item, its JSON as the shard wrote it, or why its shard failed.
    pub fn in_order(&self) -> impl Iterator<Item = std::result::Result<&[u8], &Error>> {
        let mut unread: BTreeMap<_, _> = self
            .of_shards
            .iter()
            .map(|(shard, reply)| (shard, reply.as_ref().map(JsonLines::lines)))
            .collect();
        self.shards.iter().map_while(move |shard| match unread.get_mut(shard)? {
            Ok(lines) => lines.next().map(Ok),
            Err(error) => Some(Err(*error)),
        })
    }
}

/// It fails as a whole only where there is no such program.
pub async fn send<T, C: Call<Output = JsonLines>>(
    app: &App,
    program: &Name,
    items: Vec<(ShardId, T)>,
    call: impl Fn(Vec<T>) -> C,
) -> Result<Replies> {
    let shards = items.iter().map(|&(shard, _)| shard).collect();
    let shares = ShardId::group(items, |items| (items.len(), call(items)));
    let deadline = Delay::from(PATIENCE).shared();
    let send_one =
        async |(shard, (count, call))| (shard, send_share(app, shard, count, call, deadline.clone()).await);
    let of_shards = BTreeMap::from_iter(join_all(shares.into_iter().map(send_one)).await);
    if of_shards.values().all(|reply| reply.as_ref().is_err_and(|error| error.0.code == Code::UnknownProgram))
    {
        app.listing().await?.program(program)?;
    }
    Ok(Replies { shards, of_shards })
}

async fn send_share(
    app: &App,
    shard: ShardId,
    count: usize,
    call: impl Call<Output = JsonLines>,
    deadline: Shared<Delay>,
) -> Result<JsonLines> {
    let Either::Left((reply, _)) = select(pin!(app.call(shard, &call)), deadline).await else {
        return Err(Error::unavailable("a shard did not answer its share of a batch"));
    };
    let lines = reply?;
    if lines.lines().count() != count {
        return Err(Error::unavailable("a shard did not give a result for each item"));
    }
    Ok(lines)
}
