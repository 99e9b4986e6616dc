//! Leaderboards: live for a key, and from a snapshot for users.
//!
//! One Durable Object stores the snapshots, by program and ranking, so a name leaves them all in one call. Whatever
//! changes a snapshot takes its turn: a crowd causes one scan of the shards, and no scan undoes a change of name.

use std::cmp::Reverse;

use daybit_api::limits::LEADERBOARD_SIZE;
use daybit_api::stats::{self, Leader, Ranking, Standing};
use daybit_api::{Name, UserId};
use daybit_core::Month;
use daybit_core::stats::Histogram;
use daybit_core::time::MINUTE_MS;
use daybit_shard::calls::Output;
use daybit_shard::calls::stats::{FindLeaders, OwnRow, ReadStanding};
use daybit_shard::calls::users::ReadSettings;
use daybit_shard::{Participant, Subject};
use futures_util::lock::Mutex;
use serde::Serialize;
use serde::de::DeserializeOwned;
use worker::{DurableObject, Env, ListOptions, Request, Response, State, Storage, durable_object};

use crate::app::App;
use crate::error::{Error, Result};
use crate::platform::{now, object};

const MAX_AGE_MS: i64 = 10 * MINUTE_MS;
/// Starts the key of a snapshot's [`Histogram`]. It sorts after every program's name.
const COUNTS: &str = "~";

/// Sorts the entries, best first, and drops those past the board's end. Equal values share a rank.
fn rank(entries: &mut Vec<Leader>) {
    entries.sort_by(|a, b| (Reverse(a.value), &a.user).cmp(&(Reverse(b.value), &b.user)));
    entries.truncate(LEADERBOARD_SIZE);
    let mut rank = 1;
    for tied in entries.chunk_by_mut(|a, b| a.value == b.value) {
        tied.iter_mut().for_each(|entry| entry.rank = rank);
        rank += tied.len() as u32;
    }
}

fn board_key(call: &FindLeaders, born: u32) -> String {
    format!("{}/{born}/{:?}", call.program, call.by)
}

/// Places the user among the others. Past the last of a full board, only `rank_past_the_top` can tell their rank.
async fn place(
    mut board: stats::Leaderboard,
    own: Leader,
    rank_past_the_top: impl AsyncFnOnce(i64) -> Result<u32>,
) -> Result<stats::Leaderboard> {
    // Names that were removed since may have shortened a full list.
    let may_have_more = board.entries.len() > LEADERBOARD_SIZE / 2;
    let (value, listed) = (own.value, board.entries.len());
    let old =
        board.entries.iter().position(|entry| entry.user == own.user).map(|at| board.entries.remove(at));
    if value > 0 {
        let ahead = board.entries.iter().filter(|entry| entry.value > value).count();
        // The snapshot may have the user's own earlier value above their present one.
        let self_ahead = usize::from(old.is_some_and(|old| old.value > value));
        let rank = match may_have_more && ahead + self_ahead == listed {
            true => rank_past_the_top(value).await?.saturating_sub(self_ahead as u32),
            false => ahead as u32 + 1,
        };
        board.you = Some(Standing { rank, value });
        board.entries.extend((own.display_name.is_some() && rank as usize <= listed + 1).then_some(own));
    }
    rank(&mut board.entries);
    Ok(board)
}

impl App {
    /// As it is now, with ids, and with the rank of this user.
    pub async fn live_leaderboard(
        &self,
        program: Name,
        by: Ranking,
        user: Option<UserId>,
    ) -> Result<stats::Leaderboard> {
        let call = FindLeaders { program, by, named_only: false, with_counts: user.is_some() };
        let (board, counts) = self.scan_shards(&call).await?;
        let Some(user) = user else { return Ok(board) };
        let who = Participant { subject: Subject::trusted(user.clone()), program: call.program };
        let value = self.call_for(&user, &ReadStanding { who, by }).await?.leader.value;
        Ok(stats::Leaderboard {
            you: (value > 0).then(|| Standing { rank: counts.rank_of(value), value }),
            ..board
        })
    }

