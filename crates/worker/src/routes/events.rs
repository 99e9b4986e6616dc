//! The feed. Its cursor holds a position for each shard, and no user is in two, so each user's order is kept.

use std::collections::{BTreeMap, BTreeSet};

use daybit_api::events::{EventPage, EventParams, EventType};
use daybit_api::limits::MAX_EVENT_PAGE_SIZE;
use daybit_core::Instant;
use daybit_shard::calls::events::{EventShare, FindEnd, ReadEvents, foreign_cursor};
use daybit_shard::definitions::EventFilter;
use serde::Serialize;
use serde_json::value::RawValue;

use crate::app::App;
use crate::auth::permissions::ReadUsers;
use crate::auth::{Allowed, Caller};
use crate::error::{Error, Result};
use crate::http::{Json, Params, cursor, page_size};
use crate::shard::ShardId;

/// Those shards that had more are asked again, so that a page fills up even if its events are in few of them.
const MOST_ROUNDS: usize = 4;

type Positions = BTreeMap<ShardId, i64>;

/// An [`EventPage`] whose events are passed on as the shards wrote them.
#[derive(Serialize)]
pub struct Page {
    events: Vec<Box<RawValue>>,
    next_cursor: String,
    has_more: bool,
}

/// Read the events
///
/// Everything that has happened, oldest first, with none skipped and none twice. Keep `next_cursor`, and ask again
/// with it: at once while `has_more`, and else when you next want news. Each call asks all 64 shards.
#[utoipa::path(
    get, path = "/events", tag = "Events", params(EventParams),
    responses((status = 200, body = EventPage), (status = 404, description = "`unknown_program`."),
        (status = 409, description = "`foreign_cursor`: it is from another deployment.")),
)]
#[worker::send]
pub async fn read_events(
    Allowed { caller, .. }: Allowed<ReadUsers>,
    app: App,
    Params(params): Params<EventParams>,
) -> Result<Json<Page>> {
    let limit = page_size(params.limit, 1..=MAX_EVENT_PAGE_SIZE)? as usize;
    let filter = filter_of(&app, &caller, &params).await?;
    let identity = app.bulletin().await?.identity.clone();
    let (events, positions, has_more) = if params.cursor.as_deref() == Some("now") {
        (Vec::new(), app.call_each(&ShardId::all().map(|shard| (shard, FindEnd)).collect()).await?, false)
    } else {
        read_page(&app, decode(params.cursor.as_deref(), &identity)?, &filter, limit).await?
    };
    let next_cursor =
        cursor::encode(Some((identity, Vec::from_iter(positions.values()))))?.unwrap_or_default();
    Ok(Json(Page { events, next_cursor, has_more }))
}

async fn filter_of(app: &App, caller: &Caller, params: &EventParams) -> Result<EventFilter> {
    let parse = |text: &str| {
        let unknown =
            |_| Error::invalid("types", format_args!("names {text:.64}, which is no type of event"));
        text.trim().parse::<EventType>().map_err(unknown)
    };
    let types = params.types.as_ref().map(|all| all.split(',').map(parse).collect()).transpose()?;
    if let Some(program) = &params.program {
        caller.check_program(program)?;
        app.listing().await?.program(program)?;
    }
    let own = || caller.programs().map(|all| all.iter().cloned().collect());
    Ok(EventFilter { types, programs: params.program.clone().map(|program| vec![program]).or_else(own) })
}

fn decode(cursor: Option<&str>, identity: &str) -> Result<Positions> {
    let Some((theirs, positions)) = cursor::decode::<(String, Vec<i64>)>(cursor)? else {
        return Ok(ShardId::all().map(|shard| (shard, 0)).collect());
    };
    if theirs != identity || positions.len() != ShardId::all().count() {
        return Err(foreign_cursor().into());
    }
    Ok(ShardId::all().zip(positions).collect())
}

async fn read_page(
    app: &App,
    mut positions: Positions,
    filter: &EventFilter,
    limit: usize,
) -> Result<(Vec<Box<RawValue>>, Positions, bool)> {
    let mut found: Vec<(Instant, ShardId, i64, Box<RawValue>)> = Vec::new();
    let (mut unfinished, mut latest) =
        (BTreeSet::from_iter(ShardId::all()), BTreeMap::<ShardId, Instant>::new());
    for _ in 0..MOST_ROUNDS {
        let room = limit.saturating_sub(found.len());
        // A nearly full page is not worth another round of calls.
        if unfinished.is_empty() || room <= limit / 10 {
            break;
        }
        let limit = room.div_ceil(unfinished.len());
        let call = |&shard: &ShardId| {
            (shard, ReadEvents { after: positions[&shard], filter: filter.clone(), limit })
        };
        for (shard, EventShare { events, reached, has_more }) in
            app.call_each(&unfinished.iter().map(call).collect()).await?
        {
            for (position, at, event) in events {
                // A shard's clock can step back, and its events must keep their order.
                let at = *latest.entry(shard).and_modify(|latest| *latest = at.max(*latest)).or_insert(at);
                found.push((at, shard, position, event));
            }
            positions.insert(shard, reached);
            if !has_more {
                unfinished.remove(&shard);
            }
        }
    }
    found.sort_by_key(|&(at, shard, position, _)| (at, shard, position));
    for (_, shard, position, _) in found.split_off(found.len().min(limit)).into_iter().rev() {
        positions.insert(shard, position - 1);
        unfinished.insert(shard);
    }
    Ok((found.into_iter().map(|(.., event)| event).collect(), positions, !unfinished.is_empty()))
}
