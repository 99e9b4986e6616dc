//! Activities, which add up to a day's goal.

use super::{Member, Outcome, Terms};
use crate::time::{HOUR_MS, MAX_CLOCK_SKEW_MS};
use crate::{Date, EntryKind, Instant, Now, Refusal, Rules};

/// Something that a user did, such as a lesson.
#[derive(Clone, Copy, Debug)]
pub struct Activity<'a> {
    /// The caller makes sure that it is new.
    pub id: &'a str,
    pub amount: u32,
    /// When it was done, if that is not now.
    pub at: Option<Instant>,
}

/// Refuses a check-in on a day whose activities have not reached the goal.
pub(super) fn check_goal(rules: &Rules, amount: u32) -> Result<(), Refusal> {
    let missed = rules.goal.as_ref().filter(|goal| amount < goal.amount);
    missed.map_or(Ok(()), |goal| Err(Refusal::GoalNotReached { amount, goal: goal.amount }))
}

impl Member {
    /// The day that an activity adds to. `believed` is as for a check-in.
    pub fn day_of(
        &self,
        rules: &Rules,
        activity: Activity,
        believed: Option<Date>,
        now: Now,
    ) -> Result<Date, Refusal> {
        let (at, began_at) = (activity.at.unwrap_or(now.instant), self.day_began_at(now.zone_offset));
        if at > now.instant + MAX_CLOCK_SKEW_MS {
            return Err(Refusal::TooEarly { now: now.instant });
        }
        let mut date = self.today;
        if at < began_at.min(now.instant) {
            date = self.clock.date_at(at, now.zone_offset).min(date - 1);
            let by_the_clock = self.clock.start_of(date + 1, now.zone_offset).min(began_at);
            let ended_at = if date == self.today - 1 { began_at } else { by_the_clock };
            if rules.late_hours == 0 || now.instant - ended_at > i64::from(rules.late_hours) * HOUR_MS {
                return Err(Refusal::TooLate { date, late_hours: rules.late_hours });
            }
        }
        if let Some(asked) = believed.filter(|&asked| asked != date) {
            return Err(Refusal::DayChanged { asked, today: self.today });
        }
        rules.check_open_on(date).map(|()| date)
    }

    /// Adds to the day that [`Member::day_of`] gave, and checks it in once it has reached the goal.
    ///
    /// `terms.amount` must already include this activity.
    pub fn add_activity(
        &mut self,
        rules: &Rules,
        activity: Activity,
        date: Date,
        terms: Terms,
        at: Instant,
    ) -> Outcome {
        let entry = self.record(at, date, EntryKind::Activity);
        entry.reference = Some(activity.id.to_owned());
        (entry.amount, entry.happened_at) = (Some(activity.amount), activity.at);
        let completes = !self.months.is_done(date) && check_goal(rules, terms.amount).is_ok();
        let rewards = if completes { self.mark_checked_in(rules, date, terms, at) } else { Vec::new() };
        Outcome { date, created: true, rewards }
    }
}
