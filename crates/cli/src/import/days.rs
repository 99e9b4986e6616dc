//! All the days of an import, held compactly: each id once, and 20 bytes for each of a user's months.

use anyhow::{Result, bail};
use daybit_api::UserId;
use daybit_api::imports::ImportDay;
use daybit_core::{Date, DayStatus, History, Mask, Month, MonthMasks};

use super::users::{UserNumber, Users};
use crate::terminal::count;

pub struct Days {
    /// The last date that has begun anywhere. The server refuses later ones.
    latest: Date,
    pub users: Users,
    /// A user's month may be here several times, until [`Days::compact`].
    months: Vec<UserMonth>,
    /// Notes and amounts, which only habit trackers have.
    pub details: Vec<ImportDay>,
}

struct UserMonth {
    user: UserNumber,
    month: Month,
    masks: MonthMasks,
}

impl Days {
    pub fn new(latest: Date) -> Self {
        Self { latest, users: Users::default(), months: Vec::new(), details: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.months.is_empty()
    }

    /// Such as `3 notes and 12 amounts`, if there are any.
    pub fn count_details(&self) -> Option<String> {
        let number = |has: fn(&&ImportDay) -> bool| self.details.iter().filter(has).count() as u64;
        let (notes, amounts) = (number(|day| day.note.is_some()), number(|day| day.amount.is_some()));
        (!self.details.is_empty())
            .then(|| format!("{} and {}", count(notes, "note"), count(amounts, "amount")))
    }

    pub fn add_day(&mut self, user: &UserId, date: Date, status: DayStatus) -> Result<()> {
        self.add_month(user, date.month(), MonthMasks::of_day(date.day(), status))
    }

    /// Days that were done on time, in their order.
    pub fn add_dates(&mut self, user: &UserId, dates: &[Date]) -> Result<()> {
        dates.chunk_by(|a, b| a.month() == b.month()).try_for_each(|dates| {
            let mask = dates.iter().fold(Mask::EMPTY, |mask, date| mask | Mask::of_day(date.day()));
            self.add_month(user, dates[0].month(), MonthMasks { mask, ..MonthMasks::default() })
        })
    }

    /// `masks` holds only days that the month has. Fails for a day that has not begun.
    fn add_month(&mut self, user: &UserId, month: Month, masks: MonthMasks) -> Result<()> {
        let Some(last) = masks.marked().last().map(|day| month.date(day)) else {
            return Ok(());
        };
        if last > self.latest {
            bail!("{last} is in the future");
        }
        if self.months.len() == self.months.capacity() {
            self.compact();
            // Room for half as many again keeps the time spent compacting in proportion to the input.
            self.months.reserve_exact(self.months.len() / 2 + 1024);
        }
        self.months.push(UserMonth { user: self.users.number(user), month, masks });
        Ok(())
    }

    /// In the order in which the input first names them.
    pub fn histories(&mut self) -> impl Iterator<Item = (UserId, History)> {
        self.compact();
        self.months.chunk_by(|a, b| a.user == b.user).map(|months| {
            let mut history = History::default();
            for entry in months {
                history.merge(entry.month, entry.masks);
            }
            (self.users.id(months[0].user), history)
        })
    }

    fn compact(&mut self) {
        self.months.sort_unstable_by_key(|entry| (entry.user, entry.month));
        self.months.dedup_by(|repeat, kept| {
            let same = (repeat.user, repeat.month) == (kept.user, kept.month);
            if same {
                kept.masks = combine(kept.masks, repeat.masks);
            }
            same
        });
    }
}

/// A day that is given both ways was done on time, whichever row comes first.
fn combine(a: MonthMasks, b: MonthMasks) -> MonthMasks {
    let made_up_mask = (a.made_up_mask | b.made_up_mask) - a.checked_in() - b.checked_in();
    MonthMasks { made_up_mask, ..a.merge(b) }
}