    /// The snapshot, with the user's own row as it is now, and without ids.
    pub async fn leaderboard_for(&self, who: Participant, by: Ranking) -> Result<stats::Leaderboard> {
        let call = FindLeaders { program: who.program.clone(), by, named_only: true, with_counts: true };
        let user = who.subject.user.clone();
        let OwnRow { leader, month, born } = self.call_for(&user, &ReadStanding { who, by }).await?;
        let key = board_key(&call, born);
        let snapshot = self.call_boards("Read", &(&key, call, month)).await?;
        let mut board =
            place(snapshot, leader, async |value| self.call_boards("Rank", &(&key, value)).await).await?;
        board.entries.iter_mut().for_each(|entry| entry.user = None);
        Ok(board)
    }

    /// After a program was deleted. The other programs' snapshots are made again when they are next read.
    pub async fn forget_boards(&self) -> Result<()> {
        self.call_boards("Forget", &()).await
    }

    async fn scan_shards(&self, call: &FindLeaders) -> Result<(stats::Leaderboard, Histogram)> {
        let mut board =
            stats::Leaderboard { as_of: now().instant, month: None, entries: Vec::new(), you: None };
        let mut counts = Histogram::default();
        self.call_all(call, |share| {
            // A scan across the turn of the month counts for the old one, and so is made again.
            board.month = board.month.into_iter().chain(share.month).min();
            board.entries.extend(share.leaders);
            counts.add(share.counts);
        })
        .await?;
        rank(&mut board.entries);
        Ok((board, counts))
    }

    /// Has the snapshots show the user under the name that their shard has now or, without one, not at all.
    pub async fn update_name_on_boards(&self, user: &UserId) -> Result<()> {
        self.call_boards("UpdateName", user).await
    }

    async fn call_boards<T: Output>(&self, operation: &str, input: &impl Serialize) -> Result<T> {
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
            "Rank" => object::answer_with(&self.rank_of(serde_json::from_str(input)?).await?),
            "Forget" => {
                let _turn = self.turn.lock().await;
                object::answer_with(&self.storage.delete_all().await?)
            }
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
    async fn snapshot(
        &self,
        (key, call, month): (String, FindLeaders, Option<Month>),
    ) -> Result<stats::Leaderboard> {
        if let Some(board) = self.fresh(&key, month).await? {
            return Ok(board);
        }
        let _turn = self.turn.lock().await;
        if let Some(board) = self.fresh(&key, month).await? {
            return Ok(board);
        }
        let (board, counts) = self.app.scan_shards(&call).await?;
        self.storage.set_alarm(MAX_AGE_MS).await?;
        self.storage.put(&format!("{COUNTS}{key}"), serde_json::to_string(&counts)?).await?;
        self.storage.put(&key, serde_json::to_string(&board)?).await?;
        Ok(board)
    }

    async fn fresh(&self, key: &str, month: Option<Month>) -> Result<Option<stats::Leaderboard>> {
        let is_recent = |board: &stats::Leaderboard| (0..MAX_AGE_MS).contains(&(now().instant - board.as_of));
        Ok(self.load(key).await?.filter(is_recent).filter(|board| board.month >= month))
    }

    async fn rank_of(&self, (key, value): (String, i64)) -> Result<u32> {
        let counts: Option<Histogram> = self.load(&format!("{COUNTS}{key}")).await?;
        counts
            .map(|counts| counts.rank_of(value))
            .ok_or_else(|| Error::unavailable("the snapshot has just ended"))
    }

    async fn load<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>> {
        Ok(self.storage.get::<String>(key).await?.map(|json| serde_json::from_str(&json)).transpose()?)
    }

    async fn update_name(&self, user: UserId) -> Result<()> {
        let _turn = self.turn.lock().await;
        let quoted = serde_json::to_string(&user)?;
        let mut boards = Vec::new();
        self.storage.list_with_options(ListOptions::new().end(COUNTS)).await?.for_each(&mut |json, key| {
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
