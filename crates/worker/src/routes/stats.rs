//! Statistics. No user is in two shards, so each is a sum over the shards.

use daybit_api::stats::{
    Cohort, Count, DailyStats, Dates, DayStats, Leaderboard, LeaderboardParams, RangeParams, Retention,
    RetentionParams,
};
use daybit_api::{Code, Name};
use daybit_core::stats::{MAX_COHORTS, Unit, validate_range};
use daybit_core::{Date, DateRange, Invalid, Weekday};

use crate::app::App;
use crate::auth::permissions::{ReadLeaderboard, ReadUsers};
use crate::auth::{Allowed, Caller, Participant};
use crate::error::{Error, Result};
use crate::http::{Json, Params, Segments};
use daybit_shard::calls::stats::{CountActive, CountDays, CountRetained, ReadDates, add_counts};

fn checked_range(from: Date, to: Date) -> Result<DateRange> {
    let range = DateRange::new(from, to);
    validate_range(range, "to")?;
    Ok(range)
}

async fn dates_now(app: &App, program: &Name) -> Result<Dates> {
    let mut shares = Vec::new();
    app.call_all(&ReadDates(program.clone()), |dates| shares.push(dates)).await?;
    shares.into_iter().reduce(Dates::with).ok_or_else(|| Error::unavailable("no shard answered"))
}

/// Read the dates that users are in
///
/// Days are counted by each user's own date, so a range that should hold every check-in ends at `latest`.
#[utoipa::path(
    get, path = "/programs/{program}/stats/dates", tag = "Statistics",
    responses((status = 200, body = Dates)),
)]
#[worker::send]
pub async fn read_dates(_: Allowed<ReadUsers>, app: App, path: Segments) -> Result<Json<Dates>> {
    dates_now(&app, &path.parse("program")?).await.map(Json)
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
///
/// Periods that have begun for nobody are left out.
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
    let mut periods = params.unit.periods(range, week_starts_on);
    if periods.len() > MAX_COHORTS {
        let reason = format!("makes {} cohorts, and the most is {MAX_COHORTS}", periods.len());
        return Err(Invalid::new("to", reason).into());
    }
    let dates = dates_now(&app, &program).await?;
    periods.retain(|period| period.from <= dates.latest);
    let call = CountRetained { program, periods, cohort: params.cohort };
    let (mut sums, mut users) = (Vec::new(), 0);
    app.call_all(&call, |(counts, share)| {
        add_counts(&mut sums, counts);
        users += share;
    })
    .await?;
    let cohort = |(period, retained): (&DateRange, Vec<u32>)| Cohort {
        start: period.from,
        size: retained[0],
        retained,
        over: period.to < dates.earliest,
    };
    Ok(Json(Retention { cohorts: call.periods.iter().zip(sums).map(cohort).collect(), users }))
}

/// Read the top 100
///
/// A key sees it live, with ids. Users see a snapshot up to 10 minutes old, with only those who chose a
/// display name. Their own row is live, and a name that was changed or removed is so at once. `you` has their rank
/// wherever it is.
#[utoipa::path(
    get, path = "/programs/{program}/leaderboard", tag = "Statistics", params(LeaderboardParams),
    responses((status = 200, body = Leaderboard)),
)]
#[worker::send]
pub async fn read_leaderboard(
    Allowed { caller, .. }: Allowed<ReadLeaderboard>,
    app: App,
    path: Segments,
    Params(LeaderboardParams { by, user }): Params<LeaderboardParams>,
) -> Result<Json<Leaderboard>> {
    let program = path.parse("program")?;
    Ok(Json(match caller {
        Caller::Key(_) => app.live_leaderboard(program, by, user).await?,
        Caller::User(_) if user.is_some() => {
            return Err(Error::new(Code::Forbidden, "Only a key can name a `user`."));
        }
        Caller::User(subject) => app.leaderboard_for(Participant { subject, program }, by).await?,
    }))
}
