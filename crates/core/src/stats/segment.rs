//! Sets of users, chosen by the days on which they checked in.

use serde::{Deserialize, Serialize};

use super::{DayBitmaps, validate_range};
use crate::{Bitmap, Date, DateRange, Invalid};

pub const MAX_QUERY_DEPTH: usize = 16;
pub const MAX_QUERY_TERMS: usize = 1000;
/// Summed over all terms.
pub const MAX_QUERY_DAYS: u32 = 4000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(no_recursion))]
#[serde(rename_all = "snake_case")]
pub enum Query {
    On(Date),
    /// On at least one day from the first date to the second.
    Any(DatePair),
    /// On each day from the first date to the second.
    Every(DatePair),
    /// In all of these.
    And(Vec<Query>),
    /// In at least one of these.
    Or(Vec<Query>),
    /// In an odd number of these.
    Xor(Vec<Query>),
    /// Among users with a done day.
    Not(Box<Query>),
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
    /// The users who match. `everyone` is those with a done day.
    pub fn evaluate(&self, days: &DayBitmaps, everyone: &Bitmap) -> Bitmap {
        let fold = |parts: &[Self], operation: fn(&mut Bitmap, &Bitmap)| {
            let mut results = parts.iter().map(|part| part.evaluate(days, everyone));
            let mut users = results.next().unwrap_or_default();
            results.for_each(|result| operation(&mut users, &result));
            users
        };
        match self {
            Self::On(date) => days.any(DateRange::new(*date, *date)),
            Self::Any(dates) => days.any(dates.range()),
            Self::Every(dates) => days.every(dates.range()),
            Self::And(parts) => fold(parts, |users, other| *users &= other),
            Self::Or(parts) => fold(parts, |users, other| *users |= other),
            Self::Xor(parts) => fold(parts, |users, other| *users ^= other),
            Self::Not(part) => {
                let mut users = everyone.clone();
                users -= &part.evaluate(days, everyone);
                users
            }
        }
    }

    /// The dates that evaluating reads, as ranges that neither overlap nor touch.
    pub fn dates_read(&self) -> Vec<DateRange> {
        let mut ranges: Vec<_> = self.terms().into_iter().filter_map(|(term, _)| term.range()).collect();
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
        let terms = self.terms();
        let few_enough = terms.len() <= MAX_QUERY_TERMS;
        Invalid::unless(few_enough, "query", format_args!("must have at most {MAX_QUERY_TERMS} terms"))?;
        let mut days = 0;
        for (term, depth) in terms {
            let shallow = depth <= MAX_QUERY_DEPTH;
            Invalid::unless(shallow, "query", format_args!("must be at most {MAX_QUERY_DEPTH} levels deep"))?;
            match term.range() {
                Some(range) => {
                    validate_range(range, "query")?;
                    days += range.day_count();
                }
                None => Invalid::unless(!term.parts().is_empty(), "query", "has an empty and, or or xor")?,
            }
        }
        let reason = format_args!("names {days} days in all, and the most is {MAX_QUERY_DAYS}");
        Invalid::unless(days <= MAX_QUERY_DAYS, "query", reason)
    }

    /// This term and all within it, each with its depth.
    fn terms(&self) -> Vec<(&Self, usize)> {
        let mut terms = vec![(self, 1)];
        let mut next = 0;
        while let Some(&(term, depth)) = terms.get(next) {
            terms.extend(term.parts().iter().map(|part| (part, depth + 1)));
            next += 1;
        }
        terms
    }

    fn parts(&self) -> &[Self] {
        match self {
            Self::On(_) | Self::Any(_) | Self::Every(_) => &[],
            Self::And(parts) | Self::Or(parts) | Self::Xor(parts) => parts,
            Self::Not(part) => std::slice::from_ref(part),
        }
    }

    fn range(&self) -> Option<DateRange> {
        match *self {
            Self::On(date) => Some(DateRange::new(date, date)),
            Self::Any(dates) | Self::Every(dates) => Some(dates.range()),
            _ => None,
        }
    }
}
