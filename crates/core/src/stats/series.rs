//! Which bitmaps a user is in, as a function of their history.

use std::collections::BTreeSet;

use crate::{Date, History, Mask, MonthMasks};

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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BitChange {
    pub series: Series,
    pub date: Date,
    pub present: bool,
}

/// The bits to change when a user's history does. All writes go through it, which keeps statistics exact.
pub fn changes(before: &History, after: &History) -> Vec<BitChange> {
    let mut changes = Vec::new();
    let unchanged = before.months().zip(after.months()).take_while(|(old, new)| old == new).count();
    let rest = before.months().skip(unchanged).chain(after.months().skip(unchanged));
    for month in rest.map(|(month, _)| month).collect::<BTreeSet<_>>() {
        let mut compare = |series, days: fn(MonthMasks) -> Mask| {
            let (old, new) = (days(before.month(month)), days(after.month(month)));
            for day in ((old - new) | (new - old)).days() {
                changes.push(BitChange { series, date: month.date(day), present: new.contains(day) });
            }
        };
        compare(Series::CheckedIn, MonthMasks::checked_in);
        compare(Series::MadeUp, |masks| masks.made_up_mask);
    }

    let mut compare = |series, date_in: fn(&History) -> Option<Date>| {
        let (old, new) = (date_in(before), date_in(after));
        if old != new {
            changes.extend(old.map(|date| BitChange { series, date, present: false }));
            changes.extend(new.map(|date| BitChange { series, date, present: true }));
        }
    };
    compare(Series::New, History::first_checked_in);
    compare(Series::Everyone, |history| history.first_done().map(|_| Series::UNDATED));
    changes
}
