//! Statistics of one program. They count `checked_in` days, by each user's own date.

use daybit_core::stats::{Query, Unit, validate_range};
use daybit_core::{Date, DateRange, Instant, Invalid, Items, Month};
use serde::{Deserialize, Serialize};

use crate::UserId;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
pub struct RangeParams {
    pub from: Date,
    /// Included. A range has at most 1,096 days.
    pub to: Date,
}

impl RangeParams {
    /// Fails if the range ends before it starts, or is too long.
    pub fn checked(self) -> Result<DateRange, Invalid> {
        let range = DateRange::new(self.from, self.to);
        validate_range(range, "to").map(|()| range)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct DailyStats {
    /// One for each date of the range, earliest first.
    pub days: Vec<DayStats>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct DayStats {
    pub date: Date,
    /// Those who checked in on that date.
    pub count: u32,
    /// Those for whom it is the earliest checked-in day.
    pub new: u32,
    /// Those who made that date up later. They are not in `count`.
    pub made_up: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Count {
    /// How many users. Each counts once.
    pub count: u32,
}

/// How a program's users stand, each on their own clock.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Standings {
    /// Those whose own today is done.
    pub done_today: u32,
    /// Those with a streak alive, whose own today is due and not done.
    pub at_risk: u32,
    /// Those whose current streak is a day or more.
    pub streaks_alive: u32,
    /// Those streaks by length, shortest first. A length that nobody has is left out.
    pub streak_lengths: Vec<StreakCount>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct StreakCount {
    /// The length.
    pub days: u32,
    /// How many users have a current streak of exactly that length.
    pub count: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct PaidStats {
    /// One for each date of the range, earliest first.
    pub days: Vec<DayPaid>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct DayPaid {
    /// The date that the rewards were for, which for a make-up is before it was paid.
    pub date: Date,
    /// The points of all rewards. Grants are not rewards, and costs are not taken off.
    pub points: i64,
    /// The items of those rewards.
    pub items: Items,
}

/// The dates that it is now for a program and its users.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Dates {
    /// Each date before this one has ended for everybody.
    pub earliest: Date,
    /// In the program's own zone.
    pub today: Date,
    /// The last date that has begun for anybody.
    pub latest: Date,
}

impl Dates {
    /// Wide enough for both.
    #[must_use]
    pub fn with(self, other: Self) -> Self {
        Self { earliest: self.earliest.min(other.earliest), latest: self.latest.max(other.latest), ..self }
    }
}

impl From<Date> for Dates {
    fn from(today: Date) -> Self {
        Self { earliest: today, today, latest: today }
    }
}

/// Who belongs to a period's cohort.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum CohortKind {
    #[default]
    New,
    Active,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
pub struct RetentionParams {
    /// The first cohort is the whole day, week or month that holds this date.
    pub from: Date,
    /// Included. A table has at most 400 cohorts and 1,096 days.
    pub to: Date,
    /// The length of a period.
    #[serde(default)]
    pub unit: Unit,
    #[serde(default)]
    pub cohort: CohortKind,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Retention {
    /// One for each period that has begun for some user, earliest first.
    pub cohorts: Vec<Cohort>,
    /// How many are in any of the cohorts. An active user is in several, and counts once here.
    pub users: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Cohort {
    pub start: Date,
    /// How many users are in it.
    pub size: u32,
    /// Entry k counts those active exactly k units later.
    pub retained: Vec<u32>,
    /// Whether this period's days in the range have ended for every user. Until then its `size` can grow, and so
    /// can the entry for it in each earlier cohort.
    pub over: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct SegmentRequest {
    pub query: Query,
    /// 100 by default, and at most 10,000. With 0, only the count comes back.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub limit: Option<u32>,
    /// The `next_cursor` of the page before.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cursor: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Segment {
    /// All who match, on every page.
    pub count: u32,
    /// The ids on this page.
    pub users: Vec<UserId>,
    /// `null` on the last page.
    pub next_cursor: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Ranking {
    /// The current streak.
    #[default]
    Streak,
    /// Done days.
    Total,
    /// The balance.
    Points,
    /// Done days of the month that it is in the program's zone.
    Month,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
pub struct LeaderboardParams {
    /// What to rank by.
    #[serde(default)]
    pub by: Ranking,
    /// With a key: whose rank to give as `you`.
    pub user: Option<UserId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Leaderboard {
    pub as_of: Instant,
    /// The month that `by=month` ranks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub month: Option<Month>,
    /// Best first.
    pub entries: Vec<Leader>,
    /// The user's own place, also outside the top 100. Without a display name, it is the one that they would have.
    /// It is left out while their value is 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub you: Option<Standing>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Standing {
    /// Outside the top 100 it is close, and not exact, once users have over 10,000 different values.
    pub rank: u32,
    /// What is ranked.
    pub value: i64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Leader {
    /// Equal values share a rank.
    pub rank: u32,
    /// `null` if they have none.
    pub display_name: Option<String>,
    /// The streak, the done days or the balance, as `by` says.
    pub value: i64,
    /// Given to keys, and not to users' tokens.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub user: Option<UserId>,
    /// On the caller's own row, and left out of the others.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub you: bool,
}
