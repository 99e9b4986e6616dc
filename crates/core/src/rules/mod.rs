//! A program's rules, as the operator writes them.

mod boosts;
mod calendar;
mod rewards;
mod schedule;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use boosts::{Boost, MAX_BOOST_PERCENT, MAX_BOOSTS, MAX_TAG_CHARS, boosted, validate_tag};
pub use calendar::{Calendar, MAX_PAUSE_DAYS, validate_pause};
pub use rewards::{CycleBy, Rewards, Thresholds};
pub use schedule::Schedule;

use crate::{Date, DateRange, DayStart, Invalid, Prize, Refusal, UserAccess, Weekday, text};

pub const MAX_POINTS: i64 = 1_000_000_000;
pub const MAX_NAME_CHARS: usize = 100;
pub const MAX_POINTS_LABEL_CHARS: usize = 20;
pub const MAX_CYCLE_DAYS: usize = 366;
pub const MAX_THRESHOLDS: usize = 100;
pub const MAX_THRESHOLD_DAYS: u32 = 100_000;
pub const MAX_MAKE_UP_DAYS: u32 = 366;
pub const MAX_MAKE_UPS_PER_MONTH: u32 = 1000;
pub const MAX_FREEZES: u32 = 366;
/// Of a goal, and of an activity.
pub const MAX_AMOUNT: u32 = 1_000_000_000;
pub const MAX_UNIT_CHARS: usize = 20;
pub const MAX_LATE_HOURS: u32 = 168;
pub const MAX_PAUSE_DAYS_PER_YEAR: u32 = 366;
pub const MAX_PROGRAM_PAUSES: usize = 50;
pub const MAX_ITEMS: usize = 50;
pub const MAX_ITEM_LABEL_CHARS: usize = 60;
/// Of one item in one prize or cost.
pub const MAX_ITEM_COUNT: i64 = 1_000_000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(examples(Rules::daily)))]
#[serde(default)]
#[cfg_attr(feature = "strict", serde(deny_unknown_fields))]
pub struct Rules {
    /// What users see. Left out, it is the program's name in the path.
    pub name: String,
    /// What users see in place of "points", such as 金币. At most 20 characters.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub points_label: Option<String>,
    /// Left out, it stays. For a new program it is then `write`, or `read` if the program has a `goal`.
    pub user_access: UserAccess,
    /// For users without a zone of their own.
    pub time_zone: String,
    /// When false, everyone's day starts at midnight in `time_zone`.
    pub user_time_zones: bool,
    /// The first day of a week, for calendars, schedules, weekly rewards and statistics.
    pub week_starts_on: Weekday,
    /// The first day of a campaign.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub starts_on: Option<Date>,
    /// The last day of a campaign.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ends_on: Option<Date>,
    /// Left out, nothing is paid.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rewards: Option<Rewards>,
    /// Left out, no day can be made up.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub make_ups: Option<MakeUpRules>,
    /// Left out, freezes are neither earned nor sold.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub freezes: Option<FreezeRules>,
    /// Left out, every day is due.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub schedule: Option<Schedule>,
    /// Left out, a check-in or any activity does the day.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<Goal>,
    /// For how many hours after a day has ended the backend may still send its activities. At most 168.
    #[serde(skip_serializing_if = "is_default")]
    pub late_hours: u32,
    /// Left out, only the backend can pause a user.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pauses: Option<PauseRules>,
    /// Whether users may undo today's check-in, and write notes on their days.
    #[serde(skip_serializing_if = "is_default")]
    pub user_edits: bool,
    /// Left out, only users who chose a time are reminded.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reminders: Option<Reminders>,
    /// What prizes and costs may hold beside points, by name.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub items: BTreeMap<String, Item>,
    /// Each multiplies the daily points of the days and users that it applies to.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub boosts: Vec<Boost>,
    /// The pauses for everyone, by id. Only their own routes change them.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub paused: BTreeMap<String, DateRange>,
}

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "strict", serde(deny_unknown_fields))]
pub struct MakeUpRules {
    /// How many days back a make-up may reach.
    pub within_days: u32,
    /// Counted in the month in which the make-up is asked for.
    pub per_month: u32,
    /// Nothing by default.
    #[serde(default)]
    pub cost: Prize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "strict", serde(deny_unknown_fields))]
pub struct FreezeRules {
    /// Left out, freezes cannot be earned.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub earn_every: Option<u32>,
    /// The most that a user can hold.
    pub max_held: u32,
    /// Left out, freezes cannot be bought.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cost: Option<Prize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "strict", serde(deny_unknown_fields))]
pub struct Goal {
    /// A day is checked in once its activities add up to this.
    pub amount: u32,
    /// What users see after the number, such as "lessons". At most 20 characters.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unit: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "strict", serde(deny_unknown_fields))]
pub struct PauseRules {
    /// How many days of a calendar year a user may pause by themselves.
    pub days_per_year: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "strict", serde(deny_unknown_fields))]
pub struct Reminders {
    /// On each user's own clock, unless they chose another time.
    pub at: DayStart,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "strict", serde(deny_unknown_fields))]
pub struct Item {
    /// What users see. At most 60 characters.
    pub label: String,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            name: String::new(),
            points_label: None,
            user_access: UserAccess::Write,
            time_zone: "UTC".to_owned(),
            user_time_zones: true,
            week_starts_on: Weekday::Monday,
            starts_on: None,
            ends_on: None,
            rewards: None,
            make_ups: None,
            freezes: None,
            schedule: None,
            goal: None,
            late_hours: 0,
            pauses: None,
            user_edits: false,
            reminders: None,
            items: BTreeMap::new(),
            boosts: Vec::new(),
            paused: BTreeMap::new(),
        }
    }
}

