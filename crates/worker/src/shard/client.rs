//! The Worker's side of a call to a shard.

use std::collections::BTreeMap;

use daybit_api::UserId;
use daybit_shard::calls::Call;
use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::app::App;
use crate::error::Result;
use crate::http::Forwarded;
use crate::platform::object;

/// Part of the storage format: another count would look for users in the wrong shard.
const SHARDS: u8 = 64;

/// Bounds the replies that are in memory at once.
const CALLS_AT_ONCE: usize = 32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct ShardId(u8);

impl ShardId {
    pub fn of(user: &UserId) -> Self {
        Self(Sha256::digest(user.as_str())[0] % SHARDS)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..SHARDS).map(Self)
    }

    /// Makes one call of each shard's items.
    pub fn group<T, C>(
        items: impl IntoIterator<Item = (Self, T)>,
        call: impl Fn(Vec<T>) -> C,
    ) -> BTreeMap<Self, C> {
        let mut groups: BTreeMap<Self, Vec<T>> = BTreeMap::new();
        for (shard, item) in items {
            groups.entry(shard).or_default().push(item);
        }
        groups.into_iter().map(|(shard, items)| (shard, call(items))).collect()
    }
}

impl From<ShardId> for u8 {
    fn from(shard: ShardId) -> Self {
        shard.0
    }
}

impl TryFrom<u8> for ShardId {
    type Error = &'static str;

    fn try_from(number: u8) -> std::result::Result<Self, Self::Error> {
        (number < SHARDS).then_some(Self(number)).ok_or("no such shard")
    }
}

impl App {
    pub async fn call<C: Call>(&self, shard: ShardId, call: &C) -> Result<C::Output> {
        object::call(self.shard(shard)?, C::NAME, call).await
    }

    /// By the id that the shard gave in its report.
    pub async fn call_by_id<C: Call>(&self, id: &str, call: &C) -> Result<C::Output> {
        object::call(self.objects("SHARDS")?.get_by_id(id)?, C::NAME, call).await
    }

    pub async fn call_for<C: Call>(&self, user: &UserId, call: &C) -> Result<C::Output> {
        self.call(ShardId::of(user), call).await
    }

    /// For a call whose output is the route's reply, which then need not be read and written again.
    pub async fn forward<C: Call>(&self, user: &UserId, call: &C) -> Result<Forwarded<C::Output>> {
        object::send(self.shard(ShardId::of(user))?, C::NAME, call).await.map(Forwarded::new)
    }

    /// Makes a call of its own to each of some shards.
    pub async fn call_each<C: Call>(
        &self,
        calls: &BTreeMap<ShardId, C>,
    ) -> Result<BTreeMap<ShardId, C::Output>> {
        self.replies(calls.iter().map(|(&shard, call)| (shard, call))).try_collect().await
    }

    /// Hands each shard's reply to `take` as it comes. One failure fails it all, so that no sum comes out short.
    pub async fn call_all<C: Call>(&self, call: &C, mut take: impl FnMut(C::Output)) -> Result<()> {
        let mut replies = self.replies(ShardId::all().map(|shard| (shard, call)));
        while let Some((_, output)) = replies.try_next().await? {
            take(output);
        }
        Ok(())
    }

    fn shard(&self, shard: ShardId) -> Result<worker::Stub> {
        Ok(self.objects("SHARDS")?.get_by_name(&shard.0.to_string())?)
    }

    fn replies<'a, C: Call + 'a>(
        &'a self,
        calls: impl Iterator<Item = (ShardId, &'a C)>,
    ) -> impl Stream<Item = Result<(ShardId, C::Output)>> {
        let send = move |(shard, call)| async move { Ok((shard, self.call(shard, call).await?)) };
        stream::iter(calls).map(send).buffer_unordered(CALLS_AT_ONCE)
    }
}
