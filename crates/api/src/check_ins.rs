//! One user in one program.

use daybit_core::member::{NextReward, Repair, Rescue, WeekProgress};
use daybit_core::rules::Boost;
use daybit_core::{
    Date, DateRange, DayStatus, Entry, History, Instant, Items, Mask, Month, MonthMasks, Streak,
    StreakLengths, Weekday,
};
use serde::{Deserialize, Serialize, Serializer};

use crate::days::Progress;
use crate::{Name, UserId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Summary {
    pub user: UserId,
    pub program: Name,
    /// Rises with each change, and is 0 before the first. Pass it as `?revision=` to read from KV.
    pub revision: i64,
    /// The revision at which a month before this one last changed. As `?revision=`, it is enough for those months.
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(required))]
    pub history_revision: i64,
    /// The server's clock, so that a client need not trust its own.
    pub now: Instant,
    pub today: Date,
    /// The zone that the user's days follow in this program.
    pub time_zone: String,
    pub day_ends_at: Instant,
    /// Whether the program takes check-ins today: false before `starts_on` and after `ends_on`.
    #[serde(default = "true_unless_said")]
    #[cfg_attr(feature = "openapi", schema(required))]
    pub open: bool,
    /// Whether the user's own today is done.
    pub checked_in_today: bool,
    /// False on a rest day, in a pause and outside a campaign. Doing the day does not change it.
    #[serde(default = "true_unless_said")]
    #[cfg_attr(feature = "openapi", schema(required))]
    pub due_today: bool,
    /// Where the program has a schedule.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub week: Option<WeekProgress>,
    /// Where the program has a goal.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub progress: Option<Progress>,
    /// The pause that today is in, the user's or everyone's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pause: Option<DateRange>,
    /// Where users may pause: how many more days of this year this one may.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pause_days_left: Option<u32>,
    /// The current streak and the longest.
    pub streak: StreakLengths,
    /// When the current streak becomes 0 if the user does nothing more, with their freezes counted. It is `null`
    /// without a streak, and in the year 2999 for one that outlasts its campaign.
    #[serde(default)]
    pub streak_ends_at: Option<Instant>,
    /// All done days: checked in or made up.
    pub total_days: u32,
    pub first_day: Option<Date>,
    /// The month that holds today.
    pub month: MonthView,
    /// The balance.
    pub points: i64,
    /// Those that the user holds. It is there if the program has items.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub items: Option<Items>,
    /// Where the cycle has several days: which of them today is, counted from 1, done or not.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cycle_day: Option<u32>,
    /// Those that apply to this user today.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub boosts: Vec<Boost>,
    /// How many are held.
    pub freezes: u32,
    /// How many more the user may make this month.
    pub make_ups_left: u32,
    pub next_reward: Option<NextReward>,
    pub rescue: Option<Rescue>,
    /// The badge's path under the deployment's address, while it is on.
    pub badge: Option<String>,
}

