//! A check-in that arrives after its day has ended. The days since are decided again, as if it had come in time.
//!
//! A day that is excused stays so, even where the new course of things would have left it no freeze or rest day.

use super::Member;
use super::freezes::FreezeDay;
use super::walk::{Fate, Walk};
use crate::rules::MAX_FREEZES;
use crate::{Calendar, Date, DayOff, DayStatus, EntryKind, Instant, Rules};

/// The days from some date up to now, gone through again.
#[derive(Default)]
struct Replay {
    /// The freezes held at the end.
    freezes: u32,
    /// What `Member::freeze_days` should now hold for these days.
    log: Vec<(Date, FreezeDay)>,
    newly_frozen: Vec<Date>,
    days_off: Vec<(Date, DayOff)>,
}

/// What a late check-in did to freezes, to be recorded after its rewards.
pub(super) struct FreezeChanges {
    returned: Vec<Date>,
    used: Vec<Date>,
    earned: i32,
}

impl Member {
    /// Marks a past day as checked in, and decides the days since again.
    pub(super) fn fill_late(&mut self, rules: &Rules, calendar: &Calendar, date: Date) -> FreezeChanges {
        // A replay knows nothing of make-ups, imports or changes of rules, so its count of freezes may be off. The days
        // are replayed without the check-in and with it, and only the difference between the two is applied.
        let without = self.replay(rules, calendar, date);
        let mut returned = Vec::from_iter(self.is_frozen(date).then_some(date));
        self.months.set(date, DayStatus::CheckedIn);
        let with = self.replay(rules, calendar, date);

        for (day, day_off) in with.days_off {
            returned.extend(self.is_frozen(day).then_some(day));
            self.months.set_day_off(day, day_off);
        }
        with.newly_frozen.iter().for_each(|&day| self.months.set(day, DayStatus::Excused));
        self.freeze_days.split_off(&date);
        self.freeze_days.extend(with.log);
        let held = self.freezes;
        self.freezes = (held + with.freezes).saturating_sub(without.freezes).min(MAX_FREEZES);
        let earned =
            self.freezes as i32 - held as i32 - returned.len() as i32 + with.newly_frozen.len() as i32;
        FreezeChanges { returned, used: with.newly_frozen, earned }
    }

    pub(super) fn record_freeze_changes(&mut self, changes: FreezeChanges, date: Date, at: Instant) {
        changes.returned.into_iter().for_each(|day| self.thaw(at, day));
        let kind = if changes.earned < 0 { EntryKind::FreezeLost } else { EntryKind::FreezeEarned };
        for _ in 0..changes.earned.abs() {
            self.record(at, date, kind);
        }
        changes.used.into_iter().for_each(|day| self.freeze(at, day));
    }

    fn replay(&self, rules: &Rules, calendar: &Calendar, from: Date) -> Replay {
        let first_logged = self.freeze_days.range(from..).next();
        let mut replay =
            Replay { freezes: first_logged.map_or(self.freezes, |(_, day)| day.held), ..Replay::default() };
        let mut walk = Walk::from(from, self, calendar);
        while walk.date <= self.today {
            let (date, held) = (walk.date, replay.freezes);
            let given = self.freeze_days.get(&date).map_or(0, |day| day.given);
            replay.freezes = held.saturating_add_signed(given);
            let fate =
                if date < self.today { self.decide_again(&walk, &mut replay) } else { walk.fate(self) };
            walk.pass(fate);

            let was_on_time =
                self.months.status(date) == DayStatus::CheckedIn && !self.undone.contains(&date);
            if let Some(freezes) =
                rules.freezes.as_ref().filter(|it| was_on_time && replay.freezes < it.max_held)
            {
                replay.freezes +=
                    u32::from(freezes.earn_every.is_some_and(|every| walk.length.is_multiple_of(every)));
            }
            replay
                .log
                .extend((given != 0 || replay.freezes != held).then_some((date, FreezeDay { held, given })));
        }
        replay
    }

    fn decide_again(&self, walk: &Walk, replay: &mut Replay) -> Fate {
        let is_frozen = self.is_frozen(walk.date);
        let fate =
            if is_frozen { walk.day_off(self).map_or(Fate::Missed, Fate::Off) } else { walk.fate(self) };
        match fate {
            Fate::Off(day_off) if walk.length > 0 => replay.days_off.push((walk.date, day_off)),
            Fate::Missed if is_frozen || (walk.length > 0 && replay.freezes > 0) => {
                replay.freezes = replay.freezes.saturating_sub(1);
                replay.newly_frozen.extend((!is_frozen).then_some(walk.date));
                return Fate::Excused;
            }
            _ => {}
        }
        fate
    }
}
