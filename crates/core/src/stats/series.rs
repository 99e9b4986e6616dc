//! Which bitmaps a user is in, as a function of their history.

use crate::{Date, History, Mask, Month, MonthMasks};

/// A family of bitmaps, one for each date. The numbers are part of the storage format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Series {
    CheckedIn = 0,
    MadeUp = 1,
    /// Users on their earliest checked-in day.
    New = 2,
    /// Users with any done day. It has one bitmap, at [`Series::UNDATED`].
    Everyone = 3,
}

impl Series {
    pub const UNDATED: Date = Date::from_epoch_days(0);
    const ALL: [Self; 4] = [Self::CheckedIn, Self::MadeUp, Self::New, Self::Everyone];
}

/// Days of one month on which a user joins a series or leaves it. Flips give the same result in any order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flip {
    pub series: Series,
    pub month: Month,
    pub days: Mask,
}

impl Flip {
    /// Six bytes each, low byte first: a `u16` that is four times the months since January 1900, plus the series,
    /// and then the days.
    pub fn to_bytes(flips: &[Self]) -> Vec<u8> {
        let record = |flip: &Self| {
            let place = 4 * (flip.month - Date::EARLIEST.month()) as u16 + flip.series as u16;
            place.to_le_bytes().into_iter().chain(flip.days.0.to_le_bytes())
        };
        flips.iter().flat_map(record).collect()
    }

    pub fn from_bytes(bytes: &[u8]) -> impl Iterator<Item = Self> {
        bytes.as_chunks::<6>().0.iter().map(|&[low, high, days @ ..]| {
            let place = usize::from(u16::from_le_bytes([low, high]));
            let month = Date::EARLIEST.month() + (place / 4) as i32;
            Self { series: Series::ALL[place % 4], month, days: Mask(u32::from_le_bytes(days)) }
        })
    }
}

/// The bits to flip when a user's history changes. All writes go through it, which keeps statistics exact.
pub fn flips(before: &History, after: &History) -> Vec<Flip> {
    let mut flips = Vec::new();
    for month in after.months_that_differ(before) {
        let mut compare = |series, days: fn(MonthMasks) -> Mask| {
            let days = Mask(days(before.month(month)).0 ^ days(after.month(month)).0);
            flips.extend((!days.is_empty()).then_some(Flip { series, month, days }));
        };
        compare(Series::CheckedIn, MonthMasks::checked_in);
        compare(Series::MadeUp, |masks| masks.made_up_mask);
    }

    let mut compare = |series, date_in: fn(&History) -> Option<Date>| {
        let (old, new) = (date_in(before), date_in(after));
        if old != new {
            let flip = |date: Date| Flip { series, month: date.month(), days: Mask::of_day(date.day()) };
            flips.extend(old.into_iter().chain(new).map(flip));
        }
    };
    compare(Series::New, History::first_checked_in);
    compare(Series::Everyone, |history| history.first_done().map(|_| Series::UNDATED));
    flips
}
