//! A program's rules, as the operator writes them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Date, DayClock, DayStart, Invalid, Refusal, UserAccess, Weekday, text};

pub const MAX_POINTS: i64 = 1_000_000_000;
pub const MAX_NAME_CHARS: usize = 100;
pub const MAX_POINTS_LABEL_CHARS: usize = 20;
pub const MAX_CYCLE_DAYS: usize = 366;
pub const MAX_THRESHOLDS: usize = 100;
pub const MAX_THRESHOLD_DAYS: u32 = 100_000;
pub const MAX_MAKE_UP_DAYS: u32 = 366;
pub const MAX_MAKE_UPS_PER_MONTH: u32 = 1000;
pub const MAX_FREEZES: u32 = 366;

/// Points, by the number of days that wins them.
pub type Thresholds = BTreeMap<u32, i64>;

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
    /// Left out, it is `write` for a new program, and else stays.
    pub user_access: UserAccess,
    /// For users without a zone of their own.
    pub time_zone: String,
    /// When false, everyone's day starts at midnight in `time_zone`.
    pub user_time_zones: bool,
    /// The first day of a week, for calendars, weekly rewards and statistics.
    pub week_starts_on: Weekday,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub starts_on: Option<Date>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ends_on: Option<Date>,
    /// What check-ins pay. Without it they pay nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rewards: Option<Rewards>,
    /// How users may fill in a missed day. Without it they cannot.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub make_ups: Option<MakeUpRules>,
    /// How users get freezes, each of which covers a missed day. Without it there are none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub freezes: Option<FreezeRules>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default)]
#[cfg_attr(feature = "strict", serde(deny_unknown_fields))]
pub struct Rewards {
    /// A cycle: day n of a streak pays entry (n-1) mod its length.
    pub daily: Vec<i64>,
    /// Points by longest streak, paid once ever.
    #[cfg_attr(feature = "openapi", schema(value_type = BTreeMap<String, i64>))]
    pub streak: Thresholds,
    /// Points by done days in a week, paid once a week.
    #[cfg_attr(feature = "openapi", schema(value_type = BTreeMap<String, i64>))]
    pub week_total: Thresholds,
    /// Points by done days in a month, paid once a month.
    #[cfg_attr(feature = "openapi", schema(value_type = BTreeMap<String, i64>))]
    pub month_total: Thresholds,
    /// Points by all done days, paid once ever.
    #[cfg_attr(feature = "openapi", schema(value_type = BTreeMap<String, i64>))]
    pub total: Thresholds,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "strict", serde(deny_unknown_fields))]
pub struct MakeUpRules {
    /// How many days back a make-up can reach.
    pub within_days: u32,
    /// Counted in the month in which the make-up is asked for.
    pub per_month: u32,
    /// The points that one make-up takes.
    #[serde(default)]
    pub cost: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "strict", serde(deny_unknown_fields))]
pub struct FreezeRules {
    /// Left out, freezes cannot be earned.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub earn_every: Option<u32>,
    /// How many freezes a user can hold at once.
    pub max_held: u32,
    /// Left out, freezes cannot be bought.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cost: Option<i64>,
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
        }
    }
}

impl Rules {
    /// The rules that the program `daily` starts with.
    pub fn daily() -> Self {
        Self {
            name: "Daily check-in".to_owned(),
            rewards: Some(Rewards {
                daily: vec![10],
                streak: [(3, 20), (7, 50), (30, 300)].into(),
                week_total: Thresholds::new(),
                month_total: [(20, 100)].into(),
                total: [(100, 500)].into(),
            }),
            make_ups: Some(MakeUpRules { within_days: 7, per_month: 3, cost: 20 }),
            freezes: Some(FreezeRules { earn_every: Some(7), max_held: 2, cost: Some(100) }),
            ..Self::default()
        }
    }

