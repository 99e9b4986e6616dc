//! One day's slots.

use serde::{Deserialize, Serialize};

use super::{MAX_KEEP_DAYS, Span, Spans, validate_slot_minutes};
use crate::time::{DAY_MS, MINUTE_MS};
use crate::{Bitmap, Date, Instant, Invalid};

/// A day keeps the midnight and the slot width that it was first written with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct TimelineDay {
    pub date: Date,
    pub span: Span,
    /// The width of a slot.
    pub slot_minutes: u32,
    pub expires_at: Instant,
    /// A 1 for each slot that is on, up to the last such.
    #[serde(with = "ones_and_zeros")]
    #[cfg_attr(feature = "openapi", schema(value_type = String))]
    pub slots: Bitmap,
}

impl TimelineDay {
    /// The last slot is short when the day is no whole number of them.
    pub fn slot_count(&self) -> u32 {
        self.slot_at(self.span.end - 1) + 1
    }

    /// Sets each slot that the span touches, and says whether any changed.
    pub fn set(&mut self, span: Span, on: bool) -> bool {
        let Some(span) = span.overlap(self.span) else { return false };
        let slots = self.slot_at(span.start)..=self.slot_at(span.end - 1);
        slots.fold(false, |changed, slot| self.slots.set(slot, on) | changed)
    }

    /// A 0 or 1 for every slot.
    pub fn slot_text(&self) -> String {
        ones_and_zeros::text(&self.slots, self.slot_count())
    }

    pub fn ranges(&self) -> Spans {
        self.slots.iter().map(|slot| self.slot_span(slot)).collect()
    }

    /// Checks that one user's days in a timeline follow each other.
    pub fn validate_order(days: &[Self]) -> Result<(), Invalid> {
        let in_order = days.is_sorted_by(|a, b| a.date < b.date && a.span.start <= b.span.start);
        Invalid::unless(in_order, "days", "must be in order of date and of time")
    }

    /// Puts right the days of format 1, where one could begin before the day before it, and says how many changed.
    ///
    /// The earlier day gains empty slots at its start, so each day's [`ranges`](Self::ranges) stay as they are.
    /// Days that are wrong in another way are left for the checks to refuse.
    pub fn mend_order(days: &mut [Self]) -> usize {
        let mut mended = 0;
        for index in (1..days.len()).rev() {
            let [day, next] = &mut days[index - 1..=index] else { continue };
            let late_ms = day.span.start - next.span.start;
            if late_ms > 0 && day.date < next.date && day.validate().is_ok() && next.validate().is_ok() {
                let added = (late_ms + day.slot_ms() - 1) / day.slot_ms();
                day.span.start = day.span.start - added * day.slot_ms();
                day.slots = day.slots.iter().map(|slot| slot + added as u32).collect();
                mended += 1;
            }
        }
        mended
    }

    /// Checks a day that comes from outside, as in a backup.
    pub fn validate(&self) -> Result<(), Invalid> {
        validate_slot_minutes(self.slot_minutes)?;
        let near_its_date = (self.span.start - Instant::utc_midnight(self.date)).abs() <= DAY_MS;
        let day_long = (1..=4 * DAY_MS).contains(&(self.span.end - self.span.start));
        Invalid::unless(near_its_date && day_long, "span", "must be the span of that date in some zone")?;
        Invalid::unless(
            self.expires_at <= self.latest_expiry(),
            "expires_at",
            "is later than any day is kept",
        )?;
        let inside = self.slots.iter().all(|slot| slot < self.slot_count());
        Invalid::unless(inside, "slots", "must not go past the end of the day")
    }

    /// No timeline keeps the day past this.
    pub fn latest_expiry(&self) -> Instant {
        self.span.start + i64::from(MAX_KEEP_DAYS + 4) * DAY_MS
    }

    fn slot_ms(&self) -> i64 {
        i64::from(self.slot_minutes) * MINUTE_MS
    }

    fn slot_at(&self, at: Instant) -> u32 {
        ((at - self.span.start) / self.slot_ms()) as u32
    }

    fn slot_span(&self, slot: u32) -> Span {
        let start = self.span.start + i64::from(slot) * self.slot_ms();
        Span::new(start, (start + self.slot_ms()).min(self.span.end))
    }
}

mod ones_and_zeros {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    use crate::Bitmap;

    pub fn text(slots: &Bitmap, count: u32) -> String {
        (0..count).map(|slot| if slots.contains(slot) { '1' } else { '0' }).collect()
    }

    pub fn serialize<S: Serializer>(slots: &Bitmap, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&text(slots, slots.iter().last().map_or(0, |last| last + 1)))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Bitmap, D::Error> {
        let text = String::deserialize(deserializer)?;
        if text.bytes().any(|digit| !matches!(digit, b'0' | b'1')) {
            return Err(D::Error::custom("must be a string of 0 and 1"));
        }
        Ok(text.match_indices('1').map(|(slot, _)| slot as u32).collect())
    }
}
