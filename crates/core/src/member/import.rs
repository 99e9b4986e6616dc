//! Days that were done elsewhere.

use super::Member;
use super::travel::Shift;
use crate::{Calendar, Date, DateRange, EntryKind, History, Instant, Mask};

impl Member {
    /// Adds days, pays nothing, and says how many days changed.
    ///
    /// A done day after today moves today there, and the days that this cuts short count as travel.
    pub fn import(&mut self, calendar: &Calendar, days: &History, at: Instant) -> u32 {
        let mut added = 0;
        while days.last_done() > Some(self.today) {
            added += self.merge_through(calendar, days, self.today);
            self.decide_today(calendar, true, at);
            (self.today, self.shift) = (self.today + 1, Some(Shift::beginning(at)));
        }
        added += self.merge_through(calendar, days, Date::LATEST);
        if added > 0 {
            self.record(at, self.today, EntryKind::Import).days = Some(added);
        }
        added
    }

    fn merge_through(&mut self, calendar: &Calendar, days: &History, last: Date) -> u32 {
        let last_month = last.month();
        let months = days.months().take_while(|&(month, _)| month <= last_month);
        let added = months
            .map(|(month, masks)| {
                let begun = Mask::first_days(if month == last_month { last.day() } else { 31 });
                self.months.merge(month, masks.within(begun))
            })
            .sum();
        if let Some(first) = days.first_done().filter(|_| added > 0) {
            self.bridge(calendar, DateRange::new(first, self.today));
        }
        added
    }
}
