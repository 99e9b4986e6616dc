//! Days that were done elsewhere.

use super::Member;
use crate::{Date, EntryKind, History, Instant, Mask};

impl Member {
    /// Adds days, pays nothing, and says how many days changed.
    ///
    /// A day after today moves today there, as a journey east does.
    pub fn import(&mut self, days: &History, at: Instant) -> u32 {
        let mut added = self.merge_through(days, self.today);
        while days.last_marked().is_some_and(|last| last > self.today) {
            self.move_forwards(self.today + 1, at);
            added += self.merge_through(days, self.today);
        }
        if added > 0 {
            self.record(at, self.today, EntryKind::Import, 0).days = Some(added);
        }
        added
    }

    fn merge_through(&mut self, days: &History, last: Date) -> u32 {
        let last_month = last.month();
        let months = days.months().take_while(|&(month, _)| month <= last_month);
        months
            .map(|(month, masks)| {
                let begun = Mask::first_days(if month == last_month { last.day() } else { 31 });
                self.months.merge(month, masks.within(begun))
            })
            .sum()
    }
}
