//! A program's rules as they are being typed.

use std::fmt::Display;

use daybit_core::rules::{FreezeRules, MakeUpRules, Rewards, Thresholds};
use daybit_core::{Items, Prize, Rules, UserAccess, Weekday};

use crate::mistake::{Mistake, Reason, optional, required};

/// In the order of [`Draft::thresholds`].
pub const THRESHOLD_FIELDS: [&str; 4] =
    ["rewards.streak", "rewards.week_total", "rewards.month_total", "rewards.total"];

/// The field of one day of the cycle, counted from 0.
pub fn cycle_field(at: usize) -> String {
    format!("rewards.daily[{at}]")
}

#[derive(Clone, Default)]
pub struct CycleDay {
    items: Items,
    pub points: String,
}

#[derive(Clone, Default)]
pub struct Threshold {
    items: Items,
    pub days: String,
    pub points: String,
}

/// A part that is switched off keeps its values, so switching it on again loses nothing.
#[derive(Clone)]
pub struct Draft {
    /// For the rules that the form has no field for.
    first: Rules,
    pub name: String,
    pub points_label: String,
    pub user_access: UserAccess,
    pub time_zone: String,
    pub user_time_zones: bool,
    pub week_starts_on: Weekday,
    pub starts_on: String,
    pub ends_on: String,
    pub has_rewards: bool,
    pub cycle: Vec<CycleDay>,
    pub thresholds: [Vec<Threshold>; 4],
    pub has_make_ups: bool,
    pub within_days: String,
    pub per_month: String,
    pub make_up_cost: String,
    pub has_freezes: bool,
    pub earn_every: String,
    pub max_held: String,
    pub freeze_cost: String,
}

impl Draft {
    pub fn of(rules: Rules) -> Self {
        let Rules {
            name,
            points_label,
            user_access,
            time_zone,
            user_time_zones,
            week_starts_on,
            starts_on,
            ends_on,
            rewards,
            make_ups,
            freezes,
            ..
        } = rules.clone();
        let (has_rewards, usual) = (rewards.is_some(), Rules::daily());
        let Rewards { daily, streak, week_total, month_total, total, .. } = rewards.unwrap_or_default();
        let (shown_make_ups, shown_freezes) =
            (make_ups.clone().or(usual.make_ups), freezes.clone().or(usual.freezes));
        let [within_days, per_month, make_up_cost] = shown_make_ups
            .map(|MakeUpRules { within_days, per_month, cost }| {
                [within_days.to_string(), per_month.to_string(), cost.points.to_string()]
            })
            .unwrap_or_default();
        let [earn_every, max_held, freeze_cost] = shown_freezes
            .map(|FreezeRules { earn_every, max_held, cost }| {
                [typed(earn_every), max_held.to_string(), typed(cost.map(|cost| cost.points))]
            })
            .unwrap_or_default();
        let row = |(days, Prize { points, items }): (u32, Prize)| Threshold {
            items,
            days: days.to_string(),
            points: points.to_string(),
        };
        Self {
            first: rules,
            name,
            points_label: typed(points_label),
            user_access,
            time_zone,
            user_time_zones,
            week_starts_on,
            starts_on: typed(starts_on),
            ends_on: typed(ends_on),
            has_rewards,
            cycle: daily
                .into_iter()
                .map(|Prize { points, items }| CycleDay { items, points: points.to_string() })
                .collect(),
            thresholds: [streak, week_total, month_total, total]
                .map(|rows| rows.into_iter().map(row).collect()),
            has_make_ups: make_ups.is_some(),
            within_days,
            per_month,
            make_up_cost,
            has_freezes: freezes.is_some(),
            earn_every,
            max_held,
            freeze_cost,
        }
    }

