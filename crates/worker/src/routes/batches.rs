//! Many users of one program in one request, with one call to each of their shards.

use std::collections::BTreeMap;

use daybit_api::batches::{
    BatchCheckIn, CheckInBatch, CheckInResult, CheckInResults, Summaries, SummariesRequest,
};
use daybit_api::bounded::at_most;
use daybit_api::check_ins::CheckIn;
use daybit_api::days::AddActivity;
use daybit_api::limits::{MAX_BATCH_BYTES, MAX_BATCH_ITEMS};
use daybit_api::{Code, Name, UserId};
use daybit_shard::calls::Call;
use daybit_shard::calls::batches::{CheckInMany, Item, ReadSummaries, Results};
use daybit_shard::calls::members::ReadSummary;
use futures_util::future::join_all;
use serde::Deserialize;
use serde_json::value::{RawValue, to_raw_value};

use super::check_ins::{checked_activity, checked_check_in};
use crate::app::App;
use crate::auth::permissions::{ManageUsers, ReadUsers};
use crate::auth::{Allowed, Caller, Participant, Subject};
use crate::error::{Error, Result};
use crate::http::{Json, JsonBody, Segments, parse_object};
use crate::shard::ShardId;

/// A [`CheckInBatch`] whose items are read one by one, so that a wrong one does not fail the rest.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Unchecked {
    #[serde(deserialize_with = "at_most::<MAX_BATCH_ITEMS, _, _>")]
    check_ins: Results,
}

/// A reply's one field, whose items are passed on as the shards wrote them.
type Reply = Json<BTreeMap<&'static str, Results>>;

/// Each shard's items, and their places in the request.
type Shares<T> = BTreeMap<ShardId, (Vec<usize>, Vec<T>)>;

fn add_to_share<T>(shares: &mut Shares<T>, shard: ShardId, place: usize, item: T) {
    shares.entry(shard).or_default().extend([(place, item)]);
}

fn in_order(field: &'static str, results: BTreeMap<usize, Box<RawValue>>) -> Reply {
    Json([(field, results.into_values().collect())].into())
}

/// The guard has checked the program, so the key's own programs need not travel with each item.
fn participant(caller: &Caller, program: &Name, user: UserId) -> Participant {
    Participant {
        subject: Subject { actor: caller.actor(), ..Subject::trusted(user) },
        program: program.clone(),
    }
}

/// Read many summaries
///
/// For a list of users, or a board of friends. An unknown user has an empty one.
#[utoipa::path(
    post, path = "/programs/{program}/summaries", tag = "Check-ins",
    request_body(content = SummariesRequest, example = json!({ "users": ["user-42", "user-43"] })),
    responses((status = 200, body = Summaries)),
)]
#[worker::send]
pub async fn read_summaries(
    Allowed { caller, .. }: Allowed<ReadUsers>,
    app: App,
    path: Segments,
    JsonBody(body): JsonBody<SummariesRequest, MAX_BATCH_BYTES>,
) -> Result<Reply> {
    let (program, mut shares) = (path.parse("program")?, Shares::new());
    for (place, user) in body.users.into_iter().enumerate() {
        add_to_share(
            &mut shares,
            ShardId::of(&user),
            place,
            ReadSummary(participant(&caller, &program, user)),
        );
    }
    let mut summaries = BTreeMap::new();
    let call = |items| ReadSummaries { program: program.clone(), items };
    for (places, reply) in send(&app, &program, shares, call).await? {
        summaries.extend(places.into_iter().zip(reply?));
    }
    Ok(in_order("summaries", summaries))
}

/// Check many users in
///
/// Each item is a check-in or, with an `id`, an activity, and has its own result. One that is refused, or whose shard
/// fails, does not fail the rest. It is safe to send the whole batch again.
#[utoipa::path(
    post, path = "/programs/{program}/check-ins", tag = "Check-ins",
    request_body(content = CheckInBatch, example = json!({ "check_ins": [{ "user": "user-42" }, { "user": "user-43" }] })),
    responses((status = 200, body = CheckInResults)),
)]
#[worker::send]
pub async fn check_in_many(
    Allowed { caller, .. }: Allowed<ManageUsers>,
    app: App,
    path: Segments,
    JsonBody(body): JsonBody<Unchecked, MAX_BATCH_BYTES>,
) -> Result<Reply> {
    let (program, mut shares, mut results) = (path.parse("program")?, Shares::new(), BTreeMap::new());
    let failed = |Error(problem)| to_raw_value(&CheckInResult::from(problem));
    for (place, text) in body.check_ins.iter().enumerate() {
        match parse_object(text.get().as_bytes()).and_then(|item| checked(&caller, &program, item)) {
            Ok((shard, item)) => add_to_share(&mut shares, shard, place, item),
            Err(refusal) => drop(results.insert(place, failed(refusal)?)),
        }
    }
    let call = |items| CheckInMany { program: program.clone(), items };
    for (places, reply) in send(&app, &program, shares, call).await? {
        let reply = reply.or_else(|error| failed(error).map(|result| vec![result; places.len()]))?;
        results.extend(places.into_iter().zip(reply));
    }
    Ok(in_order("results", results))
}

fn checked(caller: &Caller, program: &Name, item: BatchCheckIn) -> Result<(ShardId, Item)> {
    let BatchCheckIn { user, date, time_zone, pay, id, amount, at } = item;
    let (shard, who) = (ShardId::of(&user), participant(caller, program, user));
    let item = match id {
        Some(id) => Item::Activity(checked_activity(
            caller,
            who,
            id,
            AddActivity { amount, at, date, time_zone, pay },
        )?),
        None if amount.is_some() || at.is_some() => {
            return Err(Error::invalid("id", "is required with `amount` or `at`"));
        }
        None => Item::CheckIn(checked_check_in(caller, who, CheckIn { date, time_zone, pay })?),
    };
    Ok((shard, item))
}

/// Gives each share's places and reply. It fails as a whole only where there is no such program.
async fn send<T, C: Call>(
    app: &App,
    program: &Name,
    shares: Shares<T>,
    call: impl Fn(Vec<T>) -> C,
) -> Result<Vec<(Vec<usize>, Result<C::Output>)>> {
    let send_one = async |(shard, (places, items))| (places, app.call(shard, &call(items)).await);
    let replies = join_all(shares.into_iter().map(send_one)).await;
    if replies
        .iter()
        .all(|(_, reply)| reply.as_ref().is_err_and(|error| error.0.code == Code::UnknownProgram))
    {
        app.listing().await?.program(program)?;
    }
    Ok(replies)
}
