//! What users and operators do to days.

use serde::{Deserialize, Serialize};

use super::Member;
use super::activities::check_goal;
use super::points::check_affordable;
use crate::{
    Calendar, Date, DateRange, DayStatus, Entry, EntryKind, Excuse, Instant, Items, Prize, Refusal, Rules,
};

/// What doing a day depends on, beside the rules and the member.
#[derive(Clone, Copy, Debug)]
pub struct Terms<'a> {
    /// The user's tags, which decide what boosts apply.
    pub tags: &'a [String],
    /// What the day's activities add up to.
    pub amount: u32,
    /// False while another system pays for the day. Then it never pays here.
    pub pay: bool,
}

impl Default for Terms<'_> {
    fn default() -> Self {
        Self { tags: &[], amount: 0, pay: true }
    }
}

/// The result of a check-in or make-up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub date: Date,
    /// False for a repeat, which changes nothing.
    pub created: bool,
    pub rewards: Vec<Entry>,
}

impl Outcome {
    pub fn repeat(date: Date) -> Self {
        Self { date, created: false, rewards: Vec::new() }
    }
}

/// What a repair makes of a day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Repair {
    Excused,
    MadeUp,
}

/// The cost of making up a day that is not done, or the reason why it cannot be.
pub fn check_make_up<'a>(
    rules: &'a Rules,
    date: Date,
    today: Date,
    left: u32,
    points: i64,
    items: &Items,
) -> Result<&'a Prize, Refusal> {
    let make_ups = rules.make_ups.as_ref().ok_or(Refusal::MakeUpsOff)?;
    check_past(date, today)?;
    rules.check_open_on(date)?;
    let earliest = today - make_ups.within_days as i32;
    if date < earliest {
        return Err(Refusal::MakeUpTooOld { earliest });
    }
    if left == 0 {
        return Err(Refusal::MakeUpsUsedUp { per_month: make_ups.per_month });
    }
    check_affordable(&make_ups.cost, points, items).map(|()| &make_ups.cost)
}

fn check_past(asked: Date, today: Date) -> Result<(), Refusal> {
    if asked < today { Ok(()) } else { Err(Refusal::DayNotPast { asked, today }) }
}

impl Member {
    /// `believed` is the day that the caller takes it to be, so that a late retry marks no other day.
    pub fn check_in(
        &mut self,
        rules: &Rules,
        believed: Option<Date>,
        terms: Terms,
        at: Instant,
    ) -> Result<Outcome, Refusal> {
        let date = believed.unwrap_or(self.today);
        if self.months.is_done(date) {
            return Ok(Outcome::repeat(date));
        }
        if date != self.today {
            return Err(Refusal::DayChanged { asked: date, today: self.today });
        }
        rules.check_open_on(date)?;
        check_goal(rules, terms.amount)?;
        Ok(Outcome { date, created: true, rewards: self.mark_checked_in(rules, date, terms, at) })
    }

    pub fn make_up(
        &mut self,
        rules: &Rules,
        date: Date,
        terms: Terms,
        at: Instant,
    ) -> Result<Outcome, Refusal> {
        if self.months.is_done(date) {
            return Ok(Outcome::repeat(date));
        }
        let cost =
            check_make_up(rules, date, self.today, self.make_ups_left(rules), self.points, &self.items)?;
        let month = self.today.month();
        *self.make_ups_used.entry(month).or_default() += 1;
        // Last month's count stays, since setting a first zone can move today back into that month.
        self.make_ups_used.retain(|&asked_in, _| asked_in >= month - 1);
        self.record_prize(at, date, EntryKind::MakeUp, cost.negated());
        Ok(Outcome { date, created: true, rewards: self.complete(rules, date, DayStatus::MadeUp, terms, at) })
    }

    pub fn make_ups_left(&self, rules: &Rules) -> u32 {
        let used = self.make_ups_used.get(&self.today.month()).copied().unwrap_or(0);
        rules.make_ups.as_ref().map_or(0, |make_ups| make_ups.per_month.saturating_sub(used))
    }

    /// Fills a past day, free of limits and cost. A done day stays as it is.
    ///
    /// It pays nothing itself: the next check-in pays the thresholds that it reached.
    pub fn repair(
        &mut self,
        calendar: &Calendar,
        date: Date,
        repair: Repair,
        note: Option<String>,
        at: Instant,
    ) -> Result<(), Refusal> {
        check_past(date, self.today)?;
        let day = DateRange::new(date, date);
        match (repair, self.months.status(date)) {
            (Repair::Excused, DayStatus::None) => {
                self.mend(calendar, day, |member| member.excuse(at, date, Excuse::Repair).note = note);
            }
            (Repair::Excused, status) if status.is_done() => return Err(Refusal::DayAlreadyDone(date)),
            (Repair::MadeUp, status) if !status.is_done() => {
                self.mend(calendar, day, |member| member.months.set(date, DayStatus::MadeUp));
                self.record(at, date, EntryKind::Repair).note = note;
            }
            _ => {}
        }
        Ok(())
    }

    /// Makes a day `none`. A rest day or a paused day that was done is excused instead.
    ///
    /// No points, freezes or make-ups come back.
    pub fn undo(&mut self, calendar: &Calendar, date: Date, at: Instant) {
        let status = self.months.status(date);
        if status == DayStatus::None {
            return;
        }
        self.months.set(date, DayStatus::None);
        self.frozen.remove(&date);
        self.record(at, date, EntryKind::Undo);
        if status.is_done() {
            self.undone.insert(date);
            self.bridge(calendar, DateRange::new(date, date));
        }
    }

    /// `date` is today, or a day that has ended and whose activity came late.
    pub(super) fn mark_checked_in(
        &mut self,
        rules: &Rules,
        date: Date,
        terms: Terms,
        at: Instant,
    ) -> Vec<Entry> {
        self.record(at, date, EntryKind::CheckIn);
        if date == self.today {
            self.note_check_in(at);
        }
        self.complete(rules, date, DayStatus::CheckedIn, terms, at)
    }
}