impl Rules {
    /// The rules that the program `daily` starts with.
    pub fn daily() -> Self {
        let thresholds =
            |all: &[(u32, i64)]| all.iter().map(|&(days, points)| (days, points.into())).collect();
        Self {
            name: "Daily check-in".to_owned(),
            rewards: Some(Rewards {
                daily: vec![10.into()],
                streak: thresholds(&[(3, 20), (7, 50), (30, 300)]),
                month_total: thresholds(&[(20, 100)]),
                total: thresholds(&[(100, 500)]),
                ..Rewards::default()
            }),
            make_ups: Some(MakeUpRules { within_days: 7, per_month: 3, cost: 20.into() }),
            freezes: Some(FreezeRules { earn_every: Some(7), max_held: 2, cost: Some(100.into()) }),
            ..Self::default()
        }
    }

    /// Refuses a date outside the campaign.
    pub fn check_open_on(&self, date: Date) -> Result<(), Refusal> {
        match (self.starts_on, self.ends_on) {
            (Some(start), _) if date < start => Err(Refusal::NotStarted(start)),
            (_, Some(end)) if date > end => Err(Refusal::Ended(end)),
            _ => Ok(()),
        }
    }

    /// Checks everything but the zone's name, which only the runtime knows.
    pub fn validate(&self) -> Result<(), Invalid> {
        Invalid::unless_short(&self.name, MAX_NAME_CHARS, "name")?;
        if let Some(label) = &self.points_label {
            validate_label(label, MAX_POINTS_LABEL_CHARS, "points_label")?;
        }
        self.validate_days()?;
        self.validate_prizes()
    }

    fn validate_days(&self) -> Result<(), Invalid> {
        if let (Some(start), Some(end)) = (self.starts_on, self.ends_on) {
            Invalid::unless(start <= end, "ends_on", "must not be before starts_on")?;
        }
        self.schedule.as_ref().map_or(Ok(()), Schedule::validate)?;
        if let Some(Goal { amount, unit }) = &self.goal {
            Invalid::unless_within(*amount, 1..=MAX_AMOUNT, "goal.amount")?;
            unit.as_ref().map_or(Ok(()), |unit| validate_label(unit, MAX_UNIT_CHARS, "goal.unit"))?;
        }
        Invalid::unless_within(self.late_hours, 0..=MAX_LATE_HOURS, "late_hours")?;
        if let Some(PauseRules { days_per_year }) = self.pauses {
            Invalid::unless_within(days_per_year, 1..=MAX_PAUSE_DAYS_PER_YEAR, "pauses.days_per_year")?;
        }
        Invalid::unless_few(self.paused.len(), MAX_PROGRAM_PAUSES, "paused", "pauses")?;
        self.paused.values().try_for_each(|&days| validate_pause(days).map_err(|it| it.inside("paused")))
    }

    fn validate_prizes(&self) -> Result<(), Invalid> {
        Invalid::unless_few(self.items.len(), MAX_ITEMS, "items", "items")?;
        for (name, Item { label }) in &self.items {
            let reason = format_args!("must name each item with {}", text::NAME_FORM);
            Invalid::unless(text::is_name(name), "items", reason)?;
            validate_label(label, MAX_ITEM_LABEL_CHARS, &format!("items.{name}.label"))?;
        }
        if let Some(rewards) = &self.rewards {
            rewards.validate(self).map_err(|invalid| invalid.inside("rewards"))?;
        }
        if let Some(make_ups) = &self.make_ups {
            Invalid::unless_within(make_ups.within_days, 1..=MAX_MAKE_UP_DAYS, "make_ups.within_days")?;
            Invalid::unless_within(make_ups.per_month, 1..=MAX_MAKE_UPS_PER_MONTH, "make_ups.per_month")?;
            self.validate_prize(&make_ups.cost, "make_ups.cost")?;
        }
        if let Some(freezes) = &self.freezes {
            let earn_every = freezes.earn_every.unwrap_or(1);
            Invalid::unless_within(earn_every, 1..=MAX_THRESHOLD_DAYS, "freezes.earn_every")?;
            Invalid::unless_within(freezes.max_held, 1..=MAX_FREEZES, "freezes.max_held")?;
            freezes.cost.as_ref().map_or(Ok(()), |cost| self.validate_prize(cost, "freezes.cost"))?;
        }
        Invalid::unless_few(self.boosts.len(), MAX_BOOSTS, "boosts", "boosts")?;
        let mut boosts = self.boosts.iter().enumerate();
        boosts.try_for_each(|(index, it)| {
            it.validate().map_err(|it| it.inside(format_args!("boosts[{index}]")))
        })
    }

    fn validate_prize(&self, prize: &Prize, field: &str) -> Result<(), Invalid> {
        Invalid::unless_within(prize.points, 0..=MAX_POINTS, field)?;
        prize.items.iter().try_for_each(|(name, count)| {
            self.check_declares(name).map_err(|invalid| invalid.inside(field))?;
            Invalid::unless_within(count, 1..=MAX_ITEM_COUNT, format_args!("{field}.items.{name}"))
        })
    }

    /// Fails for an item that the program's `items` does not have.
    pub fn check_declares(&self, item: &str) -> Result<(), Invalid> {
        let reason = format_args!("names {item:.64}, which is not among the program's `items`");
        Invalid::unless(self.items.contains_key(item), "items", reason)
    }
}

fn validate_label(label: &str, most_chars: usize, field: &str) -> Result<(), Invalid> {
    Invalid::unless_short(label, most_chars, field)?;
    let is_plain = !text::is_blank(label) && !label.contains(text::is_control);
    Invalid::unless(is_plain, field, "must be visible text, without control characters")
}
