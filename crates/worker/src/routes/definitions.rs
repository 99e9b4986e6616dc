//! Programs and timelines.

use daybit_api::Name;
use daybit_api::definitions::{DefineTimeline, ProgramList, TimelineList};
use daybit_core::Rules;
use daybit_core::timeline::TimelineRules;

use crate::app::App;
use crate::auth::{Caller, Operator};
use crate::catalog::{Listing, checked_program, checked_timeline};
use crate::error::Result;
use crate::http::{Json, RequiredBody, Segments};
use daybit_shard::calls::users::ReadListing;

/// A user reads their own shard's copy, which also checks that their token has not been revoked.
async fn listing_for(app: &App, caller: &Caller) -> Result<Listing> {
    match caller {
        Caller::Operator => app.listing().await,
        Caller::User(subject) => app.call_for(&subject.user, &ReadListing(subject.clone())).await,
    }
}

/// List the programs
#[utoipa::path(get, path = "/programs", tag = "Programs", responses((status = 200, body = ProgramList)))]
#[worker::send]
pub async fn list_programs(app: App, caller: Caller) -> Result<Json<ProgramList>> {
    Ok(Json(ProgramList { programs: listing_for(&app, &caller).await?.into_lists().0 }))
}

/// Read a program's rules
#[utoipa::path(get, path = "/programs/{program}", tag = "Programs", responses((status = 200, body = Rules)))]
#[worker::send]
pub async fn read_program(app: App, caller: Caller, path: Segments) -> Result<Json<Rules>> {
    let name = path.parse("program")?;
    Ok(Json(listing_for(&app, &caller).await?.program(&name)?.clone()))
}

/// Create or replace a program
///
/// Leaving out `rewards`, `make_ups` or `freezes` turns that part off. The rules apply from the reply on.
#[utoipa::path(
    put, path = "/programs/{program}", tag = "Programs", request_body = Rules, security(("api_key" = [])),
    responses((status = 200, body = Rules), (status = 409, description = "`too_many_definitions`.")),
)]
#[worker::send]
pub async fn define_program(
    app: App,
    _: Operator,
    path: Segments,
    RequiredBody(rules): RequiredBody<Rules>,
) -> Result<Json<Rules>> {
    let name: Name = path.parse("program")?;
    let listing = app.define(&[checked_program(name.clone(), rules)?]).await?;
    Ok(Json(listing.program(&name)?.clone()))
}

/// List the timelines
#[utoipa::path(get, path = "/timelines", tag = "Timelines", responses((status = 200, body = TimelineList)))]
#[worker::send]
pub async fn list_timelines(app: App, caller: Caller) -> Result<Json<TimelineList>> {
    Ok(Json(TimelineList { timelines: listing_for(&app, &caller).await?.into_lists().1 }))
}

/// Read a timeline's rules
#[utoipa::path(get, path = "/timelines/{name}", tag = "Timelines", responses((status = 200, body = TimelineRules)))]
#[worker::send]
pub async fn read_timeline(app: App, caller: Caller, path: Segments) -> Result<Json<TimelineRules>> {
    let name = path.parse("name")?;
    Ok(Json(listing_for(&app, &caller).await?.timeline(&name)?.clone()))
}

/// Create or replace a timeline
///
/// Stored days keep their slot width and zone. A change of `keep_days` applies to them too.
#[utoipa::path(
    put, path = "/timelines/{name}", tag = "Timelines", request_body = DefineTimeline, security(("api_key" = [])),
    responses((status = 200, body = TimelineRules), (status = 409, description = "`too_many_definitions`.")),
)]
#[worker::send]
pub async fn define_timeline(
    app: App,
    _: Operator,
    path: Segments,
    RequiredBody(body): RequiredBody<DefineTimeline>,
) -> Result<Json<TimelineRules>> {
    let name: Name = path.parse("name")?;
    let rules = body.into_rules(app.listing().await?.timelines.get(&name));
    let listing = app.define(&[checked_timeline(name.clone(), rules)?]).await?;
    Ok(Json(listing.timeline(&name)?.clone()))
}
