//! Combining a user's timelines. It works on spans, so their slot widths may differ.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Span, Spans};
use crate::Invalid;
use crate::stats::MAX_QUERY_DEPTH;

const MAX_TERMS: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(no_recursion))]
#[serde(rename_all = "snake_case")]
pub enum TimelineQuery {
    /// When the timeline of this name is on.
    Timeline(String),
    /// On in all of these.
    And(Vec<TimelineQuery>),
    /// On in at least one of these.
    Or(Vec<TimelineQuery>),
    /// On in an odd number of these.
    Xor(Vec<TimelineQuery>),
    /// The rest of the day.
    Not(Box<TimelineQuery>),
}

impl TimelineQuery {
    /// The times within `day` that match. `on` has the ranges of each of [`Self::names`].
    pub fn evaluate(&self, day: Span, on: &BTreeMap<&str, Spans>) -> Spans {
        let whole_day: Spans = [day].into_iter().collect();
        let fold = |parts: &[Self], keep| {
            let results = parts.iter().map(|part| part.evaluate(day, on));
            results.reduce(|spans, next| spans.combine(&next, keep)).unwrap_or_default()
        };
        match self {
            Self::Timeline(name) => whole_day
                .combine(on.get(name.as_str()).unwrap_or(&Spans::default()), |in_day, on| in_day && on),
            Self::And(parts) => fold(parts, |left, right| left && right),
            Self::Or(parts) => fold(parts, |left, right| left || right),
            Self::Xor(parts) => fold(parts, |left, right| left != right),
            Self::Not(part) => whole_day.combine(&part.evaluate(day, on), |in_day, on| in_day && !on),
        }
    }

    pub fn names(&self) -> BTreeSet<&str> {
        match self {
            Self::Timeline(name) => [name.as_str()].into(),
            _ => self.parts().iter().flat_map(Self::names).collect(),
        }
    }

    pub fn validate(&self) -> Result<(), Invalid> {
        let few_enough = self.count_terms(1)? <= MAX_TERMS;
        Invalid::unless(few_enough, "query", format_args!("must have at most {MAX_TERMS} terms"))
    }

    fn count_terms(&self, depth: usize) -> Result<usize, Invalid> {
        let shallow = depth <= MAX_QUERY_DEPTH;
        Invalid::unless(shallow, "query", format_args!("must be at most {MAX_QUERY_DEPTH} levels deep"))?;
        let has_content = matches!(self, Self::Timeline(_)) || !self.parts().is_empty();
        Invalid::unless(has_content, "query", "has an empty and, or or xor")?;
        self.parts().iter().try_fold(1, |count, part| Ok(count + part.count_terms(depth + 1)?))
    }

    fn parts(&self) -> &[Self] {
        match self {
            Self::Timeline(_) => &[],
            Self::And(parts) | Self::Or(parts) | Self::Xor(parts) => parts,
            Self::Not(part) => std::slice::from_ref(part),
        }
    }
}
