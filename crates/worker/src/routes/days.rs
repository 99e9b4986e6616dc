//! The amounts and notes of a member's days.

use daybit_api::check_ins::DayView;
use daybit_api::days::{DayDetail, DayDetails, WriteNote};
use daybit_api::limits::MAX_NOTE_CHARS;
use daybit_api::stats::RangeParams;
use daybit_core::{Invalid, text};
use daybit_shard::calls::days::{self as calls, ReadDetails};

use crate::app::App;
use crate::auth::permissions::{ActAsUser, ReadUser};
use crate::auth::{Caller, ForMember};
use crate::error::Result;
use crate::http::{Forwarded, Json, JsonBody, NoBody, Params, Segments};

pub(super) fn hide_notes(caller: &Caller, days: &mut Vec<DayDetail>) {
    if !caller.reads_day_notes() {
        days.retain(|day| day.amount.is_some());
        days.iter_mut().for_each(|day| day.note = None);
    }
}

/// Read the amounts and notes of several days
#[utoipa::path(
    get, path = "/programs/{program}/users/{user}/days", tag = "Calendar", params(RangeParams),
    responses((status = 200, body = DayDetails)),
)]
#[worker::send]
pub async fn read_days(
    ForMember { caller, who, .. }: ForMember<ReadUser>,
    app: App,
    Params(params): Params<RangeParams>,
) -> Result<Json<DayDetails>> {
    let call = ReadDetails { who, range: params.checked()? };
    let mut days = app.call_for(&call.who.subject.user, &call).await?;
    hide_notes(&caller, &mut days);
    Ok(Json(DayDetails { days }))
}

/// Write a note on a day
///
/// On today or an earlier day, done or not. A user's token needs `user_edits` in the rules.
#[utoipa::path(
    put, path = "/programs/{program}/users/{user}/days/{date}/note", tag = "Calendar", request_body = WriteNote,
    responses((status = 200, body = DayView)),
)]
#[worker::send]
pub async fn write_note(
    ForMember { who, .. }: ForMember<ActAsUser>,
    app: App,
    path: Segments,
    JsonBody(WriteNote { text }): JsonBody<WriteNote>,
) -> Result<Forwarded<DayView>> {
    Invalid::unless_short(&text, MAX_NOTE_CHARS, "text")?;
    let call = calls::WriteNote {
        who,
        date: path.parse("date")?,
        note: Some(text).filter(|it| !text::is_blank(it)),
    };
    app.forward(&call.who.subject.user, &call).await
}

/// Remove a day's note
#[utoipa::path(
    delete, path = "/programs/{program}/users/{user}/days/{date}/note", tag = "Calendar",
    responses((status = 200, body = DayView)),
)]
#[worker::send]
pub async fn remove_note(
    ForMember { who, .. }: ForMember<ActAsUser>,
    app: App,
    path: Segments,
    _: NoBody,
) -> Result<Forwarded<DayView>> {
    let call = calls::WriteNote { who, date: path.parse("date")?, note: None };
    app.forward(&call.who.subject.user, &call).await
}
