//! Statistics. No user is in two shards, so each is a sum over the shards.

use daybit_api::stats::{
    Cohort, Count, DailyStats, DayStats, Leaderboard, LeaderboardParams, RangeParams, Retention,
    RetentionParams,
};
use daybit_core::stats::{MAX_COHORTS, Unit, validate_range};
use daybit_core::{Date, DateRange, Invalid, Weekday};

use crate::app::App;
use crate::auth::permissions::{ReadLeaderboard, ReadUsers};
use crate::auth::{Allowed, Caller, Participant};
use crate::error::Result;
use crate::http::{Json, Params, Segments};
use daybit_shard::calls::stats::{CountActive, CountDays, CountRetained, FindLeaders, add_counts};

fn checked_range(from: Date, to: Date) -> Result<DateRange> {
    let range = DateRange::new(from, to);
    validate_range(range, "to")?;
    Ok(range)
}

/// Count each day's users
#[utoipa::path(
    get, path = "/programs/{program}/stats/daily", tag = "Statistics", params(RangeParams),
    responses((status = 200, body = DailyStats)),
)]
#[worker::send]
pub async fn count_days(
    _: Allowed<ReadUsers>,
    app: App,
    path: Segments,
    Params(params): Params<RangeParams>,
) -> Result<Json<DailyStats>> {
    let call = CountDays { program: path.parse("program")?, range: checked_range(params.from, params.to)? };
    let mut sums = Vec::new();
    app.call_all(&call, |counts| add_counts(&mut sums, counts)).await?;
    let day = |(date, row): (Date, Vec<u32>)| DayStats { date, count: row[0], new: row[1], made_up: row[2] };
    Ok(Json(DailyStats { days: call.range.dates().zip(sums).map(day).collect() }))
}

/// Count distinct users
#[utoipa::path(
    get, path = "/programs/{program}/stats/active", tag = "Statistics", params(RangeParams),
    responses((status = 200, body = Count)),
)]
#[worker::send]
pub async fn count_active(
    _: Allowed<ReadUsers>,
    app: App,
    path: Segments,
    Params(params): Params<RangeParams>,
) -> Result<Json<Count>> {
    let call = CountActive { program: path.parse("program")?, range: checked_range(params.from, params.to)? };
    let mut count = 0;
    app.call_all(&call, |share| count += share).await?;
    Ok(Json(Count { count }))
}

/// Count who came back
#[utoipa::path(
    get, path = "/programs/{program}/stats/retention", tag = "Statistics", params(RetentionParams),
    responses((status = 200, body = Retention)),
)]
#[worker::send]
pub async fn count_retained(
    _: Allowed<ReadUsers>,
    app: App,
    path: Segments,
    Params(params): Params<RetentionParams>,
) -> Result<Json<Retention>> {
    let (program, range) = (path.parse("program")?, checked_range(params.from, params.to)?);
    let week_starts_on = match params.unit {
        Unit::Week => app.listing().await?.program(&program)?.week_starts_on,
        _ => Weekday::default(),
    };
    let periods = params.unit.periods(range, week_starts_on);
    if periods.len() > MAX_COHORTS {
        let reason = format!("makes {} cohorts, and the most is {MAX_COHORTS}", periods.len());
        return Err(Invalid::new("to", reason).into());
    }
    let call = CountRetained { program, periods, cohort: params.cohort };
    let mut sums = Vec::new();
    app.call_all(&call, |counts| add_counts(&mut sums, counts)).await?;
    let cohort = |(period, retained): (&DateRange, Vec<u32>)| Cohort {
        start: period.from,
        size: retained[0],
        retained,
    };
    Ok(Json(Retention { cohorts: call.periods.iter().zip(sums).map(cohort).collect() }))
}

/// Read the top 100
///
/// A key sees it live, with ids. Users see a snapshot up to 10 minutes old, with only those who chose a
/// display name. Their own row is live, and a name that was changed or removed is so at once.
#[utoipa::path(
    get, path = "/programs/{program}/leaderboard", tag = "Statistics", params(LeaderboardParams),
    responses((status = 200, body = Leaderboard)),
)]
#[worker::send]
pub async fn read_leaderboard(
    Allowed { caller, .. }: Allowed<ReadLeaderboard>,
    app: App,
    path: Segments,
    Params(LeaderboardParams { by }): Params<LeaderboardParams>,
) -> Result<Json<Leaderboard>> {
    let program = path.parse("program")?;
    Ok(Json(match caller {
        Caller::Key(_) => app.live_leaderboard(&FindLeaders { program, by, named_only: false }).await?,
        Caller::User(subject) => app.leaderboard_for(Participant { subject, program }, by).await?,
    }))
}
