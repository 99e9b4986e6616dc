//! Timeline days. Each row carries its own expiry, which reads, counts and the alarm all go by.

use daybit_api::Name;
use daybit_core::time::{DAY_MS, MINUTE_MS};
use daybit_core::timeline::{Span, TimelineDay};
use daybit_core::{Bitmap, Date, DateRange, Instant};
use serde_bytes::ByteBuf;

use super::{Transaction, User};
use crate::error::Result;
use crate::platform::sql::{Database, NONE};

const DELETES_PER_ALARM: u32 = 2000;

pub(super) fn next_expiry(db: &Database) -> Result<Option<Instant>> {
    Ok(db
        .value::<Option<i64>>("SELECT min(expires_at) FROM timeline_days", NONE)?
        .map(Instant::from_epoch_ms))
}

impl Transaction<'_> {
    /// The days that have not expired, earliest first. Without a range, all of them.
    pub fn timeline_days(
        &self,
        user: &User,
        timeline: &Name,
        range: Option<DateRange>,
    ) -> Result<Vec<TimelineDay>> {
        let (from, to) = range.map(|range| (range.from, range.to)).unzip();
        let rows: Vec<(Date, i64, i64, u32, i64, ByteBuf)> = self.db.rows(
            "SELECT date, starts_at, ends_at, slot_minutes, expires_at, slots FROM timeline_days
             WHERE user = ? AND timeline = ? AND date BETWEEN coalesce(?, '0') AND coalesce(?, '9')
             AND expires_at > ? ORDER BY date",
            (user.number, timeline, from, to, self.now.instant.epoch_ms()),
        )?;
        let at = Instant::from_epoch_ms;
        let days = rows.into_iter().map(|(date, start, end, slot_minutes, expires_at, slots)| TimelineDay {
            date,
            span: Span::new(at(start), at(end)),
            slot_minutes,
            expires_at: at(expires_at),
            slots: Bitmap::from_bytes(&slots),
        });
        Ok(days.collect())
    }

    /// In order of name.
    pub fn timelines_of(&self, user: &User) -> Result<Vec<Name>> {
        self.db.column(
            "SELECT DISTINCT timeline FROM timeline_days WHERE user = ? ORDER BY timeline",
            (user.number,),
        )
    }

    pub fn save_timeline_day(&mut self, user: &mut User, timeline: &Name, day: &TimelineDay) -> Result<()> {
        let number = self.keep_user(user)?;
        self.work.next_expiry =
            Some(self.work.next_expiry.map_or(day.expires_at, |next| next.min(day.expires_at)));
        let [start, end, expires_at] = [day.span.start, day.span.end, day.expires_at].map(Instant::epoch_ms);
        self.db.run(
            "INSERT OR REPLACE INTO timeline_days VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (
                number,
                timeline,
                day.date,
                start,
                end,
                day.slot_minutes,
                expires_at,
                ByteBuf::from(day.slots.to_bytes()),
            ),
        )
    }

    /// Tests the bit in SQL, since bringing each user's row into wasm takes far longer.
    pub fn count_on(&self, timeline: &Name, at: Instant) -> Result<u32> {
        // SQLite cannot read a blob's byte as a number, but it can find it in a blob of all bytes.
        let all_bytes: Vec<u8> = (0..=u8::MAX).collect();
        self.db.value(
            "SELECT count(DISTINCT user) FROM (
               SELECT user, slots, CAST((?2 - starts_at) / (slot_minutes * ?3) AS INTEGER) AS slot
               FROM timeline_days WHERE timeline = ?1 AND starts_at <= ?2 AND ends_at > ?2 AND expires_at > ?4
             ) WHERE (instr(?5, substr(slots, slot / 8 + 1, 1)) - 1) >> (slot % 8) & 1",
            (timeline, at.epoch_ms(), MINUTE_MS, self.now.instant.epoch_ms(), ByteBuf::from(all_bytes)),
        )
    }

    pub fn delete_expired_days(&self) -> Result<()> {
        if next_expiry(self.db)?.is_none_or(|at| at > self.now.instant) {
            return Ok(());
        }
        self.db.run(
            "DELETE FROM timeline_days WHERE (user, timeline, date) IN
             (SELECT user, timeline, date FROM timeline_days WHERE expires_at <= ? LIMIT ?)",
            (self.now.instant.epoch_ms(), DELETES_PER_ALARM),
        )
    }

    /// Follows a change of `keep_days`. A day that has expired does not come back.
    pub(super) fn postpone_expiry(&mut self, timeline: &Name, days: i64) -> Result<()> {
        if days != 0 {
            self.db.run(
                "UPDATE timeline_days SET expires_at = expires_at + ? WHERE timeline = ? AND expires_at > ?",
                (days * DAY_MS, timeline, self.now.instant.epoch_ms()),
            )?;
            self.work.next_expiry = next_expiry(self.db)?;
        }
        Ok(())
    }
}
