//! Programs and timelines.

use axum::http::StatusCode;
use daybit_api::Name;
use daybit_api::definitions::{ConfirmDeletion, DefineTimeline, ProgramList, TimelineList};
use daybit_core::timeline::TimelineRules;
use daybit_core::{Invalid, Rules};
use daybit_shard::calls::users::ReadListing;
use daybit_shard::definitions::Kind;

use crate::app::App;
use crate::auth::permissions::{ManageDeployment, ManageProgram, ReadRules};
use crate::auth::{Allowed, Caller};
use crate::catalog::{Edit, EditKind, Listing};
use crate::error::Result;
use crate::http::{IfMatch, Json, JsonBody, JsonText, Segments, Tagged};

/// A user reads their own shard's copy, which also checks that their token has not been revoked.
pub(super) async fn listing_for(app: &App, caller: &Caller) -> Result<Listing> {
    match caller {
        Caller::Key(key) => Ok(app.listing().await?.limited_to(key.programs.as_ref())),
        Caller::User(subject) => app.call_for(&subject.user, &ReadListing(subject.clone())).await,
    }
}

fn confirmed(name: Name, ConfirmDeletion { confirm }: ConfirmDeletion) -> Result<Name> {
    Invalid::unless(confirm == name, "confirm", format_args!("must be {name}, the name of what is deleted"))?;
    Ok(name)
}

/// List the programs
///
/// A user is not shown those whose `user_access` is `none`.
#[utoipa::path(get, path = "/programs", tag = "Programs", responses((status = 200, body = ProgramList)))]
#[worker::send]
pub async fn list_programs(
    Allowed { caller, .. }: Allowed<ReadRules>,
    app: App,
) -> Result<Json<ProgramList>> {
    Ok(Json(ProgramList { programs: listing_for(&app, &caller).await?.into_lists().0 }))
}

/// Read a program's rules
#[utoipa::path(get, path = "/programs/{program}", tag = "Programs", responses((status = 200, body = Rules)))]
#[worker::send]
pub async fn read_program(
    Allowed { caller, .. }: Allowed<ReadRules>,
    app: App,
    path: Segments,
) -> Result<Tagged<Rules>> {
    let name = path.parse("program")?;
    Ok(Tagged(listing_for(&app, &caller).await?.program(&name)?.clone()))
}

/// Create or replace a program
///
/// Leaving out `rewards`, `make_ups` or `freezes` turns that part off. The rules apply from the reply on.
#[utoipa::path(
    put, path = "/programs/{program}", tag = "Programs", request_body = Rules,
    responses((status = 200, body = Rules), (status = 409, description = "`too_many_definitions`.")),
)]
#[worker::send]
pub async fn define_program(
    Allowed { caller, .. }: Allowed<ManageProgram>,
    app: App,
    path: Segments,
    if_match: IfMatch,
    body: JsonText,
) -> Result<Tagged<Rules>> {
    let edit = Edit { name: path.parse("program")?, kind: EditKind::ReplaceProgram, body, if_match };
    Ok(Tagged(app.edit_definition(caller.actor(), &edit).await?.program(&edit.name)?.clone()))
}

/// Change some of a program's rules
///
/// A JSON Merge Patch (RFC 7396): what it leaves out stays, and `null` turns a part off or gives a
/// field its default.
#[utoipa::path(
    patch, path = "/programs/{program}", tag = "Programs",
    request_body(content = Object, content_type = "application/merge-patch+json", example = json!({ "rewards": { "daily": [5, 5, 10] }, "freezes": null })),
    responses((status = 200, body = Rules)),
)]
#[worker::send]
pub async fn change_program(
    Allowed { caller, .. }: Allowed<ManageProgram>,
    app: App,
    path: Segments,
    if_match: IfMatch,
    body: JsonText,
) -> Result<Tagged<Rules>> {
    let edit = Edit { name: path.parse("program")?, kind: EditKind::PatchProgram, body, if_match };
    Ok(Tagged(app.edit_definition(caller.actor(), &edit).await?.program(&edit.name)?.clone()))
}

