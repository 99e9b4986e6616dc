//! Who is on in a timeline. Bits are tested in SQL, since bringing each user's row into wasm takes far longer.
//!
//! Heartbeats take a while to fill a new slot. So a user who was on in the slot before lingers through the present
//! one, unless a mark turns it off.

use daybit_api::Name;
use daybit_core::Instant;
use daybit_core::time::MINUTE_MS;
use daybit_core::timeline::Span;

use super::{Transaction, User};
use crate::Result;

const WIDEST_SLOT_MS: i64 = 60 * MINUTE_MS;

/// The days of timeline `?1` that hold the instant `?2`, or ended in the slot before it, and are kept at `?3`.
///
/// `slot` is the one that holds the instant, or else one past the day's last.
fn days_near() -> String {
    let width = format!("(slot_minutes * {MINUTE_MS})");
    format!(
        "SELECT *, min(starts_at + slot * width, ends_at) AS slot_starts_at FROM (
           SELECT user, date, starts_at, ends_at, slots, off_at, {width} AS width,
             CAST(iif(?2 < ends_at, ?2 - starts_at, ends_at - starts_at + {width} - 1) / {width} AS INTEGER) AS slot
           FROM timeline_days WHERE timeline = ?1 AND expires_at > ?3
           AND starts_at <= ?2 AND ends_at > ?2 - {WIDEST_SLOT_MS} AND ends_at > ?2 - {width}
         )"
    )
}

/// SQLite cannot read a blob's byte as a number, but it can find it in `?4`, a blob of all bytes.
fn is_on(slot: &str) -> String {
    format!("(instr(?4, substr(slots, ({slot}) / 8 + 1, 1)) - 1) >> (({slot}) % 8) & 1")
}

fn lingers() -> String {
    format!("slot > 0 AND {} AND (off_at IS NULL OR off_at < slot_starts_at)", is_on("slot - 1"))
}

fn all_bytes() -> Vec<u8> {
    (0..=u8::MAX).collect()
}

impl Transaction<'_> {
    /// The numbers of those who are on at an instant or, without one, are on now or linger. They are in order.
    pub(crate) fn users_on(&self, timeline: &Name, at: Option<Instant>) -> Result<Vec<u32>> {
        let query = format!(
            "SELECT json_group_array(user) FROM ({}) WHERE (?2 < ends_at AND {}) OR (?5 AND {})",
            days_near(),
            is_on("slot"),
            lingers()
        );
        let now = self.now.instant;
        let mut numbers = self.numbers(
            &query,
            (self.stored_name(timeline), at.unwrap_or(now), now, all_bytes(), at.is_none()),
        )?;
        numbers.sort_unstable();
        numbers.dedup();
        Ok(numbers)
    }

    /// Follows a mark that turned this span off. It writes only if the user lingers, and it touched the present slot.
    pub(crate) fn end_lingering(&self, user: &User, timeline: &Name, off: Span) -> Result<()> {
        let statement = format!(
            "UPDATE timeline_days SET off_at = ?2 WHERE user = ?5 AND timeline = ?1 AND date IN (
               SELECT date FROM ({}) WHERE user = ?5 AND {} AND ?6 < slot_starts_at + width AND ?7 > slot_starts_at
             )",
            days_near(),
            lingers()
        );
        let now = self.now.instant;
        self.db.run(
            &statement,
            (self.stored_name(timeline), now, now, all_bytes(), user.number, off.start, off.end),
        )
    }
}