    pub fn rules(&self) -> Result<Rules, Mistake> {
        let rules = Rules {
            name: self.name.clone(),
            points_label: optional(&self.points_label, "points_label")?,
            user_access: self.user_access,
            time_zone: self.time_zone.clone(),
            user_time_zones: self.user_time_zones,
            week_starts_on: self.week_starts_on,
            starts_on: optional(&self.starts_on, "starts_on")?,
            ends_on: optional(&self.ends_on, "ends_on")?,
            rewards: self.has_rewards.then(|| self.rewards()).transpose()?,
            make_ups: self.has_make_ups.then(|| self.make_ups()).transpose()?,
            freezes: self.has_freezes.then(|| self.freezes()).transpose()?,
            ..self.first.clone()
        };
        rules.validate()?;
        Ok(rules)
    }

    fn rewards(&self) -> Result<Rewards, Mistake> {
        let table = |kind: usize| thresholds(&self.thresholds[kind], THRESHOLD_FIELDS[kind]);
        Ok(Rewards {
            daily: cycle(&self.cycle)?,
            streak: table(0)?,
            week_total: table(1)?,
            month_total: table(2)?,
            total: table(3)?,
            ..self.first.rewards.clone().unwrap_or_default()
        })
    }

    fn make_ups(&self) -> Result<MakeUpRules, Mistake> {
        Ok(MakeUpRules {
            within_days: required(&self.within_days, "make_ups.within_days")?,
            per_month: required(&self.per_month, "make_ups.per_month")?,
            cost: Prize {
                points: required(&self.make_up_cost, "make_ups.cost")?,
                ..self.first.make_ups.clone().map(|rules| rules.cost).unwrap_or_default()
            },
        })
    }

    fn freezes(&self) -> Result<FreezeRules, Mistake> {
        Ok(FreezeRules {
            earn_every: optional(&self.earn_every, "freezes.earn_every")?,
            max_held: required(&self.max_held, "freezes.max_held")?,
            cost: optional(&self.freeze_cost, "freezes.cost")?.map(|points| Prize {
                points,
                ..self.first.freezes.clone().and_then(|rules| rules.cost).unwrap_or_default()
            }),
        })
    }
}

fn typed(value: Option<impl Display>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn cycle(days: &[CycleDay]) -> Result<Vec<Prize>, Mistake> {
    days.iter()
        .enumerate()
        .map(|(at, day)| {
            Ok(Prize { points: required(&day.points, &cycle_field(at))?, items: day.items.clone() })
        })
        .collect()
}

fn thresholds(rows: &[Threshold], field: &str) -> Result<Thresholds, Mistake> {
    let mut table = Thresholds::new();
    for row in rows.iter().filter(|row| !(row.days.trim().is_empty() && row.points.trim().is_empty())) {
        let days = required(&row.days, field)?;
        if table
            .insert(days, Prize { points: required(&row.points, field)?, items: row.items.clone() })
            .is_some()
        {
            return Err(Mistake::new(field, Reason::RepeatedDays(days)));
        }
    }
    Ok(table)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rules_come_back_as_they_went_in() {
        let campaign = Rules {
            points_label: Some("金币".to_owned()),
            user_access: UserAccess::Read,
            starts_on: "2025-06-01".parse().ok(),
            ends_on: "2025-06-30".parse().ok(),
            rewards: Some(Rewards {
                daily: vec![0.into(), 5.into()],
                week_total: [(5, 0.into())].into(),
                ..Rewards::default()
            }),
            freezes: Some(FreezeRules { earn_every: None, max_held: 1, cost: Some(0.into()) }),
            ..Rules::default()
        };
        for rules in [Rules::default(), Rules::daily(), campaign] {
            assert_eq!(Draft::of(rules.clone()).rules(), Ok(rules));
        }
    }

    #[test]
    fn grouped_digits_are_a_mistake_in_their_own_day() {
        let days =
            ["800", "1,200"].map(|points| CycleDay { points: points.to_owned(), ..CycleDay::default() });
        assert_eq!(cycle(&days), Err(Mistake::at("rewards.daily[1]")));
    }
}
