//! The days of one month or week, as bits.

use std::ops::{BitAnd, BitOr, Range, Sub};

use serde::{Deserialize, Serialize};

/// Day d of a month or week is bit d-1, so days 1, 2, 3 and 5 are 23.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(examples(23)))]
pub struct Mask(pub u32);

impl Mask {
    pub const EMPTY: Self = Self(0);

    /// Only this day. It is empty for a day outside 1 to 32.
    ///
    /// ```
    /// # use daybit_core::Mask;
    /// assert_eq!(Mask::of_day(29), Mask(268_435_456));
    /// assert!(Mask(23).contains(3) && !Mask(23).contains(4));
    /// ```
    pub fn of_day(day: u32) -> Self {
        Self(1_u32.unbounded_shl(day.wrapping_sub(1)))
    }

    /// Days 1 to `count`.
    pub fn first_days(count: u32) -> Self {
        Self(!u32::MAX.unbounded_shl(count))
    }

    pub fn contains(self, day: u32) -> bool {
        !(self & Self::of_day(day)).is_empty()
    }

    pub fn is_empty(&self) -> bool {
        self.0 == 0
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    pub fn first(self) -> Option<u32> {
        (!self.is_empty()).then(|| self.0.trailing_zeros() + 1)
    }

    pub fn last(self) -> Option<u32> {
        self.0.checked_ilog2().map(|bit| bit + 1)
    }

    pub fn days(self) -> impl Iterator<Item = u32> {
        self.runs().flatten()
    }

    /// Each unbroken run of days, earliest first.
    pub fn runs(self) -> impl DoubleEndedIterator<Item = Range<u32>> {
        Runs(self)
    }

    /// How many of these days are set.
    pub fn count_in(self, days: Range<u32>) -> u32 {
        ((self & Self::first_days(days.end - 1)) - Self::first_days(days.start - 1)).count()
    }
}

/// The days whose runs are still to come.
struct Runs(Mask);

impl Iterator for Runs {
    type Item = Range<u32>;

    fn next(&mut self) -> Option<Range<u32>> {
        let first = self.0.first()?;
        let end = first + (self.0.0 >> (first - 1)).trailing_ones();
        self.0 = self.0 - Mask::first_days(end - 1);
        Some(first..end)
    }
}

impl DoubleEndedIterator for Runs {
    fn next_back(&mut self) -> Option<Range<u32>> {
        let last = self.0.last()?;
        let first = last + 1 - (self.0.0 << (u32::BITS - last)).leading_ones();
        self.0 = self.0 & Mask::first_days(first - 1);
        Some(first..last + 1)
    }
}

impl BitAnd for Mask {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Mask {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// The days that are in the first mask and not in the second.
impl Sub for Mask {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
