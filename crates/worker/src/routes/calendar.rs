//! Reading masks: from KV when the caller names a revision that it has reached, and else from the shard.

use axum::response::{IntoResponse, Response};
use daybit_api::SOURCE_HEADER;
use daybit_api::check_ins::{DayView, HistoryView, MonthView, RevisionParams, WeekView};
use daybit_core::History;
use serde::Serialize;

use crate::app::App;
use crate::auth::Participant;
use crate::error::Result;
use crate::http::{Json, Params, Segments};
use crate::published::{Key, Published};
use crate::shard::calls::check_ins::{CurrentHistory, ReadHistory};

pub(super) const FROM_KV: [(&str, &str); 1] = [(SOURCE_HEADER, "kv")];
pub(super) const FROM_SHARD: [(&str, &str); 1] = [(SOURCE_HEADER, "shard")];

async fn from_shard(app: &App, who: Participant) -> Result<CurrentHistory> {
    let call = ReadHistory(who);
    app.call_for(&call.0.subject.user, &call).await
}

async fn read<T: Serialize>(
    app: &App,
    who: Participant,
    params: RevisionParams,
    view: impl FnOnce(i64, History) -> T,
) -> Result<Response> {
    if let Some(wanted) = params.revision
        && let Some(copy) =
            Published::read(app, &Key::Masks(who.program.clone(), who.subject.user.clone())).await
        && u64::try_from(copy.revision).is_ok_and(|revision| revision >= wanted)
        && who.subject.accepts_epoch(&copy.epoch)
    {
        return Ok((FROM_KV, Json(view(copy.revision, copy.months))).into_response());
    }
    let current = from_shard(app, who).await?;
    Ok((FROM_SHARD, Json(view(current.revision, current.months))).into_response())
}

/// Read a day
#[utoipa::path(
    get, path = "/programs/{program}/users/{user}/days/{date}", tag = "Calendar", params(RevisionParams),
    responses((status = 200, body = DayView)),
)]
#[worker::send]
pub async fn read_day(
    app: App,
    who: Participant,
    path: Segments,
    Params(params): Params<RevisionParams>,
) -> Result<Response> {
    let date = path.parse("date")?;
    read(&app, who, params, |_, history| DayView { date, status: history.status(date) }).await
}

/// Read a week
///
/// The week that holds the date, by the program's first day of the week.
#[utoipa::path(
    get, path = "/programs/{program}/users/{user}/weeks/{date}", tag = "Calendar",
    responses((status = 200, body = WeekView)),
)]
#[worker::send]
pub async fn read_week(app: App, who: Participant, path: Segments) -> Result<Response> {
    let date = path.parse("date")?;
    let current = from_shard(&app, who).await?;
    Ok((FROM_SHARD, Json(WeekView::of(&current.months, date, current.week_starts_on))).into_response())
}

/// Read a month
///
/// Day d is bit d-1 of each mask, so days 1, 2, 3 and 5 are 23.
#[utoipa::path(
    get, path = "/programs/{program}/users/{user}/months/{month}", tag = "Calendar", params(RevisionParams),
    responses((status = 200, body = MonthView)),
)]
#[worker::send]
pub async fn read_month(
    app: App,
    who: Participant,
    path: Segments,
    Params(params): Params<RevisionParams>,
) -> Result<Response> {
    let month = path.parse("month")?;
    read(&app, who, params, |_, history| MonthView::of(&history, month)).await
}

/// Read all months and streaks
#[utoipa::path(
    get, path = "/programs/{program}/users/{user}/history", tag = "Calendar", params(RevisionParams),
    responses((status = 200, body = HistoryView)),
)]
#[worker::send]
pub async fn read_history(
    app: App,
    who: Participant,
    Params(params): Params<RevisionParams>,
) -> Result<Response> {
    read(&app, who, params, |revision, months| HistoryView { revision, streaks: months.streaks(), months })
        .await
}
