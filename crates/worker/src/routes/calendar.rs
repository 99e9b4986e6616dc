//! Reading masks: from KV when the caller names a revision that it has reached, and else from the shard.

use axum::response::{IntoResponse, Response};
use daybit_api::SOURCE_HEADER;
use daybit_api::check_ins::{DayView, HistoryParams, HistoryView, MonthView, RevisionParams, WeekView};
use daybit_core::{Date, History, Month};
use daybit_shard::calls::calendar::{CurrentHistory, Miss, ReadHistory};
use daybit_shard::calls::days::ReadDay;
use daybit_shard::published::Wanted;
use serde::Serialize;

use crate::app::App;
use crate::auth::permissions::ReadUser;
use crate::auth::{ForMember, Participant};
use crate::error::Result;
use crate::http::{Json, Params, Segments};
use crate::platform::now;

pub(super) const FROM_KV: [(&str, &str); 1] = [(SOURCE_HEADER, "kv")];
pub(super) const FROM_SHARD: [(&str, &str); 1] = [(SOURCE_HEADER, "shard")];

async fn from_shard(app: &App, who: Participant, miss: Option<Miss>) -> Result<CurrentHistory> {
    let call = ReadHistory { who, miss };
    app.call_for(&call.who.subject.user, &call).await
}

/// `view` uses only the months before `before`, so a copy in KV need not be up to date in the later ones.
async fn read<T: Serialize>(
    app: &App,
    who: Participant,
    revision: Option<u64>,
    before: Option<Month>,
    view: impl FnOnce(i64, History) -> T,
) -> Result<Response> {
    let mut miss = None;
    if let Some(revision) = revision {
        match app.read_copy_for(&who).await {
            Some(copy) if copy.answers(Wanted { revision, before }, app.publish_mode(), now().instant) => {
                return Ok((FROM_KV, Json(view(copy.revision, copy.months))).into_response());
            }
            copy => {
                miss =
                    Some(Miss { revision, copy_reached_it: copy.is_some_and(|it| it.has_reached(revision)) })
            }
        }
    }
    let current = from_shard(app, who, miss).await?;
    Ok((FROM_SHARD, Json(view(current.revision, current.months))).into_response())
}

/// Read a day
///
/// Without a `revision`, it has the day's amount and note too.
#[utoipa::path(
    get, path = "/programs/{program}/users/{user}/days/{date}", tag = "Calendar", params(RevisionParams),
    responses((status = 200, body = DayView)),
)]
#[worker::send]
pub async fn read_day(
    ForMember { caller, who, .. }: ForMember<ReadUser>,
    app: App,
    path: Segments,
    Params(params): Params<RevisionParams>,
) -> Result<Response> {
    let date: Date = path.parse("date")?;
    if params.revision.is_none() {
        let call = ReadDay { who, date };
        let day = app.call_for(&call.who.subject.user, &call).await?;
        return Ok((
            FROM_SHARD,
            Json(DayView { note: day.note.filter(|_| caller.reads_day_notes()), ..day }),
        )
            .into_response());
    }
    let view = |_, history: History| DayView { date, status: history.status(date), amount: None, note: None };
    read(&app, who, params.revision, Some(date.month() + 1), view).await
}

/// Read a week
///
/// The week that holds the date, by the program's first day of the week.
#[utoipa::path(
    get, path = "/programs/{program}/users/{user}/weeks/{date}", tag = "Calendar",
    responses((status = 200, body = WeekView)),
)]
#[worker::send]
pub async fn read_week(
    ForMember { who, .. }: ForMember<ReadUser>,
    app: App,
    path: Segments,
) -> Result<Response> {
    let date = path.parse("date")?;
    let current = from_shard(&app, who, None).await?;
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
    ForMember { who, .. }: ForMember<ReadUser>,
    app: App,
    path: Segments,
    Params(params): Params<RevisionParams>,
) -> Result<Response> {
    let month: Month = path.parse("month")?;
    read(&app, who, params.revision, Some(month + 1), |_, history| MonthView::of(&history, month)).await
}

/// Read all months and streaks
#[utoipa::path(
    get, path = "/programs/{program}/users/{user}/history", tag = "Calendar", params(HistoryParams),
    responses((status = 200, body = HistoryView)),
)]
#[worker::send]
pub async fn read_history(
    ForMember { who, .. }: ForMember<ReadUser>,
    app: App,
    Params(HistoryParams { revision, before }): Params<HistoryParams>,
) -> Result<Response> {
    read(&app, who, revision, before, |revision, all| {
        let months = if let Some(month) = before { all.before(month) } else { all };
        HistoryView { revision, streaks: months.streaks(), months }
    })
    .await
}