/// For a summary that a browser saved without the field.
fn true_unless_said() -> bool {
    true
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct MonthView {
    pub month: Month,
    /// The done days.
    pub mask: Mask,
    pub made_up_mask: Mask,
    pub excused_mask: Mask,
    /// The excused days that were rest days, if there are any.
    #[serde(default, skip_serializing_if = "Mask::is_empty")]
    pub rest_mask: Mask,
    /// The excused days that were in a pause, if there are any.
    #[serde(default, skip_serializing_if = "Mask::is_empty")]
    pub paused_mask: Mask,
    /// How many of its days are done.
    pub count: u32,
    pub first: Option<Date>,
    pub last: Option<Date>,
    /// Each day's status, from the first.
    pub days: Vec<DayStatus>,
}

impl MonthView {
    pub fn of(history: &History, month: Month) -> Self {
        let masks = history.month(month);
        Self {
            month,
            mask: masks.mask,
            made_up_mask: masks.made_up_mask,
            excused_mask: masks.excused_mask,
            rest_mask: masks.rest_mask,
            paused_mask: masks.paused_mask,
            count: masks.mask.count(),
            first: masks.mask.first().map(|day| month.date(day)),
            last: masks.mask.last().map(|day| month.date(day)),
            days: (1..=month.day_count()).map(|day| masks.status(day)).collect(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct WeekView {
    pub start: Date,
    /// The done days; bit 0 is `start`.
    pub mask: Mask,
    /// How many of its days are done.
    pub count: u32,
    /// Each day's status, from the first.
    pub days: Vec<DayStatus>,
}

impl WeekView {
    pub fn of(history: &History, date: Date, week_starts_on: Weekday) -> Self {
        let week = DateRange::week_of(date, week_starts_on);
        let mask = history.week(week.from);
        Self { start: week.from, mask, count: mask.count(), days: history.statuses(week) }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct DayView {
    pub date: Date,
    /// What is recorded for the day.
    pub status: DayStatus,
    /// What the day's activities add up to. It is not in KV, so a read with a `revision` lacks it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub amount: Option<u32>,
    /// For the user and the backend alone. A read with a `revision` lacks it too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct HistoryView {
    /// The member's revision that these months are from.
    pub revision: i64,
    #[serde(serialize_with = "with_all_masks")]
    pub months: History,
    /// Earliest first.
    pub streaks: Vec<Streak>,
}

/// Storage leaves out empty masks, which halves a long history. A reply spells out the usual three.
fn with_all_masks<S: Serializer>(history: &History, serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct AllMasks {
        mask: Mask,
        made_up_mask: Mask,
        excused_mask: Mask,
        #[serde(skip_serializing_if = "Mask::is_empty")]
        rest_mask: Mask,
        #[serde(skip_serializing_if = "Mask::is_empty")]
        paused_mask: Mask,
    }
    serializer.collect_map(history.months().map(
        |(month, MonthMasks { mask, made_up_mask, excused_mask, rest_mask, paused_mask })| {
            (month, AllMasks { mask, made_up_mask, excused_mask, rest_mask, paused_mask })
        },
    ))
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
pub struct RevisionParams {
    /// Lets KV answer if its copy has reached this revision. 0 accepts any copy.
    pub revision: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
pub struct HistoryParams {
    /// Lets KV answer if its copy has reached this revision. 0 accepts any copy.
    pub revision: Option<u64>,
    /// Only the months before this one. With the summary's month, its `history_revision` is enough.
    pub before: Option<Month>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct CheckIn {
    /// The day that the caller believes it is. With it, a retry after midnight cannot mark the wrong day.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub date: Option<Date>,
    /// Adopted only by a user who has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(examples("Asia/Shanghai")))]
    pub time_zone: Option<String>,
    /// `false` marks the day and pays nothing for it, now or later. A user's token cannot send it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pay: Option<bool>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct MakeUp {
    pub date: Date,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct CheckInReply {
    pub date: Date,
    /// False for a repeat.
    pub created: bool,
    /// What this call paid. It is empty in a repeat.
    pub rewards: Vec<Entry>,
    /// All that this call added to the ledger, oldest first: the rewards, and a make-up's cost too.
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(required))]
    pub entries: Vec<Entry>,
    /// The user in this program, after the change.
    pub summary: Summary,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct RepairDay {
    pub status: Repair,
    /// At most 500 characters. The user can read it. A key whose role is `support` must give one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
pub struct LedgerParams {
    /// Only the entries about this day.
    pub date: Option<Date>,
    /// 100 by default, and at most 1,000.
    pub limit: Option<u32>,
    /// The `next_cursor` of the page before.
    pub cursor: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct LedgerPage {
    /// Newest first.
    pub entries: Vec<Entry>,
    /// `null` on the last page.
    pub next_cursor: Option<String>,
}

/// It has at least one of `points`, `items` and `freezes`. What is positive is granted, and what is negative is spent.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct Adjustment {
    /// What to add to the balance.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(examples(50)))]
    pub points: Option<i64>,
    #[serde(default, skip_serializing_if = "Items::is_empty")]
    pub items: Items,
    /// A grant cannot take the user past the program's `max_held`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub freezes: Option<i32>,
    /// At most 500 characters. The user can read it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct AdjustmentReply {
    /// The grant or spend, as the ledger has it.
    pub entry: Entry,
    /// The balance.
    pub points: i64,
    /// Those that the user now holds, if the entry has any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub items: Option<Items>,
    /// Those that the user now holds, if the entry has any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub freezes: Option<u32>,
}
