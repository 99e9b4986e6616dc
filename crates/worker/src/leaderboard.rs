//! Leaderboards: live for the API key, and from a snapshot for users.
//!
//! One Durable Object stores the snapshots, by program and ranking, so a name leaves them all in one call. Whatever
//! changes a snapshot takes its turn: a crowd causes one scan of the shards, and no scan undoes a change of name.

use std::cmp::Reverse;

use daybit_api::UserId;
use daybit_api::limits::LEADERBOARD_SIZE;
use daybit_api::stats::{self, Leader, Ranking};
use daybit_core::time::MINUTE_MS;
use daybit_shard::calls::stats::{FindLeaders, ReadStanding};
use daybit_shard::calls::users::ReadSettings;
use daybit_shard::{Participant, Subject};
use futures_util::lock::Mutex;
use serde::Serialize;
use serde::de::DeserializeOwned;
use worker::{DurableObject, Env, Request, Response, State, Storage, durable_object};

use crate::app::App;
use crate::error::Result;
use crate::platform::{now, object};

const MAX_AGE_MS: i64 = 10 * MINUTE_MS;

/// Keeps the best, best first. Equal values share a rank.
fn rank(entries: &mut Vec<Leader>) {
    entries.sort_by(|a, b| (Reverse(a.value), &a.user).cmp(&(Reverse(b.value), &b.user)));
    entries.truncate(LEADERBOARD_SIZE);
    let mut rank = 1;
    for tied in entries.chunk_by_mut(|a, b| a.value == b.value) {
        tied.iter_mut().for_each(|entry| entry.rank = rank);
        rank += tied.len() as u32;
    }
}

impl App {
    pub async fn live_leaderboard(&self, call: &FindLeaders) -> Result<stats::Leaderboard> {
        let (as_of, mut entries) = (now().instant, Vec::new());
        self.call_all(call, |leaders| entries.extend(leaders)).await?;
        rank(&mut entries);
        Ok(stats::Leaderboard { as_of, entries })
    }

    /// The snapshot, with the user's own row as it is now, and without ids.
    pub async fn leaderboard_for(&self, who: Participant, by: Ranking) -> Result<stats::Leaderboard> {
        let (user, program) = (who.subject.user.clone(), who.program.clone());
        let own = self.call_for(&user, &ReadStanding { who, by }).await?;
        let mut board: stats::Leaderboard =
            self.call_boards("Read", &FindLeaders { program, by, named_only: true }).await?;
        board.entries.retain(|entry| entry.user.as_ref() != Some(&user));
        board.entries.extend(own);
        rank(&mut board.entries);
        board.entries.iter_mut().for_each(|entry| entry.user = None);
        Ok(board)
    }

    /// Has the snapshots show the user under the name that their shard has now or, without one, not at all.
    pub async fn update_name_on_boards(&self, user: &UserId) -> Result<()> {
        self.call_boards("UpdateName", user).await
    }

    async fn call_boards<T: DeserializeOwned>(&self, operation: &str, input: &impl Serialize) -> Result<T> {
        object::call(self.objects("LEADERBOARDS")?.get_by_name("boards")?, operation, input).await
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
        let served = object::serve(request.inner(), async |operation, input| match operation {
            "Read" => object::answer_with(&self.snapshot(serde_json::from_str(input)?).await?),
            "UpdateName" => object::answer_with(&self.update_name(serde_json::from_str(input)?).await?),
            _ => Err(object::unknown_operation(operation)),
        });
        Ok(served.await?.into())
    }

    /// It rings once nobody has needed a new snapshot for as long as one lasts.
    async fn alarm(&self) -> worker::Result<Response> {
        self.storage.delete_all().await?;
        Response::empty()
    }
}

impl Leaderboard {
    async fn snapshot(&self, call: FindLeaders) -> Result<stats::Leaderboard> {
        let key = format!("{}/{:?}", call.program, call.by);
        if let Some(board) = self.fresh(&key).await? {
            return Ok(board);
        }
        let _turn = self.turn.lock().await;
        if let Some(board) = self.fresh(&key).await? {
            return Ok(board);
        }
        let board = self.app.live_leaderboard(&call).await?;
        self.storage.set_alarm(MAX_AGE_MS).await?;
        self.storage.put(&key, serde_json::to_string(&board)?).await?;
        Ok(board)
    }

    async fn fresh(&self, key: &str) -> Result<Option<stats::Leaderboard>> {
        let board =
            self.storage.get::<String>(key).await?.map(|json| serde_json::from_str(&json)).transpose()?;
        Ok(board
            .filter(|board: &stats::Leaderboard| (0..MAX_AGE_MS).contains(&(now().instant - board.as_of))))
    }

    async fn update_name(&self, user: UserId) -> Result<()> {
        let _turn = self.turn.lock().await;
        let quoted = serde_json::to_string(&user)?;
        let mut boards = Vec::new();
        self.storage.list().await?.for_each(&mut |json, key| {
            boards.extend(key.as_string().zip(json.as_string().filter(|json| json.contains(&quoted))));
        });
        if boards.is_empty() {
            return Ok(());
        }
        let name =
            self.app.call_for(&user, &ReadSettings(Subject::trusted(user.clone()))).await?.display_name;
        for (key, json) in boards {
            let mut board: stats::Leaderboard = serde_json::from_str(&json)?;
            for entry in board.entries.iter_mut().filter(|entry| entry.user.as_ref() == Some(&user)) {
                entry.display_name.clone_from(&name);
            }
            board.entries.retain(|entry| entry.display_name.is_some());
            self.storage.put(&key, serde_json::to_string(&board)?).await?;
        }
        Ok(())
    }
}