/// Delete a program
///
/// With all of its days, ledgers, badges and events. They are gone from the reply on, and purged in the background.
/// The name can be used again at once. Sent again, it is a repeat.
#[utoipa::path(
    delete, path = "/programs/{program}", tag = "Programs",
    request_body(content = ConfirmDeletion, example = json!({ "confirm": "the-name-again" })), responses((status = 204)),
)]
#[worker::send]
pub async fn delete_program(
    Allowed { caller, .. }: Allowed<ManageProgram>,
    app: App,
    path: Segments,
    if_match: IfMatch,
    JsonBody(body): JsonBody<ConfirmDeletion>,
) -> Result<StatusCode> {
    let name = confirmed(path.parse("program")?, body)?;
    app.remove_definition(caller.actor(), Kind::Program, &name, if_match).await?;
    app.forget_boards().await.map(|()| StatusCode::NO_CONTENT)
}

/// List the timelines
///
/// A user is not shown those whose `user_access` is `none`.
#[utoipa::path(get, path = "/timelines", tag = "Timelines", responses((status = 200, body = TimelineList)))]
#[worker::send]
pub async fn list_timelines(
    Allowed { caller, .. }: Allowed<ReadRules>,
    app: App,
) -> Result<Json<TimelineList>> {
    Ok(Json(TimelineList { timelines: listing_for(&app, &caller).await?.into_lists().1 }))
}

/// Read a timeline's rules
#[utoipa::path(get, path = "/timelines/{name}", tag = "Timelines", responses((status = 200, body = TimelineRules)))]
#[worker::send]
pub async fn read_timeline(
    Allowed { caller, .. }: Allowed<ReadRules>,
    app: App,
    path: Segments,
) -> Result<Tagged<TimelineRules>> {
    let name = path.parse("name")?;
    Ok(Tagged(listing_for(&app, &caller).await?.timeline(&name)?.clone()))
}

/// Create or replace a timeline
///
/// Stored days keep their slot width and zone. A change of `keep_days` applies to them too.
#[utoipa::path(
    put, path = "/timelines/{name}", tag = "Timelines", request_body = DefineTimeline,
    responses((status = 200, body = TimelineRules), (status = 409, description = "`too_many_definitions`.")),
)]
#[worker::send]
pub async fn define_timeline(
    Allowed { caller, .. }: Allowed<ManageDeployment>,
    app: App,
    path: Segments,
    if_match: IfMatch,
    body: JsonText,
) -> Result<Tagged<TimelineRules>> {
    let edit = Edit { name: path.parse("name")?, kind: EditKind::ReplaceTimeline, body, if_match };
    Ok(Tagged(app.edit_definition(caller.actor(), &edit).await?.timeline(&edit.name)?.clone()))
}

/// Change some of a timeline's rules
///
/// A JSON Merge Patch (RFC 7396): what it leaves out stays, and `null` gives a field its default.
#[utoipa::path(
    patch, path = "/timelines/{name}", tag = "Timelines",
    request_body(content = Object, content_type = "application/merge-patch+json", example = json!({ "keep_days": 30 })),
    responses((status = 200, body = TimelineRules)),
)]
#[worker::send]
pub async fn change_timeline(
    Allowed { caller, .. }: Allowed<ManageDeployment>,
    app: App,
    path: Segments,
    if_match: IfMatch,
    body: JsonText,
) -> Result<Tagged<TimelineRules>> {
    let edit = Edit { name: path.parse("name")?, kind: EditKind::PatchTimeline, body, if_match };
    Ok(Tagged(app.edit_definition(caller.actor(), &edit).await?.timeline(&edit.name)?.clone()))
}

/// Delete a timeline
///
/// With all of its days. The name can be used again at once. Sent again, it is a repeat.
#[utoipa::path(
    delete, path = "/timelines/{name}", tag = "Timelines",
    request_body(content = ConfirmDeletion, example = json!({ "confirm": "the-name-again" })), responses((status = 204)),
)]
#[worker::send]
pub async fn delete_timeline(
    Allowed { caller, .. }: Allowed<ManageDeployment>,
    app: App,
    path: Segments,
    if_match: IfMatch,
    JsonBody(body): JsonBody<ConfirmDeletion>,
) -> Result<StatusCode> {
    let name = confirmed(path.parse("name")?, body)?;
    app.remove_definition(caller.actor(), Kind::Timeline, &name, if_match).await?;
    Ok(StatusCode::NO_CONTENT)
}
