//! The two ways in which the core says no. Neither changes anything.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::{Date, Instant};

/// A value that is wrong whatever the state.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{field} {reason}")]
pub struct Invalid {
    /// A path such as `rewards.daily[2]`.
    pub field: String,
    /// Completes a sentence that starts with the field.
    pub reason: String,
}

impl Invalid {
    pub fn new(field: impl Display, reason: impl Display) -> Self {
        Self { field: field.to_string(), reason: reason.to_string() }
    }

    pub fn unless(holds: bool, field: impl Display, reason: impl Display) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(Self::new(field, reason)) }
    }

    pub fn unless_within<T: PartialOrd + Display>(
        value: T,
        range: RangeInclusive<T>,
        field: impl Display,
    ) -> Result<(), Self> {
        let (least, most) = (range.start(), range.end());
        Self::unless(
            range.contains(&value),
            field,
            format_args!("must be from {least} to {most}, not {value}"),
        )
    }

    pub fn unless_short(text: &str, most_chars: usize, field: impl Display) -> Result<(), Self> {
        let fits = text.chars().nth(most_chars).is_none();
        Self::unless(fits, field, format_args!("must be at most {most_chars} characters"))
    }

    pub fn unless_few(count: usize, most: usize, field: impl Display, things: &str) -> Result<(), Self> {
        Self::unless(count <= most, field, format_args!("must have at most {most} {things}"))
    }

    /// The same fault, seen from the object that holds the field.
    #[must_use]
    pub fn inside(self, parent: impl Display) -> Self {
        Self { field: format!("{parent}.{}", self.field), ..self }
    }
}

/// A well-formed request that the rules do not allow now.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("Today is {today}, and not {asked}.")]
    DayChanged { asked: Date, today: Date },
    #[error("This program starts on {0}.")]
    NotStarted(Date),
    #[error("This program's last day was {0}.")]
    Ended(Date),
    #[error("This program has no make-ups.")]
    MakeUpsOff,
    #[error("{asked} is not in the past: today is {today}.")]
    DayNotPast { asked: Date, today: Date },
    #[error("A make-up can go back no further than {earliest}.")]
    MakeUpTooOld { earliest: Date },
    #[error("This month's make-ups are used up: the program allows {per_month} a month.")]
    MakeUpsUsedUp { per_month: u32 },
    #[error("That costs {cost} points, and the balance is {balance}.")]
    NotEnoughPoints { cost: i64, balance: i64 },
    #[error("That takes {cost} of the item {item}, and the user has {held}.")]
    NotEnoughItems { item: String, cost: i64, held: i64 },
    #[error("That takes more freezes than the user's {held}.")]
    NotEnoughFreezes { held: u32 },
    #[error("A balance cannot be raised past {0}.")]
    BalanceTooHigh(i64),
    #[error("This program does not sell freezes.")]
    FreezesOff,
    #[error("No more freezes can be held: the limit is {max_held}.")]
    FreezesFull { max_held: u32 },
    #[error("{0} is done. Undo it first to have it excused.")]
    DayAlreadyDone(Date),
    #[error("Today's activities add up to {amount}, and the goal is {goal}.")]
    GoalNotReached { amount: u32, goal: u32 },
    #[error("That was on {date}, and activities are taken for {late_hours} hours after their day has ended.")]
    TooLate { date: Date, late_hours: u32 },
    #[error("An activity cannot be in the future: the time is {now}.")]
    TooEarly { now: Instant },
    #[error("Only the app can add these days to a pause.")]
    PausesOff,
    #[error("A user can pause from today on, which is {today}.")]
    PauseInPast { today: Date },
    #[error("That is more days than are left to pause in {year}, which is {left}.")]
    PauseTooLong { year: i32, left: u32 },
    #[error("There can be at most {0} pauses. Delete one first.")]
    TooManyPauses(usize),
    #[error("A mark cannot be in the future: the time is {now}.")]
    MarkInFuture { now: Instant },
    #[error("This timeline keeps the days from {earliest} on, and the mark is older.")]
    MarkTooOld { earliest: Date },
}
