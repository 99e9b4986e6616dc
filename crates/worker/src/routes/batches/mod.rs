//! Many users of one program in one request, with one call to each of their shards.

mod gathering;
mod shares;

use std::borrow::{Borrow, Cow};

use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use daybit_api::batches::{
    BatchCheckIn, CheckInBatch, CheckInResult, CheckInResults, Summaries, SummariesRequest,
};
use daybit_api::bounded::at_most;
use daybit_api::check_ins::CheckIn;
use daybit_api::days::AddActivity;
use daybit_api::input::parse_object;
use daybit_api::limits::{MAX_BATCH_BYTES, MAX_BATCH_ITEMS};
use daybit_api::{Name, UserId};
use daybit_shard::calls::batches::{Item, ReadSummaries};
use daybit_shard::calls::members::ReadSummary;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::check_ins::{checked_activity, checked_check_in};
use crate::app::App;
use crate::auth::permissions::{ManageUsers, ReadUsers};
use crate::auth::{Allowed, Caller, Participant, Subject};
use crate::error::{Error, Result};
use crate::http::{JsonBody, Segments};
use crate::shard::ShardId;

/// A [`CheckInBatch`] whose items are read one by one, so that a wrong one does not fail the rest.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Unchecked {
    #[serde(deserialize_with = "at_most::<MAX_BATCH_ITEMS, _, _>")]
    check_ins: Vec<Box<RawValue>>,
}

/// A reply whose one field lists these JSON values.
fn list(field: &str, values: &[impl Borrow<[u8]>]) -> Response {
    let body = [format!(r#"{{"{field}":["#).as_bytes(), &values.join(&b','), b"]}"].concat();
    ([(CONTENT_TYPE, "application/json")], body).into_response()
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
) -> Result<Response> {
    let program = path.parse("program")?;
    let item = |user| (ShardId::of(&user), ReadSummary(participant(&caller, &program, user)));
    let call = |items| ReadSummaries { program: program.clone(), items };
    let replies = shares::send(&app, &program, body.users.into_iter().map(item).collect(), call).await?;
    let summaries: Result<Vec<_>> = replies.in_order().map(|reply| reply.map_err(Error::clone)).collect();
    Ok(list("summaries", &summaries?))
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
) -> Result<Response> {
    let (program, mut items, mut refusals) = (path.parse("program")?, Vec::new(), Vec::new());
    for (place, text) in body.check_ins.iter().enumerate() {
        match checked(&caller, &program, text) {
            Ok(item) => items.push(item),
            Err(refusal) => refusals.push((place, refusal)),
        }
    }
    let count = items.len();
    let (replies, first) = gathering::send(&app, &program, items).await?;
    let results =
        replies.in_order().skip(first).take(count).map(|reply| reply.map(Cow::from).or_else(failed));
    let mut results = results.collect::<Result<Vec<_>>>()?;
    for (place, refusal) in &refusals {
        results.insert(*place, failed(refusal)?);
    }
    Ok(list("results", &results))
}

fn failed(Error(problem): &Error) -> Result<Cow<'_, [u8]>> {
    Ok(serde_json::to_vec(&CheckInResult::from(problem.clone()))?.into())
}

fn checked(caller: &Caller, program: &Name, text: &RawValue) -> Result<(ShardId, Item)> {
    let BatchCheckIn { user, date, time_zone, pay, id, amount, at } = parse_object(text.get().as_bytes())?;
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
