//! Combining a user's timelines. It works on spans, so their slot widths may differ.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Span, Spans};
use crate::Invalid;
use crate::formula::{Formula, Operator, Set, Shape};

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
        let ranges = |term: &Self| term.name().and_then(|name| on.get(name)).cloned().unwrap_or_default();
        self.select(&[day].into_iter().collect(), &ranges)
    }

    pub fn names(&self) -> BTreeSet<&str> {
        self.terms().filter_map(Self::name).collect()
    }

    pub fn validate(&self) -> Result<(), Invalid> {
        self.validate_shape(MAX_TERMS)
    }

    fn name(&self) -> Option<&str> {
        if let Self::Timeline(name) = self { Some(name) } else { None }
    }
}

impl Formula for TimelineQuery {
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

impl Set for Spans {
    fn join(self, operator: Operator, other: &Self) -> Self {
        match operator {
            Operator::And => self.combine(other, |left, right| left && right),
            Operator::Or => self.combine(other, |left, right| left || right),
            Operator::Xor => self.combine(other, |left, right| left != right),
        }
    }
}
