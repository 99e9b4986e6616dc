//! A segment as the builder holds it, and the ready-made ones.

use daybit_core::stats::{DatePair, MAX_QUERY_DAYS, Query};
use daybit_core::{Date, DateRange, Weekday};
use daybit_web::{format, tr};
use serde::{Deserialize, Serialize};

use crate::range::{BadRange, TypedRange, days_through};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Presence {
    Ever,
    Always,
    Never,
    NotAlways,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Join {
    And,
    Or,
    Xor,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Condition {
    pub presence: Presence,
    pub days: TypedRange,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Question {
    pub join: Join,
    pub conditions: Vec<Condition>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Unaskable {
    Range(BadRange),
    TooLarge,
}

impl Condition {
    pub fn new(presence: Presence, days: DateRange) -> Self {
        Self { presence, days: days.into() }
    }

    fn query(&self) -> Result<Query, BadRange> {
        let DateRange { from, to } = self.days.parse()?;
        let dates = DatePair([from, to]);
        Ok(match self.presence {
            Presence::Ever => Query::Any(dates),
            Presence::Always => Query::Every(dates),
            Presence::Never => Query::Not(Box::new(Query::Any(dates))),
            Presence::NotAlways => Query::Not(Box::new(Query::Every(dates))),
        })
    }
}

impl Question {
    pub fn query(&self) -> Result<Query, Unaskable> {
        let parts: Result<Vec<_>, _> = self.conditions.iter().map(Condition::query).collect();
        let query = match (self.join, parts.map_err(Unaskable::Range)?) {
            (_, mut parts) if parts.len() == 1 => parts.remove(0),
            (Join::And, parts) => Query::And(parts),
            (Join::Or, parts) => Query::Or(parts),
            (Join::Xor, parts) => Query::Xor(parts),
        };
        query.validate().map_err(|_| Unaskable::TooLarge)?;
        Ok(query)
    }
}

impl Unaskable {
    pub fn message(self) -> String {
        let most = format::days(MAX_QUERY_DAYS);
        match self {
            Self::Range(bad) => bad.message(),
            Self::TooLarge => {
                tr!("console-segments-too-many-days", most)
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum ReadyMade {
    Lapsed,
    EveryDay,
    CameBack,
    NotYetToday,
}

impl ReadyMade {
    pub const ALL: [Self; 4] = [Self::Lapsed, Self::EveryDay, Self::CameBack, Self::NotYetToday];

    pub fn title(self) -> String {
        match self {
            Self::Lapsed => tr!("console-segments-lapsed-this-week"),
            Self::EveryDay => tr!("console-segments-came-every-day"),
            Self::CameBack => tr!("console-segments-came-back"),
            Self::NotYetToday => tr!("console-segments-not-yet-today"),
        }
    }

    pub fn meaning(self) -> String {
        match self {
            Self::Lapsed => tr!("console-segments-lapsed-hint"),
            Self::EveryDay => tr!("console-segments-came-every-day-hint"),
            Self::CameBack => tr!("console-segments-came-back-hint"),
            Self::NotYetToday => tr!("console-segments-not-yet-today-hint"),
        }
    }

    pub fn question(self, today: Date, week_starts_on: Weekday) -> Question {
        use Presence::{Always, Ever, Never};
        let this_week = DateRange::new(today.week_start(week_starts_on), today);
        let last_week = days_through(this_week.from - 1, 7);
        let conditions: &[_] = match self {
            Self::Lapsed => &[(Ever, last_week), (Never, this_week)],
            Self::EveryDay => &[(Always, days_through(today - 1, 7))],
            Self::CameBack => {
                &[(Ever, days_through(last_week.from - 1, 365)), (Never, last_week), (Ever, this_week)]
            }
            Self::NotYetToday => &[(Ever, days_through(today - 1, 1)), (Never, days_through(today, 1))],
        };
        let conditions = conditions.iter().map(|&(presence, days)| Condition::new(presence, days)).collect();
        Question { join: Join::And, conditions }
    }
}
