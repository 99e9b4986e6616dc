//! All the days of an import, held compactly: each id once, and 20 bytes for each of a user's months.

use anyhow::{Result, bail};
use daybit_api::UserId;
use daybit_core::{Date, DayStatus, History, Month, MonthMasks};
use string_interner::{DefaultStringInterner, DefaultSymbol};

pub struct Days {
    /// The last date that has begun anywhere. The server refuses later ones.
    latest: Date,
    ids: DefaultStringInterner,
    /// A user's month may be here several times, until [`Days::compact`].
    months: Vec<UserMonth>,
}

struct UserMonth {
    user: DefaultSymbol,
    month: Month,
    masks: MonthMasks,
}

impl Days {
    pub fn new(latest: Date) -> Self {
        Self { latest, ids: DefaultStringInterner::new(), months: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.months.is_empty()
    }

    pub fn user_count(&self) -> u64 {
        self.ids.len() as u64
    }

    pub fn add_day(&mut self, user: &UserId, date: Date, status: DayStatus) -> Result<()> {
        self.add_month(user, date.month(), MonthMasks::of_day(date.day(), status))
    }

    /// `masks` holds only days that the month has. Fails for a day that has not begun.
    pub fn add_month(&mut self, user: &UserId, month: Month, masks: MonthMasks) -> Result<()> {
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
        self.months.push(UserMonth { user: self.ids.get_or_intern(user.as_str()), month, masks });
        Ok(())
    }

    /// The ids that only sign-up can create.
    pub fn signed_up_users(&self) -> impl Iterator<Item = UserId> {
        self.ids.iter().filter_map(|(_, id)| id.parse().ok().filter(UserId::signed_up))
    }

    /// In the order in which the input first names them.
    pub fn users(&mut self) -> impl Iterator<Item = (UserId, History)> {
        self.compact();
        self.months.chunk_by(|a, b| a.user == b.user).map(|months| {
            let mut history = History::default();
            for entry in months {
                history.merge(entry.month, entry.masks);
            }
            let id = self.ids.resolve(months[0].user).and_then(|id| id.parse().ok());
            (id.expect("only valid ids are interned"), history)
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
