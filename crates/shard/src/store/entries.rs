//! Ledger entries as a journal row holds them: a JSON list of tuples, a third the size of the API's objects.

use daybit_core::{Date, DayStart, Entry, EntryId, EntryKind, Excuse, Instant};
use serde::{Deserialize, Serialize};

use crate::Result;

/// The sequence, how far that is ahead of the instant, the zone if it is not that of the entry before, the date in
/// days since 1970, the kind, the points, and what few entries have.
#[derive(Serialize, Deserialize)]
struct Packed<Text>(
    i64,
    i64,
    Option<Text>,
    i32,
    EntryKind,
    i64,
    #[serde(default = "Details::none", skip_serializing_if = "Details::is_empty")] Details<Text>,
);

#[derive(Serialize, Deserialize)]
struct Details<Text> {
    #[serde(skip_serializing_if = "Option::is_none")]
    days: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    excuse: Option<Excuse>,
    #[serde(skip_serializing_if = "Option::is_none")]
    day_starts_at: Option<DayStart>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reference: Option<Text>,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<Text>,
}

impl<Text> Details<Text> {
    fn none() -> Self {
        Self { days: None, excuse: None, day_starts_at: None, reference: None, note: None }
    }

    fn is_empty(&self) -> bool {
        matches!(self, Self { days: None, excuse: None, day_starts_at: None, reference: None, note: None })
    }
}

pub fn pack<'a>(newest_first: impl Iterator<Item = &'a Entry>) -> Result<String> {
    let mut last_zone = None;
    let packed = newest_first.map(|entry| {
        let Entry { id, at, time_zone, date, kind, points, days, excuse, day_starts_at, reference, note } =
            entry;
        let zone = Some(time_zone).filter(|&zone| last_zone.replace(zone) != Some(zone));
        let (reference, note) = (reference.as_ref(), note.as_ref());
        let details =
            Details { days: *days, excuse: *excuse, day_starts_at: *day_starts_at, reference, note };
        Packed(id.sequence, id.sequence - at.epoch_ms(), zone, date.epoch_days(), *kind, *points, details)
    });
    Ok(serde_json::to_string(&packed.collect::<Vec<_>>())?)
}

/// `ledger` is the part of the ids that all of a member's entries share.
pub fn unpack(text: &str, ledger: u64) -> Result<Vec<Entry>> {
    let mut time_zone = String::new();
    let entries = serde_json::from_str::<Vec<Packed<String>>>(text)?.into_iter().map(|packed| {
        let Packed(sequence, lead, zone, date, kind, points, details) = packed;
        let Details { days, excuse, day_starts_at, reference, note } = details;
        if let Some(zone) = zone {
            time_zone = zone;
        }
        let (id, at) = (EntryId { ledger, sequence }, Instant::from_epoch_ms(sequence - lead));
        let (time_zone, date) = (time_zone.clone(), Date::from_epoch_days(date));
        Entry { id, at, time_zone, date, kind, points, days, excuse, day_starts_at, reference, note }
    });
    Ok(entries.collect())
}
