//! Checking in, and the other changes to a member's days.

use daybit_api::Reference;
use daybit_api::check_ins::{CheckIn, CheckInReply, MakeUp, RepairDay, Summary};
use daybit_api::days::AddActivity;
use daybit_core::Invalid;
use daybit_core::rules::MAX_AMOUNT;
use daybit_shard::calls::ledger::BuyFreeze;
use daybit_shard::calls::members::ReadSummary;
use daybit_shard::calls::{check_ins as calls, repairs};

use crate::app::App;
use crate::auth::permissions::{ActAsUser, AssistUser, ReadUser};
use crate::auth::{Caller, ForMember, Participant};
use crate::error::Result;
use crate::http::{Forwarded, JsonBody, NoBody, Segments};
use crate::platform::zones;

pub(super) fn checked_check_in(caller: &Caller, who: Participant, body: CheckIn) -> Result<calls::CheckIn> {
    caller.check_not_from_user("pay", body.pay.is_some())?;
    let time_zone = body.time_zone.map(|zone| zones::validate(&zone, "time_zone")).transpose()?;
    Ok(calls::CheckIn { who, date: body.date, time_zone, pay: body.pay.unwrap_or(true) })
}

pub(super) fn checked_activity(
    caller: &Caller,
    who: Participant,
    id: Reference,
    AddActivity { amount, at, date, time_zone, pay }: AddActivity,
) -> Result<calls::AddActivity> {
    caller.check_not_from_user("at", at.is_some())?;
    let amount = amount.unwrap_or(1);
    Invalid::unless_within(amount, 1..=MAX_AMOUNT, "amount")?;
    Ok(calls::AddActivity {
        check_in: checked_check_in(caller, who, CheckIn { date, time_zone, pay })?,
        id,
        amount,
        at,
    })
}

/// Read the summary
///
/// Today, the streak, this month, the balance and what comes next. An unknown user has an empty one.
#[utoipa::path(get, path = "/programs/{program}/users/{user}", tag = "Check-ins", responses((status = 200, body = Summary)))]
#[worker::send]
pub async fn read_summary(
    ForMember { who, .. }: ForMember<ReadUser>,
    app: App,
) -> Result<Forwarded<Summary>> {
    let call = ReadSummary(who);
    app.forward(&call.0.subject.user, &call).await
}

/// Check in
///
/// Marks today and pays its rewards, once however often it is sent. A new user is created.
#[utoipa::path(
    post, path = "/programs/{program}/users/{user}/check-ins", tag = "Check-ins", request_body = Option<CheckIn>,
    responses(
        (status = 201, body = CheckInReply),
        (status = 200, description = "The day was done already.", body = CheckInReply),
        (status = 409, description = "`day_changed`, `goal_not_reached`, `program_not_started` or `program_ended`."),
    ),
)]
#[worker::send]
pub async fn check_in(
    ForMember { caller, who, .. }: ForMember<ActAsUser>,
    app: App,
    JsonBody(body): JsonBody<CheckIn>,
) -> Result<Forwarded<CheckInReply>> {
    let call = checked_check_in(&caller, who, body)?;
    app.forward(&call.who.subject.user, &call).await
}

/// Add an activity
///
/// Adds its amount to its day, once for each `id`. The day is checked in when it reaches the program's goal or,
/// without a goal, at once.
#[utoipa::path(
    put, path = "/programs/{program}/users/{user}/activities/{id}", tag = "Check-ins",
    request_body(content = Option<AddActivity>, example = json!({ "amount": 1 })),
    responses(
        (status = 201, body = CheckInReply),
        (status = 200, description = "The activity was there already.", body = CheckInReply),
        (status = 409, description = "`id_reused`, `too_late`, `too_early`, `day_changed`, `program_not_started` or \
            `program_ended`."),
    ),
)]
#[worker::send]
pub async fn add_activity(
    ForMember { caller, who, .. }: ForMember<ActAsUser>,
    app: App,
    path: Segments,
    JsonBody(body): JsonBody<AddActivity>,
) -> Result<Forwarded<CheckInReply>> {
    let call = checked_activity(&caller, who, path.parse("id")?, body)?;
    app.forward(&call.check_in.who.subject.user, &call).await
}

/// Make up a missed day
#[utoipa::path(
    post, path = "/programs/{program}/users/{user}/make-ups", tag = "Check-ins", request_body = MakeUp,
    responses(
        (status = 201, body = CheckInReply),
        (status = 200, description = "The day was done already.", body = CheckInReply),
        (status = 409, description = "`make_ups_off`, `day_not_past`, `program_not_started`, `program_ended`, \
            `make_up_too_old`, `make_ups_used_up`, `not_enough_points` or `not_enough_items`."),
    ),
)]
#[worker::send]
pub async fn make_up(
    ForMember { who, .. }: ForMember<ActAsUser>,
    app: App,
    JsonBody(MakeUp { date }): JsonBody<MakeUp>,
) -> Result<Forwarded<CheckInReply>> {
    let call = calls::MakeUp { who, date };
    app.forward(&call.who.subject.user, &call).await
}

/// Buy a freeze
///
/// Buys one for each `id`, so a retry costs nothing more.
#[utoipa::path(
    put, path = "/programs/{program}/users/{user}/freezes/{id}", tag = "Check-ins",
    responses(
        (status = 200, body = Summary),
        (status = 409, description = "`program_ended`, `freezes_off`, `freezes_full`, `not_enough_points` or `not_enough_items`."),
    ),
)]
#[worker::send]
pub async fn buy_freeze(
    ForMember { who, .. }: ForMember<ActAsUser>,
    app: App,
    path: Segments,
    _: NoBody,
) -> Result<Forwarded<Summary>> {
    let call = BuyFreeze { who, id: path.parse("id")? };
    app.forward(&call.who.subject.user, &call).await
}

/// Repair a past day
///
/// Free of limits, cost and rewards. A day that is done stays as it is.
#[utoipa::path(
    put, path = "/programs/{program}/users/{user}/days/{date}", tag = "Check-ins", request_body = RepairDay,
    responses((status = 200, body = Summary), (status = 409, description = "`day_not_past` or `day_already_done`.")),
)]
#[worker::send]
pub async fn repair_day(
    ForMember { caller, who, .. }: ForMember<AssistUser>,
    app: App,
    path: Segments,
    JsonBody(body): JsonBody<RepairDay>,
) -> Result<Forwarded<Summary>> {
    caller.check_note(body.note.as_deref())?;
    let call = repairs::RepairDay { who, date: path.parse("date")?, repair: body.status, note: body.note };
    app.forward(&call.who.subject.user, &call).await
}

/// Undo a day
///
/// Makes it `none`, and clears its amount. Nothing is taken back or returned, and doing the day again pays nothing
/// twice. Where the rules have `user_edits`, a user can undo today.
#[utoipa::path(
    delete, path = "/programs/{program}/users/{user}/days/{date}", tag = "Check-ins",
    responses((status = 200, body = Summary), (status = 409, description = "`day_changed`: a user named another day than today.")),
)]
#[worker::send]
pub async fn undo_day(
    ForMember { who, .. }: ForMember<ActAsUser>,
    app: App,
    path: Segments,
    _: NoBody,
) -> Result<Forwarded<Summary>> {
    let call = repairs::UndoDay { who, date: path.parse("date")? };
    app.forward(&call.who.subject.user, &call).await
}
