//! Pauses, for one user or for everyone.

use daybit_api::Name;
use daybit_api::check_ins::Summary;
use daybit_api::pauses::{PauseList, TakePause};
use daybit_core::DateRange;
use daybit_core::rules::{MAX_PAUSE_DAYS, validate_pause};
use daybit_shard::calls::pauses::{EndPause, Pause, ReadPauses};

use super::definitions::listing_for;
use crate::app::App;
use crate::auth::permissions::{ManageProgram, PauseUser, ReadRules, ReadUser};
use crate::auth::{Allowed, ForMember};
use crate::catalog::Listing;
use crate::error::{Error, Result};
use crate::http::{Forwarded, Json, JsonBody, NoBody, Segments};
use crate::platform::now;

fn checked_days(days: DateRange) -> Result<DateRange> {
    validate_pause(days)?;
    let latest = now().instant.latest_date() + MAX_PAUSE_DAYS as i32;
    if days.to <= latest {
        Ok(days)
    } else {
        Err(Error::invalid("to", format_args!("must be {latest} at the latest")))
    }
}

fn for_everyone(listing: &Listing, program: &Name) -> Result<Json<PauseList>> {
    Ok(Json(listing.program(program)?.paused.iter().map(|(id, &days)| (id.as_str(), days, false)).collect()))
}

/// List a user's pauses
///
/// Those for everyone are the program's, and are not among them.
#[utoipa::path(get, path = "/programs/{program}/users/{user}/pauses", tag = "Pauses", responses((status = 200, body = PauseList)))]
#[worker::send]
pub async fn list_pauses(
    ForMember { who, .. }: ForMember<ReadUser>,
    app: App,
) -> Result<Forwarded<PauseList>> {
    let call = ReadPauses(who);
    app.forward(&call.0.subject.user, &call).await
}

/// Pause a user, or change a pause
///
/// Its days that are not done are excused. Over past days, it mends the streak and returns the freezes that they
/// used. A user's token needs `pauses` in the rules, and adds only days from today on. An earlier `to` ends it early.
#[utoipa::path(
    put, path = "/programs/{program}/users/{user}/pauses/{id}", tag = "Pauses", request_body = TakePause,
    responses(
        (status = 200, body = Summary),
        (status = 409, description = "`pauses_off`, `pause_in_past`, `pause_too_long` or `too_many_pauses`."),
    ),
)]
#[worker::send]
pub async fn pause(
    ForMember { caller, who, .. }: ForMember<PauseUser>,
    app: App,
    path: Segments,
    JsonBody(TakePause { from, to, note }): JsonBody<TakePause>,
) -> Result<Forwarded<Summary>> {
    caller.check_note(note.as_deref())?;
    let call = Pause { who, id: path.parse("id")?, days: checked_days(DateRange::new(from, to))?, note };
    app.forward(&call.who.subject.user, &call).await
}

/// Delete a user's pause
///
/// Today is due again. The days of it that have passed stay excused.
#[utoipa::path(
    delete, path = "/programs/{program}/users/{user}/pauses/{id}", tag = "Pauses",
    responses((status = 200, body = Summary), (status = 409, description = "`pauses_off`.")),
)]
#[worker::send]
pub async fn end_pause(
    ForMember { who, .. }: ForMember<PauseUser>,
    app: App,
    path: Segments,
    _: NoBody,
) -> Result<Forwarded<Summary>> {
    let call = EndPause { who, id: path.parse("id")? };
    app.forward(&call.who.subject.user, &call).await
}

/// List the pauses for everyone
#[utoipa::path(get, path = "/programs/{program}/pauses", tag = "Pauses", responses((status = 200, body = PauseList)))]
#[worker::send]
pub async fn list_program_pauses(
    Allowed { caller, .. }: Allowed<ReadRules>,
    app: App,
    path: Segments,
) -> Result<Json<PauseList>> {
    for_everyone(&listing_for(&app, &caller).await?, &path.parse("program")?)
}

/// Pause everyone, or change such a pause
///
/// For a holiday, or after an outage. Every summary is right from the reply on. Leaderboards, badges and KV follow
/// within minutes.
#[utoipa::path(
    put, path = "/programs/{program}/pauses/{id}", tag = "Pauses", request_body = DateRange,
    responses((status = 200, body = PauseList), (status = 409, description = "`too_many_pauses`.")),
)]
#[worker::send]
pub async fn pause_program(
    Allowed { caller, .. }: Allowed<ManageProgram>,
    app: App,
    path: Segments,
    JsonBody(days): JsonBody<DateRange>,
) -> Result<Json<PauseList>> {
    let program = path.parse("program")?;
    for_everyone(
        &app.edit_pause(caller.actor(), &program, &path.parse("id")?, Some(checked_days(days)?)).await?,
        &program,
    )
}

/// Delete a pause for everyone
///
/// The days of it that have passed stay excused.
#[utoipa::path(delete, path = "/programs/{program}/pauses/{id}", tag = "Pauses", responses((status = 200, body = PauseList)))]
#[worker::send]
pub async fn end_program_pause(
    Allowed { caller, .. }: Allowed<ManageProgram>,
    app: App,
    path: Segments,
    _: NoBody,
) -> Result<Json<PauseList>> {
    let program = path.parse("program")?;
    for_everyone(&app.edit_pause(caller.actor(), &program, &path.parse("id")?, None).await?, &program)
}
