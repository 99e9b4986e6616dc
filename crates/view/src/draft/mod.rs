//! A program's rules as they are being typed.

mod extras;
mod prizes;

use std::collections::BTreeMap;
use std::fmt::Display;

use daybit_core::rules::{CycleBy, FreezeRules, MakeUpRules, Rewards, Thresholds};
use daybit_core::{DateRange, Prize, Rules, UserAccess, Weekday};

pub use self::extras::{BoostRow, Extra, Extras};
pub use self::prizes::{ItemCount, ItemRow, PrizeAt, TypedPrize};
use crate::mistake::{Mistake, Reason, optional, required};

/// In the order of [`Draft::thresholds`].
pub const THRESHOLD_FIELDS: [&str; 4] =
    ["rewards.streak", "rewards.week_total", "rewards.month_total", "rewards.total"];

#[derive(Clone, Default)]
pub struct Threshold {
    pub days: String,
    pub prize: TypedPrize,
}

/// A part that is switched off keeps its values, so switching it on again loses nothing.
#[derive(Clone)]
pub struct Draft {
    pub name: String,
    pub points_label: String,
    /// `None` in a new program, until the operator chooses.
    pub user_access: Option<UserAccess>,
    pub time_zone: String,
    pub user_time_zones: bool,
    pub week_starts_on: Weekday,
    pub starts_on: String,
    pub ends_on: String,
    pub has_rewards: bool,
    pub cycle: Vec<TypedPrize>,
    pub thresholds: [Vec<Threshold>; 4],
    pub has_make_ups: bool,
    pub within_days: String,
    pub per_month: String,
    pub make_up_cost: TypedPrize,
    pub has_freezes: bool,
    pub earn_every: String,
    pub max_held: String,
    pub freeze_cost: TypedPrize,
    pub extras: Extras,
    /// The program's pauses. The form does not edit them, and passes them on as they were.
    paused: BTreeMap<String, DateRange>,
}

impl Draft {
    /// [`Self::rules`] names every field of the rules, so one that the form lacks does not compile.
    pub fn of(rules: Rules) -> Self {
        let (extras, usual) = (Extras::of(&rules), Rules::daily());
        let prize = |prize: &Prize| TypedPrize::of(prize, &extras.items);
        let rewards = rules.rewards.clone().unwrap_or_default();
        let make_ups = rules.make_ups.as_ref().or(usual.make_ups.as_ref());
        let freezes = rules.freezes.as_ref().or(usual.freezes.as_ref());
        let row = |(days, won): (&u32, &Prize)| Threshold { days: days.to_string(), prize: prize(won) };
        Self {
            name: rules.name,
            points_label: typed(rules.points_label),
            user_access: Some(rules.user_access),
            time_zone: rules.time_zone,
            user_time_zones: rules.user_time_zones,
            week_starts_on: rules.week_starts_on,
            starts_on: typed(rules.starts_on),
            ends_on: typed(rules.ends_on),
            has_rewards: rules.rewards.is_some(),
            cycle: rewards.daily.iter().map(prize).collect(),
            thresholds: [rewards.streak, rewards.week_total, rewards.month_total, rewards.total]
                .map(|rows| rows.iter().map(row).collect()),
            has_make_ups: rules.make_ups.is_some(),
            within_days: typed(make_ups.map(|it| it.within_days)),
            per_month: typed(make_ups.map(|it| it.per_month)),
            make_up_cost: make_ups.map(|it| prize(&it.cost)).unwrap_or_default(),
            has_freezes: rules.freezes.is_some(),
            earn_every: typed(freezes.and_then(|it| it.earn_every)),
            max_held: typed(freezes.map(|it| it.max_held)),
            freeze_cost: freezes.and_then(|it| it.cost.as_ref()).map(prize).unwrap_or_default(),
            extras,
            paused: rules.paused,
        }
    }

