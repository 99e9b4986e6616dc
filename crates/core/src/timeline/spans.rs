//! Stretches of time, and sets of them.

use serde::{Deserialize, Serialize};

use crate::Instant;
use crate::time::MINUTE_MS;

/// From `start` up to, but not including, `end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "strict", serde(deny_unknown_fields))]
pub struct Span {
    pub start: Instant,
    pub end: Instant,
}

impl Span {
    pub const fn new(start: Instant, end: Instant) -> Self {
        Self { start, end }
    }

    pub fn of_instant(at: Instant) -> Self {
        Self { start: at, end: at + 1 }
    }

    pub fn contains(self, at: Instant) -> bool {
        (self.start..self.end).contains(&at)
    }

    pub fn overlap(self, other: Self) -> Option<Self> {
        let (start, end) = (self.start.max(other.start), self.end.min(other.end));
        (start < end).then_some(Self { start, end })
    }
}

/// Spans in order, of which none overlap or touch.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Spans(Vec<Span>);

impl Spans {
    pub fn as_slice(&self) -> &[Span] {
        &self.0
    }

    pub fn contains(&self, at: Instant) -> bool {
        self.0.get(self.0.partition_point(|span| span.end <= at)).is_some_and(|span| span.contains(at))
    }

    pub fn minutes(&self) -> u32 {
        (self.0.iter().map(|span| span.end - span.start).sum::<i64>() / MINUTE_MS) as u32
    }

    /// The times that `keep` accepts. It is told whether a time is in this set, and whether it is in the other.
    #[must_use]
    pub fn combine(&self, other: &Self, keep: fn(bool, bool) -> bool) -> Self {
        let mut edges: Vec<_> =
            self.0.iter().chain(&other.0).flat_map(|span| [span.start, span.end]).collect();
        edges.sort();
        let pieces = edges.windows(2).map(|pair| Span::new(pair[0], pair[1]));
        pieces.filter(|piece| keep(self.contains(piece.start), other.contains(piece.start))).collect()
    }
}

impl IntoIterator for Spans {
    type Item = Span;
    type IntoIter = std::vec::IntoIter<Span>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

/// Sorts and merges.
impl FromIterator<Span> for Spans {
    fn from_iter<I: IntoIterator<Item = Span>>(spans: I) -> Self {
        let mut spans: Vec<_> = spans.into_iter().filter(|span| span.start < span.end).collect();
        spans.sort_by_key(|span| span.start);
        spans.dedup_by(|next, merged| {
            let touches = next.start <= merged.end;
            if touches {
                merged.end = merged.end.max(next.end);
            }
            touches
        });
        Self(spans)
    }
}
