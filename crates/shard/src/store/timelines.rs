//! Timeline days. Each row carries its own expiry, which reads, counts and the job `expire` all go by.

use daybit_api::Name;
use daybit_core::time::DAY_MS;
use daybit_core::timeline::{Span, TimelineDay};
use daybit_core::{Bitmap, Date, DateRange, Instant};

use super::{Transaction, User};
use crate::Result;
use crate::jobs::Job;
use crate::sql::{NONE, named_row};

const DELETES_IN_A_STEP: u32 = 2000;

named_row! {
    struct DayRow {
        date: Date,
        starts_at: Instant,
        ends_at: Instant,
        slot_minutes: u32,
        expires_at: Instant,
        slots: Vec<u8>,
    }
}

impl Transaction<'_> {
    /// The days that have not expired, earliest first. Without a range, all of them.
    pub(crate) fn timeline_days(
        &self,
        user: &User,
        timeline: &Name,
        range: Option<DateRange>,
    ) -> Result<Vec<TimelineDay>> {
        let (from, to) = range.map(|range| (range.from, range.to)).unzip();
        let query = format!(
            "SELECT {} FROM timeline_days WHERE user = ? AND timeline = ?
             AND date BETWEEN coalesce(?, '0') AND coalesce(?, '9') AND expires_at > ? ORDER BY date",
            DayRow::COLUMNS
        );
        let rows =
            self.db.rows(&query, (user.number, self.stored_name(timeline), from, to, self.now.instant))?;
        let days =
            rows.into_iter().map(|DayRow { date, starts_at, ends_at, slot_minutes, expires_at, slots }| {
                let (span, slots) = (Span::new(starts_at, ends_at), Bitmap::from_bytes(&slots));
                TimelineDay { date, span, slot_minutes, expires_at, slots }
            });
        Ok(days.collect())
    }

    /// In order of name.
    pub(crate) fn timelines_of(&self, user: &User) -> Result<Vec<Name>> {
        let stored: Vec<String> =
            self.db.column("SELECT DISTINCT timeline FROM timeline_days WHERE user = ?", (user.number,))?;
        let names = self.memory.definitions.timelines.keys();
        Ok(names.filter(|name| stored.contains(&self.stored_name(name))).cloned().collect())
    }

    /// `marks` is what the user's own token has now used of its allowance, if it made the change.
    pub(crate) fn save_timeline_day(
        &mut self,
        user: &mut User,
        timeline: &Name,
        day: &TimelineDay,
        marks: Option<u32>,
    ) -> Result<()> {
        let TimelineDay { date, span, slot_minutes, expires_at, .. } = *day;
        let marks_on = marks.map(|_| self.now.instant.utc_date());
        let timeline = &self.stored_name(timeline);
        let (user, slots) = (self.store_if_new(user)?, day.slots.to_bytes());
        let row =
            (user, timeline, date, span.start, span.end, slot_minutes, expires_at, &slots, marks_on, marks);
        // Most marks change only slots, and then no index need be written.
        let updated = self.db.row::<(u32,)>(
            "UPDATE timeline_days SET slots = ?8, marks_on = coalesce(?9, marks_on), marks = coalesce(?10, marks)
             WHERE (user, timeline, date, starts_at, ends_at, slot_minutes, expires_at) = (?1, ?2, ?3, ?4, ?5, ?6, ?7)
             RETURNING user",
            row,
        )?;
        if updated.is_none() {
            let insert = format!(
                "INSERT OR REPLACE INTO timeline_days (user, timeline, {}, marks_on, marks)
                 VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, coalesce(?, 0))",
                DayRow::COLUMNS
            );
            self.db.run(&insert, row)?;
            self.wake(Job::Expire, expires_at);
        }
        Ok(())
    }

    pub(crate) fn next_expiry(&self) -> Result<Option<Instant>> {
        self.db.value("SELECT min(expires_at) FROM timeline_days", NONE)
    }

    pub(crate) fn delete_expired_days(&self) -> Result<()> {
        self.db.run(
            "DELETE FROM timeline_days WHERE (user, timeline, date) IN
             (SELECT user, timeline, date FROM timeline_days WHERE expires_at <= ? LIMIT +?)",
            (self.now.instant, DELETES_IN_A_STEP),
        )
    }

    /// Follows a change of `keep_days`. A day that has expired does not come back.
    pub(super) fn postpone_expiry(&mut self, timeline: &Name, days: i64) -> Result<()> {
        if days != 0 {
            self.db.run(
                "UPDATE timeline_days SET expires_at = expires_at + ? WHERE timeline = ? AND expires_at > ?",
                (days * DAY_MS, self.stored_name(timeline), self.now.instant),
            )?;
            self.next_expiry()?.into_iter().for_each(|at| self.wake(Job::Expire, at));
        }
        Ok(())
    }
}
