//! Statistics. No user is in two shards, so each is a sum over the shards.

use std::collections::BTreeMap;

use daybit_api::Code;
use daybit_api::stats::{
    Cohort, Count, DailyStats, Dates, DayPaid, DayStats, Leaderboard, LeaderboardParams, PaidStats,
    RangeParams, Retention, RetentionParams, Standings, StreakCount,
};
use daybit_core::stats::{MAX_COHORTS, Payouts, Unit};
use daybit_core::{Date, DateRange, Prize, Weekday};
use daybit_shard::calls::stats::{
    CountActive, CountDays, CountRetained, CountStandings, ReadDates, SumPayouts, add_counts,
};

use crate::app::App;
use crate::auth::permissions::{ReadLeaderboard, ReadUsers};
use crate::auth::{Allowed, Caller, Participant};
use crate::error::{Error, Result};
use crate::http::{Json, Params, Segments};

fn widest(shares: Vec<Dates>) -> Result<Dates> {
    shares.into_iter().reduce(Dates::with).ok_or_else(|| Error::unavailable("no shard answered"))
}

/// Count how users stand now
///
/// Who is done today, whose streak is at risk, and how long the streaks are, each on the user's own clock.
#[utoipa::path(get, path = "/programs/{program}/stats/now", tag = "Statistics", responses((status = 200, body = Standings)))]
#[worker::send]
pub async fn count_standings(_: Allowed<ReadUsers>, app: App, path: Segments) -> Result<Json<Standings>> {
    let (mut sums, mut streaks) = (Standings::default(), BTreeMap::new());
    app.call_all(&CountStandings(path.parse("program")?), |share| {
        sums.done_today += share.done_today;
        sums.at_risk += share.at_risk;
        share.streaks.into_iter().for_each(|(days, count)| *streaks.entry(days).or_default() += count);
    })
    .await?;
    sums.streaks_alive = streaks.values().sum();
    sums.streak_lengths = streaks.into_iter().map(|(days, count)| StreakCount { days, count }).collect();
    Ok(Json(sums))
}

/// Add up each day's rewards
///
/// The points and items that rewards paid, by the date that they were for. A deleted user's are taken out.
#[utoipa::path(
    get, path = "/programs/{program}/stats/paid", tag = "Statistics", params(RangeParams),
    responses((status = 200, body = PaidStats)),
)]
#[worker::send]
pub async fn sum_payouts(
    _: Allowed<ReadUsers>,
    app: App,
    path: Segments,
    Params(params): Params<RangeParams>,
) -> Result<Json<PaidStats>> {
    let call = SumPayouts { program: path.parse("program")?, range: params.checked()? };
    let mut sums = Payouts::default();
    app.call_all(&call, |share| share.0.iter().for_each(|(&date, prize)| sums.add(date, prize, 1))).await?;
    let day = |date| {
        let Prize { points, items } = sums.0.remove(&date).unwrap_or_default();
        DayPaid { date, points, items }
    };
    Ok(Json(PaidStats { days: call.range.dates().map(day).collect() }))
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
    let mut shares = Vec::new();
    app.call_all(&ReadDates(path.parse("program")?), |dates| shares.push(dates)).await?;
    widest(shares).map(Json)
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
    let call = CountDays { program: path.parse("program")?, range: params.checked()? };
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
    let call = CountActive { program: path.parse("program")?, range: params.checked()? };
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
    let program = path.parse("program")?;
    let range = RangeParams { from: params.from, to: params.to }.checked()?;
    let week_starts_on = match params.unit {
        Unit::Week => app.listing().await?.program(&program)?.week_starts_on,
        _ => Weekday::default(),
    };
    let periods = params.unit.periods(range, week_starts_on);
    if periods.len() > MAX_COHORTS {
        let reason = format!("makes {} cohorts, and the most is {MAX_COHORTS}", periods.len());
        return Err(Error::invalid("to", reason));
    }
    let call = CountRetained { program, periods, cohort: params.cohort };
    let (mut sums, mut users, mut dates) = (Vec::new(), 0, Vec::new());
    app.call_all(&call, |share| {
        add_counts(&mut sums, share.table);
        users += share.users;
        dates.push(share.dates);
    })
    .await?;
    let dates = widest(dates)?;
    let begun = call.periods.partition_point(|period| period.from <= dates.latest);
    let cohort = |(index, (period, mut retained)): (usize, (&DateRange, Vec<u32>))| {
        retained.truncate(begun - index);
        Cohort { start: period.from, size: retained[0], retained, over: period.to < dates.earliest }
    };
    Ok(Json(Retention {
        cohorts: call.periods[..begun].iter().zip(sums).enumerate().map(cohort).collect(),
        users,
    }))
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
