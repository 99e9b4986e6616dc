//! Marking and reading users' timelines.

use daybit_api::Name;
use daybit_api::stats::{Count, Segment};
use daybit_api::timelines::{
    CombineTimelines, Combined, CountParams, Mark, OnUsersParams, SlotDay, SlotDays, SlotDaysParams,
};
use daybit_core::timeline::Span;
use daybit_shard::calls::shares::SharePage;
use daybit_shard::calls::timelines::{Combine, FindOn, MarkSpan, ReadDays};
use daybit_shard::definitions::unknown_timeline;

use super::user_pages::page_of_users;
use crate::app::App;
use crate::auth::permissions::{ActAsUser, ReadUser, ReadUsers};
use crate::auth::{Allowed, Caller, ForUser};
use crate::error::{Error, Result};
use crate::http::{Forwarded, Json, JsonBody, Params, Segments};

/// `None` is now.
fn span_of(mark: &Mark) -> Result<Option<Span>> {
    match (mark.at, mark.from, mark.to) {
        (at, None, None) => Ok(at.map(Span::of_instant)),
        (Some(_), ..) => Err(Error::invalid("at", "cannot be given together with `from` or `to`")),
        (None, Some(from), Some(to)) if from < to => Ok(Some(Span::new(from, to))),
        (None, Some(_), Some(_)) => Err(Error::invalid("to", "must be later than `from`")),
        (None, Some(_), None) => Err(Error::invalid("to", "is required with `from`")),
        (None, None, Some(_)) => Err(Error::invalid("from", "is required with `to`")),
    }
}

/// Mark an instant or a range
///
/// Turns each slot that it touches on or off, and returns the days that changed.
#[utoipa::path(
    post, path = "/timelines/{name}/users/{user}/marks", tag = "Timelines",
    request_body(content = Option<Mark>, example = json!({ "from": "2026-09-17T08:30:00Z", "to": "2026-09-17T10:00:00Z" })),
    responses((status = 200, body = SlotDays), (status = 409, description = "`mark_in_future` or `mark_too_old`.")),
)]
#[worker::send]
pub async fn mark(
    ForUser { subject, .. }: ForUser<ActAsUser>,
    app: App,
    path: Segments,
    JsonBody(body): JsonBody<Mark>,
) -> Result<Forwarded<SlotDays>> {
    let span = span_of(&body)?.map(|span| (span.start.epoch_ms(), span.end.epoch_ms()));
    let call = MarkSpan { subject, timeline: path.parse("name")?, span, on: body.on.unwrap_or(true) };
    app.forward(&call.subject.user, &call).await
}

/// Read several days
///
/// By default, the last 7. A day that has expired is empty.
#[utoipa::path(
    get, path = "/timelines/{name}/users/{user}/days", tag = "Timelines", params(SlotDaysParams),
    responses((status = 200, body = SlotDays)),
)]
#[worker::send]
pub async fn read_timeline_days(
    ForUser { subject, .. }: ForUser<ReadUser>,
    app: App,
    path: Segments,
    Params(SlotDaysParams { from, to }): Params<SlotDaysParams>,
) -> Result<Json<SlotDays>> {
    let call = ReadDays { subject, timeline: path.parse("name")?, from, to };
    app.call_for(&call.subject.user, &call).await.map(Json)
}

/// Read a day's slots
#[utoipa::path(get, path = "/timelines/{name}/users/{user}/days/{date}", tag = "Timelines", responses((status = 200, body = SlotDay)))]
#[worker::send]
pub async fn read_timeline_day(reader: ForUser<ReadUser>, app: App, path: Segments) -> Result<Json<SlotDay>> {
    let date = Some(path.parse("date")?);
    let Json(mut read) =
        read_timeline_days(reader, app, path, Params(SlotDaysParams { from: date, to: date })).await?;
    read.days.pop().map(Json).ok_or_else(|| Error::unavailable("the shard returned no day"))
}

/// Combine a user's timelines
///
/// Their slot widths may differ. A query has at most 100 terms and 16 levels.
#[utoipa::path(
    post, path = "/users/{user}/timeline-queries", tag = "Timelines",
    request_body(content = CombineTimelines, example = json!({
        "date": "2026-09-17", "query": { "not": { "timeline": "activity" } },
    })),
    responses((status = 200, body = Combined)),
)]
#[worker::send]
pub async fn combine_timelines(
    ForUser { subject, .. }: ForUser<ReadUser>,
    app: App,
    JsonBody(request): JsonBody<CombineTimelines>,
) -> Result<Json<Combined>> {
    request.query.validate()?;
    let call = Combine { subject, request };
    app.call_for(&call.subject.user, &call).await.map(Json)
}

/// A caller who is limited to some programs sees no timeline.
fn visible_timeline(caller: &Caller, path: &Segments) -> Result<Name> {
    let name = path.parse("name")?;
    if caller.programs().is_some() { Err(unknown_timeline(&name).into()) } else { Ok(name) }
}

/// Count the users who are on
///
/// Without `at`, those who are on in this slot or the one before, and were not marked off since: who is online.
#[utoipa::path(
    get, path = "/timelines/{name}/count", tag = "Timelines", params(CountParams),
    responses((status = 200, body = Count)),
)]
#[worker::send]
pub async fn count_on(
    Allowed { caller, .. }: Allowed<ReadUsers>,
    app: App,
    path: Segments,
    Params(params): Params<CountParams>,
) -> Result<Json<Count>> {
    let call =
        FindOn { timeline: visible_timeline(&caller, &path)?, at: params.at, page: SharePage::default() };
    let mut count = 0;
    app.call_all(&call, |share| count += share.count).await?;
    Ok(Json(Count { count }))
}

/// List the users who are on
///
/// The ids of those whom the count counts: who is online.
#[utoipa::path(
    get, path = "/timelines/{name}/users", tag = "Timelines", params(OnUsersParams),
    responses((status = 200, body = Segment)),
)]
#[worker::send]
pub async fn list_on(
    Allowed { caller, .. }: Allowed<ReadUsers>,
    app: App,
    path: Segments,
    Params(OnUsersParams { at, limit, cursor }): Params<OnUsersParams>,
) -> Result<Json<Segment>> {
    let timeline = visible_timeline(&caller, &path)?;
    let find = |page| FindOn { timeline: timeline.clone(), at, page };
    page_of_users(&app, limit, cursor.as_deref(), find).await.map(Json)
}
