//! Sets of users, chosen by the days on which they checked in and by how they stand now.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{DayBitmaps, validate_range};
use crate::formula::{Formula, Operator, Set, Shape};
use crate::rules::validate_tag;
use crate::{Bitmap, Date, DateRange, Invalid};

const MAX_QUERY_TERMS: usize = 1000;
/// Summed over all terms.
pub const MAX_QUERY_DAYS: u32 = 4000;
/// How many different [`StandingTerm`]s a query may have. They are few, since each reads all members.
pub const MAX_STANDING_TERMS: usize = 20;
/// A hundred years.
pub const MAX_STANDING_DAYS: u32 = 36_500;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(no_recursion))]
#[serde(rename_all = "snake_case")]
pub enum Query {
    On(Date),
    /// On at least one day from the first date to the second.
    Any(DatePair),
    /// On each day from the first date to the second.
    Every(DatePair),
    /// Whether the user's own today is done.
    DoneToday(bool),
    /// Whether a streak is alive, and the user's own today is due and not done.
    AtRisk(bool),
    /// With a current streak of this many days or more.
    StreakAtLeast(u32),
    /// The last done day is this many days before the user's own today, or more. Yesterday is 1.
    AwayAtLeast(u32),
    /// With this among their `tags`.
    Tag(String),
    /// In all of these.
    And(Vec<Query>),
    /// In at least one of these.
    Or(Vec<Query>),
    /// In an odd number of these.
    Xor(Vec<Query>),
    /// Among users with a done day.
    Not(Box<Query>),
}

/// A term about how a user stands now. It names no dates, so the day bitmaps cannot answer it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum StandingTerm<'a> {
    DoneToday,
    AtRisk,
    StreakAtLeast(u32),
    AwayAtLeast(u32),
    Tag(&'a str),
}

/// The first and the last day of a range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(min_items = 2, max_items = 2))]
#[serde(try_from = "Vec<Date>")]
pub struct DatePair(pub [Date; 2]);

impl TryFrom<Vec<Date>> for DatePair {
    type Error = &'static str;

    fn try_from(dates: Vec<Date>) -> Result<Self, Self::Error> {
        dates.try_into().map(Self).map_err(|_| "must be two dates: the first day and the last")
    }
}

impl DatePair {
    fn range(self) -> DateRange {
        DateRange::new(self.0[0], self.0[1])
    }
}

impl Query {
    /// The users who match, of `everyone` with a done day. `standing` has those of each of [`Self::standing_terms`].
    pub fn evaluate(
        &self,
        days: &DayBitmaps,
        standing: &BTreeMap<StandingTerm, Bitmap>,
        everyone: &Bitmap,
    ) -> Bitmap {
        self.select(everyone, &|term| {
            let found =
                || term.standing_term().and_then(|term| standing.get(&term)).cloned().unwrap_or_default();
            match term {
                Self::On(date) => days.any(DateRange::new(*date, *date)),
                Self::Any(dates) => days.any(dates.range()),
                Self::Every(dates) => days.every(dates.range()),
                Self::DoneToday(false) | Self::AtRisk(false) => found().join(Operator::Xor, everyone),
                _ => found(),
            }
        })
    }

    pub fn standing_terms(&self) -> BTreeSet<StandingTerm<'_>> {
        self.terms().filter_map(Self::standing_term).collect()
    }

    /// The dates that evaluating reads, as ranges that neither overlap nor touch.
    pub fn dates_read(&self) -> Vec<DateRange> {
        let mut ranges: Vec<_> = self.terms().filter_map(Self::range).collect();
        ranges.sort_by_key(|range| range.from);
        ranges.dedup_by(|next, merged| {
            let touches = next.from <= merged.to + 1;
            if touches {
                merged.to = merged.to.max(next.to);
            }
            touches
        });
        ranges
    }

    pub fn validate(&self) -> Result<(), Invalid> {
        self.validate_shape(MAX_QUERY_TERMS)?;
        let mut days = 0;
        for range in self.terms().filter_map(Self::range) {
            validate_range(range, "query")?;
            days += range.day_count();
        }
        let reason = format_args!("names {days} days in all, and the most is {MAX_QUERY_DAYS}");
        Invalid::unless(days <= MAX_QUERY_DAYS, "query", reason)?;

        let standing = self.standing_terms();
        let reason = format_args!("must have at most {MAX_STANDING_TERMS} different terms without dates");
        Invalid::unless(standing.len() <= MAX_STANDING_TERMS, "query", reason)?;
        let within = |days, field| Invalid::unless_within(days, 1..=MAX_STANDING_DAYS, field);
        standing.into_iter().try_for_each(|term| match term {
            StandingTerm::StreakAtLeast(days) => within(days, "query.streak_at_least"),
            StandingTerm::AwayAtLeast(days) => within(days, "query.away_at_least"),
            StandingTerm::Tag(tag) => validate_tag(tag, "query.tag"),
            StandingTerm::DoneToday | StandingTerm::AtRisk => Ok(()),
        })
    }

    fn standing_term(&self) -> Option<StandingTerm<'_>> {
        Some(match self {
            Self::DoneToday(_) => StandingTerm::DoneToday,
            Self::AtRisk(_) => StandingTerm::AtRisk,
            Self::StreakAtLeast(days) => StandingTerm::StreakAtLeast(*days),
            Self::AwayAtLeast(days) => StandingTerm::AwayAtLeast(*days),
            Self::Tag(tag) => StandingTerm::Tag(tag),
            _ => return None,
        })
    }

    fn range(&self) -> Option<DateRange> {
        match *self {
            Self::On(date) => Some(DateRange::new(date, date)),
            Self::Any(dates) | Self::Every(dates) => Some(dates.range()),
            _ => None,
        }
    }
}

impl Formula for Query {
    fn shape(&self) -> Shape<'_, Self> {
        match self {
            Self::And(parts) => Shape::Joined(Operator::And, parts),
            Self::Or(parts) => Shape::Joined(Operator::Or, parts),
            Self::Xor(parts) => Shape::Joined(Operator::Xor, parts),
            Self::Not(part) => Shape::Not(part),
            _ => Shape::Term,
        }
    }
}

impl Set for Bitmap {
    fn join(mut self, operator: Operator, other: &Self) -> Self {
        match operator {
            Operator::And => self &= other,
            Operator::Or => self |= other,
            Operator::Xor => self ^= other,
        }
        self
    }
}
