//! The rules that most programs do without. The form shows one only once it has been added.

use std::collections::BTreeSet;

use daybit_core::rules::{Boost, CycleBy, Goal, PauseRules, Reminders, Schedule};
use daybit_core::{Rules, Weekday};

use super::{ItemRow, typed};
use crate::mistake::{Mistake, optional, required};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Extra {
    Schedule,
    Goal,
    LateEvents,
    Reminders,
    Pauses,
    UserEdits,
    Items,
    Counting,
    Boosts,
}

impl Extra {
    pub const ALL: [Self; 9] = {
        use Extra::*;
        [Schedule, Goal, LateEvents, Reminders, Pauses, UserEdits, Items, Counting, Boosts]
    };

    fn is_in(self, rules: &Rules) -> bool {
        match self {
            Self::Schedule => rules.schedule.is_some(),
            Self::Goal => rules.goal.is_some(),
            Self::LateEvents => rules.late_hours > 0,
            Self::Reminders => rules.reminders.is_some(),
            Self::Pauses => rules.pauses.is_some(),
            Self::UserEdits => rules.user_edits,
            Self::Items => !rules.items.is_empty(),
            Self::Counting => rules
                .rewards
                .as_ref()
                .is_some_and(|it| it.streak_repeats || it.cycle_by != CycleBy::default()),
            Self::Boosts => !rules.boosts.is_empty(),
        }
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct BoostRow {
    pub percent: String,
    pub from: String,
    pub to: String,
    pub tag: String,
}

#[derive(Clone)]
pub struct Extras {
    pub added: BTreeSet<Extra>,
    pub is_by_weekday: bool,
    pub weekdays: Vec<Weekday>,
    pub per_week: String,
    pub goal_amount: String,
    pub goal_unit: String,
    pub late_hours: String,
    pub remind_at: String,
    pub pause_days: String,
    pub items: Vec<ItemRow>,
    pub cycle_by: CycleBy,
    pub streak_repeats: bool,
    pub boosts: Vec<BoostRow>,
}

impl Extras {
    /// An extra that the rules lack gets values to start from, in case it is added.
    pub fn of(rules: &Rules) -> Self {
        use Weekday::*;
        let (schedule, goal, rewards) =
            (rules.schedule.as_ref(), rules.goal.as_ref(), rules.rewards.as_ref());
        let boost = |Boost { percent, from, to, tag }: &Boost| BoostRow {
            percent: percent.to_string(),
            from: typed(*from),
            to: typed(*to),
            tag: typed(tag.as_ref()),
        };
        Self {
            added: Extra::ALL.into_iter().filter(|extra| extra.is_in(rules)).collect(),
            is_by_weekday: schedule.is_none_or(|it| it.weekdays.is_some()),
            weekdays: schedule
                .and_then(|it| it.weekdays.clone())
                .unwrap_or_else(|| vec![Monday, Tuesday, Wednesday, Thursday, Friday]),
            per_week: schedule.and_then(|it| it.per_week).unwrap_or(3).to_string(),
            goal_amount: goal.map_or(3, |it| it.amount).to_string(),
            goal_unit: typed(goal.and_then(|it| it.unit.as_ref())),
            late_hours: if rules.late_hours > 0 { rules.late_hours } else { 24 }.to_string(),
            remind_at: rules.reminders.map_or_else(|| "20:00".to_owned(), |it| it.at.to_string()),
            pause_days: rules.pauses.map_or(14, |it| it.days_per_year).to_string(),
            items: or_one_blank(ItemRow::all_of(rules)),
            cycle_by: rewards.map(|it| it.cycle_by).unwrap_or_default(),
            streak_repeats: rewards.is_some_and(|it| it.streak_repeats),
            boosts: or_one_blank(rules.boosts.iter().map(boost).collect()),
        }
    }

    pub fn has(&self, extra: Extra) -> bool {
        self.added.contains(&extra)
    }

    pub(super) fn schedule(&self) -> Result<Option<Schedule>, Mistake> {
        self.if_added(Extra::Schedule, || {
            let per_week = (!self.is_by_weekday).then(|| required(&self.per_week, "schedule.per_week"));
            Ok(Schedule {
                weekdays: self.is_by_weekday.then(|| self.weekdays.clone()),
                per_week: per_week.transpose()?,
            })
        })
    }

    pub(super) fn goal(&self) -> Result<Option<Goal>, Mistake> {
        self.if_added(Extra::Goal, || {
            Ok(Goal {
                amount: required(&self.goal_amount, "goal.amount")?,
                unit: optional(&self.goal_unit, "goal.unit")?,
            })
        })
    }

    pub(super) fn late_hours(&self) -> Result<u32, Mistake> {
        Ok(self.if_added(Extra::LateEvents, || required(&self.late_hours, "late_hours"))?.unwrap_or(0))
    }

    pub(super) fn reminders(&self) -> Result<Option<Reminders>, Mistake> {
        self.if_added(Extra::Reminders, || Ok(Reminders { at: required(&self.remind_at, "reminders.at")? }))
    }

    pub(super) fn pauses(&self) -> Result<Option<PauseRules>, Mistake> {
        self.if_added(Extra::Pauses, || {
            Ok(PauseRules { days_per_year: required(&self.pause_days, "pauses.days_per_year")? })
        })
    }

    pub(super) fn boosts(&self) -> Result<Vec<Boost>, Mistake> {
        let rows = self.boosts.iter().enumerate().filter(|(_, row)| **row != BoostRow::default());
        let boosts = self.if_added(Extra::Boosts, || rows.map(|(at, row)| row.parse(at)).collect());
        Ok(boosts?.unwrap_or_default())
    }

    fn if_added<T>(
        &self,
        extra: Extra,
        parse: impl FnOnce() -> Result<T, Mistake>,
    ) -> Result<Option<T>, Mistake> {
        self.has(extra).then(parse).transpose()
    }
}

impl BoostRow {
    pub fn field(at: usize, name: &str) -> String {
        format!("boosts[{at}].{name}")
    }

    /// It is validated here, since blank rows make its place in the form differ from that in the rules.
    fn parse(&self, at: usize) -> Result<Boost, Mistake> {
        let field = |name: &str| Self::field(at, name);
        let boost = Boost {
            percent: required(&self.percent, &field("percent"))?,
            from: optional(&self.from, &field("from"))?,
            to: optional(&self.to, &field("to"))?,
            tag: optional(&self.tag, &field("tag"))?,
        };
        boost.validate().map_err(|invalid| Mistake::at(&field(&invalid.field)))?;
        Ok(boost)
    }
}

fn or_one_blank<T: Default>(rows: Vec<T>) -> Vec<T> {
    if rows.is_empty() { vec![T::default()] } else { rows }
}