    pub fn calendar(&self) -> Calendar {
        let Self { user_time_zones, starts_on, ends_on, .. } = *self;
        Calendar { time_zone: self.time_zone.clone(), user_time_zones, starts_on, ends_on }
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
            Invalid::unless_short(label, MAX_POINTS_LABEL_CHARS, "points_label")?;
            let is_plain = !text::is_blank(label) && !label.contains(text::is_control);
            Invalid::unless(is_plain, "points_label", "must be visible text, without control characters")?;
        }
        if let (Some(start), Some(end)) = (self.starts_on, self.ends_on) {
            Invalid::unless(start <= end, "ends_on", "must not be before starts_on")?;
        }
        if let Some(rewards) = &self.rewards {
            rewards.validate().map_err(|invalid| invalid.inside("rewards"))?;
        }
        if let Some(make_ups) = self.make_ups {
            Invalid::unless_within(make_ups.within_days, 1..=MAX_MAKE_UP_DAYS, "make_ups.within_days")?;
            Invalid::unless_within(make_ups.per_month, 1..=MAX_MAKE_UPS_PER_MONTH, "make_ups.per_month")?;
            Invalid::unless_within(make_ups.cost, 0..=MAX_POINTS, "make_ups.cost")?;
        }
        if let Some(freezes) = self.freezes {
            let earn_every = freezes.earn_every.unwrap_or(1);
            Invalid::unless_within(earn_every, 1..=MAX_THRESHOLD_DAYS, "freezes.earn_every")?;
            Invalid::unless_within(freezes.max_held, 1..=MAX_FREEZES, "freezes.max_held")?;
            Invalid::unless_within(freezes.cost.unwrap_or(0), 0..=MAX_POINTS, "freezes.cost")?;
        }
        Ok(())
    }
}

impl Rewards {
    /// What the cycle pays over a whole streak of this length.
    pub fn cycle_total(&self, length: u32) -> i64 {
        let Some(rounds) = (length as usize).checked_div(self.daily.len()) else { return 0 };
        let rest = &self.daily[..length as usize % self.daily.len()];
        rounds as i64 * self.daily.iter().sum::<i64>() + rest.iter().sum::<i64>()
    }

    /// The entry of the cycle that pays day `streak_day` of a streak, counted from 1.
    pub fn cycle_index(&self, streak_day: u32) -> Option<usize> {
        (streak_day.checked_sub(1)? as usize).checked_rem(self.daily.len())
    }

    fn validate(&self) -> Result<(), Invalid> {
        let cycle_fits = self.daily.len() <= MAX_CYCLE_DAYS;
        Invalid::unless(cycle_fits, "daily", format_args!("must have at most {MAX_CYCLE_DAYS} entries"))?;
        for (index, &points) in self.daily.iter().enumerate() {
            Invalid::unless_within(points, 0..=MAX_POINTS, format_args!("daily[{index}]"))?;
        }
        for (field, thresholds, most_days) in [
            ("streak", &self.streak, MAX_THRESHOLD_DAYS),
            ("week_total", &self.week_total, 7),
            ("month_total", &self.month_total, 31),
            ("total", &self.total, MAX_THRESHOLD_DAYS),
        ] {
            let few_enough = thresholds.len() <= MAX_THRESHOLDS;
            Invalid::unless(
                few_enough,
                field,
                format_args!("must have at most {MAX_THRESHOLDS} thresholds"),
            )?;
            for (&days, &points) in thresholds {
                let field = format!("{field}.{days}");
                let reachable = (1..=most_days).contains(&days);
                Invalid::unless(
                    reachable,
                    &field,
                    format_args!("must be a threshold of 1 to {most_days} days"),
                )?;
                Invalid::unless_within(points, 0..=MAX_POINTS, &field)?;
            }
        }
        Ok(())
    }
}

/// The part of the rules that decides days: whose clock counts, and which dates do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Calendar {
    pub time_zone: String,
    pub user_time_zones: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub starts_on: Option<Date>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ends_on: Option<Date>,
}

impl Calendar {
    pub fn is_open_on(&self, date: Date) -> bool {
        self.starts_on.is_none_or(|start| start <= date) && !self.has_ended_by(date)
    }

    pub fn has_ended_by(&self, date: Date) -> bool {
        self.ends_on.is_some_and(|end| end < date)
    }

    /// The date on which streaks are read: today, or at most the day after a campaign.
    pub fn streak_date(&self, today: Date) -> Date {
        self.ends_on.map_or(today, |end| today.min(end + 1))
    }

    pub fn clock_for(&self, user_zone: Option<&str>, day_starts_at: DayStart) -> DayClock {
        if self.user_time_zones {
            DayClock { time_zone: user_zone.unwrap_or(&self.time_zone).to_owned(), day_starts_at }
        } else {
            DayClock::midnight(&self.time_zone)
        }
    }
}
