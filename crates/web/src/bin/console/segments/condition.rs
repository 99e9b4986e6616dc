//! One condition of a segment, as it is being typed.

use daybit_core::DateRange;
use daybit_core::stats::{DatePair, MAX_QUERY_DAYS, MAX_STANDING_DAYS, MAX_STANDING_TERMS, Query};
use daybit_web::{format, tr};
use serde::{Deserialize, Serialize};

use crate::range::{BadRange, TypedRange};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Term {
    DoneToday,
    AtRisk,
    Streak,
    Away,
    Tag,
    Ever,
    Always,
}

/// A term, or its opposite.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Kind {
    pub term: Term,
    pub holds: bool,
}

/// It keeps the values that its kind does not use, so changing the kind and back loses nothing.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Condition {
    pub kind: Kind,
    pub dates: TypedRange,
    pub days: String,
    pub tag: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Unaskable {
    Range(BadRange),
    Days,
    Tag,
    TooLarge,
}

impl Term {
    const ALL: [Self; 7] =
        [Self::DoneToday, Self::AtRisk, Self::Streak, Self::Away, Self::Tag, Self::Ever, Self::Always];
}

impl Kind {
    pub fn all() -> impl Iterator<Item = Self> {
        Term::ALL.into_iter().flat_map(|term| [true, false].map(|holds| Self { term, holds }))
    }

    pub fn name(self) -> String {
        match (self.term, self.holds) {
            (Term::DoneToday, true) => tr!("console-segments-done-today"),
            (Term::DoneToday, false) => tr!("console-segments-not-done-today"),
            (Term::AtRisk, true) => tr!("console-segments-at-risk"),
            (Term::AtRisk, false) => tr!("console-segments-not-at-risk"),
            (Term::Streak, true) => tr!("console-segments-streak-at-least"),
            (Term::Streak, false) => tr!("console-segments-streak-below"),
            (Term::Away, true) => tr!("console-segments-away-at-least"),
            (Term::Away, false) => tr!("console-segments-away-below"),
            (Term::Tag, true) => tr!("console-segments-tagged"),
            (Term::Tag, false) => tr!("console-segments-not-tagged"),
            (Term::Ever, true) => tr!("console-segments-came-on-any-day"),
            (Term::Ever, false) => tr!("console-segments-did-not-come"),
            (Term::Always, true) => tr!("console-segments-came-on-every-day"),
            (Term::Always, false) => tr!("console-segments-missed-a-day"),
        }
    }
}

impl Condition {
    pub fn query(&self) -> Result<Query, Unaskable> {
        let dates = || {
            let DateRange { from, to } = self.dates.parse().map_err(Unaskable::Range)?;
            Ok(DatePair([from, to]))
        };
        let days = || self.days.trim().parse().map_err(|_| Unaskable::Days);
        let checked = |query: Query, fault| query.validate().map(|()| query).map_err(|_| fault);
        let query = match self.kind.term {
            Term::DoneToday => Query::DoneToday(true),
            Term::AtRisk => Query::AtRisk(true),
            Term::Streak => checked(Query::StreakAtLeast(days()?), Unaskable::Days)?,
            Term::Away => checked(Query::AwayAtLeast(days()?), Unaskable::Days)?,
            Term::Tag => checked(Query::Tag(self.tag.trim().to_owned()), Unaskable::Tag)?,
            Term::Ever => Query::Any(dates()?),
            Term::Always => Query::Every(dates()?),
        };
        Ok(if self.kind.holds { query } else { Query::Not(Box::new(query)) })
    }
}

impl Unaskable {
    pub fn message(self) -> String {
        match self {
            Self::Range(bad) => bad.message(),
            Self::Days => tr!("console-segments-bad-days", most = MAX_STANDING_DAYS),
            Self::Tag => tr!("console-segments-bad-tag"),
            Self::TooLarge => {
                tr!(
                    "console-segments-too-large",
                    most = format::days(MAX_QUERY_DAYS),
                    others = MAX_STANDING_TERMS
                )
            }
        }
    }
}