    pub fn rules(&self) -> Result<Rules, Mistake> {
        let extras = &self.extras;
        let rules = Rules {
            name: self.name.clone(),
            points_label: optional(&self.points_label, "points_label")?,
            user_access: self.access(),
            time_zone: self.time_zone.clone(),
            user_time_zones: self.user_time_zones,
            week_starts_on: self.week_starts_on,
            starts_on: optional(&self.starts_on, "starts_on")?,
            ends_on: optional(&self.ends_on, "ends_on")?,
            schedule: extras.schedule()?,
            goal: extras.goal()?,
            late_hours: extras.late_hours()?,
            reminders: extras.reminders()?,
            pauses: extras.pauses()?,
            user_edits: extras.has(Extra::UserEdits),
            items: self.items()?,
            rewards: self.has_rewards.then(|| self.rewards()).transpose()?,
            boosts: extras.boosts()?,
            make_ups: self.has_make_ups.then(|| self.make_ups()).transpose()?,
            freezes: self.has_freezes.then(|| self.freezes()).transpose()?,
            paused: self.paused.clone(),
        };
        rules.validate()?;
        Ok(rules)
    }

    /// Users who could write would report their own progress, so a goal takes that away by default.
    pub fn access(&self) -> UserAccess {
        let by_default = if self.extras.has(Extra::Goal) { UserAccess::Read } else { UserAccess::Write };
        self.user_access.unwrap_or(by_default)
    }

    pub fn cycle_by(&self) -> CycleBy {
        if self.extras.has(Extra::Counting) { self.extras.cycle_by } else { CycleBy::default() }
    }

    pub fn streak_repeats(&self) -> bool {
        self.extras.has(Extra::Counting) && self.extras.streak_repeats
    }

    fn rewards(&self) -> Result<Rewards, Mistake> {
        Ok(Rewards {
            daily: (0..self.cycle.len())
                .map(|day| self.prize(PrizeAt::Day(day)))
                .collect::<Result<_, _>>()?,
            cycle_by: self.cycle_by(),
            streak: self.table(0)?,
            streak_repeats: self.streak_repeats(),
            week_total: self.table(1)?,
            month_total: self.table(2)?,
            total: self.table(3)?,
        })
    }

    fn table(&self, kind: usize) -> Result<Thresholds, Mistake> {
        let (mut table, field) = (Thresholds::new(), THRESHOLD_FIELDS[kind]);
        for (row, Threshold { days, prize }) in self.thresholds[kind].iter().enumerate() {
            if days.trim().is_empty() && self.is_blank(prize) {
                continue;
            }
            let days = required(days, field)?;
            if table.insert(days, self.prize(PrizeAt::Threshold { kind, row })?).is_some() {
                return Err(Mistake::new(field, Reason::RepeatedDays(days)));
            }
        }
        Ok(table)
    }

    fn make_ups(&self) -> Result<MakeUpRules, Mistake> {
        Ok(MakeUpRules {
            within_days: required(&self.within_days, "make_ups.within_days")?,
            per_month: required(&self.per_month, "make_ups.per_month")?,
            cost: self.prize(PrizeAt::MakeUp)?,
        })
    }

    fn freezes(&self) -> Result<FreezeRules, Mistake> {
        Ok(FreezeRules {
            earn_every: optional(&self.earn_every, "freezes.earn_every")?,
            max_held: required(&self.max_held, "freezes.max_held")?,
            cost: (!self.is_blank(&self.freeze_cost)).then(|| self.prize(PrizeAt::Freeze)).transpose()?,
        })
    }
}

fn typed(value: Option<impl Display>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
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
        let cycle =
            ["800", "1,200"].map(|points| TypedPrize { points: points.to_owned(), items: Vec::new() });
        let draft = Draft { cycle: cycle.into(), ..Draft::of(Rules::daily()) };
        assert_eq!(draft.rules(), Err(Mistake::at("rewards.daily[1]")));
    }
}
