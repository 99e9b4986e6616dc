//! What a habit in Loop asks for.

use anyhow::{Result, ensure};
use daybit_core::Date;
use daybit_core::rules::{Goal, MAX_UNIT_CHARS};

use super::details::scaled;

#[derive(Clone, Copy)]
pub enum Kind {
    YesOrNo,
    Numeric(Option<Target>),
    /// Older exports give neither a habit's type nor its target.
    Unstated,
}

#[derive(Clone, Copy)]
pub enum Target {
    AtLeast(f64),
    AtMost(f64),
}

/// So many times in so many days. A numeric habit's target is for that many days together.
#[derive(Clone, Copy)]
pub struct Frequency {
    pub times: u32,
    pub days: u32,
}

impl Frequency {
    /// For the report. Daybit's schedules are weekly, so another period gets the nearest that asks for no more.
    pub fn note_of_schedule(self) -> Option<String> {
        let Self { times, days } = self;
        let per_week = (u64::from(times) * 7).checked_div(days.into()).filter(|&per_week| per_week < 7)?;
        let due = format!("The habit is due on {times} of every {days} days");
        let schedule = format!(r#""schedule": {{"per_week": {per_week}}}"#);
        Some(match per_week {
            0 => format!("{due}. No schedule matches, since each asks for at least one day a week."),
            _ if per_week * u64::from(days) == u64::from(times) * 7 => {
                format!("{due}. Give the program {schedule}")
            }
            _ => format!("{due}. The nearest that a program can have is {schedule}"),
        })
    }
}

impl Target {
    /// For the report: the goal that matches this daily target. It has no unit if `--scale` makes that wrong.
    pub fn note_of_goal(self, unit: &str, scale: u32) -> Option<String> {
        let Self::AtLeast(target) = self else {
            return Some("No goal matches a target of at most so much, so check such days in.".to_owned());
        };
        let unit = (scale == 1 && !unit.is_empty()).then(|| unit.chars().take(MAX_UNIT_CHARS).collect());
        let goal = serde_json::to_string(&Goal { amount: scaled(target, scale).ceil() as u32, unit }).ok()?;
        (target > 0.0).then(|| format!(r#"Give the program "goal": {goal}"#))
    }

    pub fn is_met_by(self, amount: f64) -> bool {
        match self {
            Self::AtLeast(target) => amount > 0.0 && amount >= target,
            Self::AtMost(target) => amount <= target,
        }
    }

    /// Fails if a target for several `days` together, such as 10 km a week, leaves open which days are done.
    ///
    /// "At least" is clear if every day with an amount reaches the target alone. "At most" is clear if no run of that
    /// many days passes it. `amounts` are in the order of their dates.
    pub fn check_period(self, days: u32, amounts: &[(Date, f64)]) -> Result<()> {
        let sum_from = |start: usize| {
            let is_within =
                |date: Date| i64::from(date.epoch_days() - amounts[start].0.epoch_days()) < days.into();
            amounts[start..].iter().take_while(|&&(date, _)| is_within(date)).map(|(_, amount)| amount).sum()
        };
        let (is_clear, words, target, advice) = match self {
            Self::AtLeast(target) => (
                amounts.iter().all(|&(_, amount)| amount == 0.0 || self.is_met_by(amount)),
                "at least",
                target,
                "--at-least; with --at-least 0, any amount above 0 is done",
            ),
            Self::AtMost(target) => (
                (0..amounts.len()).all(|start| self.is_met_by(sum_from(start))),
                "at most",
                target,
                "--at-most",
            ),
        };
        ensure!(
            days <= 1 || is_clear,
            "its target is {words} {target} in {days} days, which does not say which days are done. Give a target \
             for one day with {advice}"
        );
        Ok(())
    }
}
