//! Leaderboards: live for the API key, and from a snapshot for users.
//!
//! The Durable Object is keyed by program and ranking, and stores one snapshot, which holds no ids. Callers
//! take turns, so a crowd causes one scan of the shards.

use std::cmp::Reverse;

use daybit_api::Name;
use daybit_api::limits::LEADERBOARD_SIZE;
use daybit_api::stats::{self, Ranking};
use daybit_core::time::MINUTE_MS;
use futures_util::lock::Mutex;
use worker::{DurableObject, Env, Request, Response, State, Storage, durable_object};

use crate::app::App;
use crate::error::Result;
use crate::platform::{now, object};
use crate::shard::calls::stats::FindLeaders;

const MAX_AGE_MS: i64 = 10 * MINUTE_MS;
const SNAPSHOT: &str = "snapshot";

impl App {
    pub async fn live_leaderboard(&self, call: &FindLeaders) -> Result<stats::Leaderboard> {
        let (as_of, mut entries) = (now().instant, Vec::new());
        self.call_all(call, |leaders| entries.extend(leaders)).await?;
        entries.sort_by(|a, b| (Reverse(a.value), &a.user).cmp(&(Reverse(b.value), &b.user)));
        entries.truncate(LEADERBOARD_SIZE);
        let mut rank = 1;
        for tied in entries.chunk_by_mut(|a, b| a.value == b.value) {
            tied.iter_mut().for_each(|entry| entry.rank = rank);
            rank += tied.len() as u32;
        }
        Ok(stats::Leaderboard { as_of, entries })
    }

    pub async fn public_leaderboard(&self, program: Name, by: Ranking) -> Result<stats::Leaderboard> {
        let name = format!("{program}/{by:?}");
        object::call(&self.objects("LEADERBOARDS")?, &name, "Read", &(program, by)).await
    }
}

#[durable_object(alarm)]
pub struct Leaderboard {
    storage: Storage,
    app: App,
    turn: Mutex<()>,
}

impl DurableObject for Leaderboard {
    fn new(state: State, env: Env) -> Self {
        Self { storage: state.storage(), app: App::new(env), turn: Mutex::new(()) }
    }

    async fn fetch(&self, request: Request) -> worker::Result<Response> {
        object::serve(request, async |_, input| {
            let (program, by) = serde_json::from_str(input)?;
            self.snapshot(FindLeaders { program, by, named_only: true }).await
        })
        .await
    }

    /// An old snapshot may hold the name of someone who has since left.
    async fn alarm(&self) -> worker::Result<Response> {
        self.storage.delete(SNAPSHOT).await?;
        Response::empty()
    }
}

impl Leaderboard {
    async fn snapshot(&self, call: FindLeaders) -> Result<String> {
        let _turn = self.turn.lock().await;
        let is_fresh = |json: &String| {
            let board = serde_json::from_str::<stats::Leaderboard>(json);
            board.is_ok_and(|board| (0..MAX_AGE_MS).contains(&(now().instant - board.as_of)))
        };
        if let Some(json) = self.storage.get(SNAPSHOT).await?.filter(is_fresh) {
            return Ok(json);
        }
        let mut board = self.app.live_leaderboard(&call).await?;
        board.entries.iter_mut().for_each(|entry| entry.user = None);
        let json = serde_json::to_string(&board)?;
        self.storage.set_alarm(MAX_AGE_MS).await?;
        self.storage.put(SNAPSHOT, &json).await?;
        Ok(json)
    }
}
