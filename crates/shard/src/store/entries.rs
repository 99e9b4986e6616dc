//! Ledger entries as a journal row holds them: a JSON list of tuples, a third the size of the API's objects.

use daybit_core::rules::Boost;
use daybit_core::{Date, DateRange, DayStart, Entry, EntryId, EntryKind, Excuse, Instant, Items};
use serde::{Deserialize, Serialize};

use crate::Result;

/// The sequence, how far that is ahead of the instant, the zone if it is not that of the entry before, the date in
/// days since 1970, the kind, the points, and what only some entries have.
#[derive(Serialize, Deserialize)]
struct Packed<Text>(
    i64,
    i64,
    Option<Text>,
    i32,
    EntryKind,
    i64,
    #[serde(default, skip_serializing_if = "is_default")] Details,
);

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

macro_rules! details {
    ($($(#[$attribute:meta])* $field:ident: $type:ty,)+) => {
        #[derive(Default, PartialEq, Serialize, Deserialize)]
        #[serde(default)]
        struct Details {
            $($(#[$attribute])* #[serde(skip_serializing_if = "is_default")] $field: $type,)+
        }

        impl Details {
            /// It names every field, so that a new one does not compile until it is stored.
            fn of(entry: &Entry) -> Self {
                let Entry { id: _, at: _, time_zone: _, date: _, kind: _, points: _, $($field,)+ } = entry;
                Self { $($field: Clone::clone($field),)+ }
            }

            fn added_to(self, entry: Entry) -> Entry {
                Entry { $($field: self.$field,)+ ..entry }
            }
        }
    };
}

details! {
    items: Items,
    freezes: Option<i32>,
    // Nearly every check-in has one.
    #[serde(rename = "c")]
    cycle_day: Option<u32>,
    base: Option<i64>,
    boosts: Vec<Boost>,
    amount: Option<u32>,
    happened_at: Option<Instant>,
    pause: Option<DateRange>,
    days: Option<u32>,
    excuse: Option<Excuse>,
    day_starts_at: Option<DayStart>,
    reference: Option<String>,
    note: Option<String>,
    actor: Option<String>,
}

pub fn pack<'a>(newest_first: impl Iterator<Item = &'a Entry>) -> Result<String> {
    let mut last_zone = None;
    let packed = newest_first.map(|entry @ Entry { id, at, time_zone, date, kind, points, .. }| {
        let zone = Some(time_zone).filter(|&zone| last_zone.replace(zone) != Some(zone));
        Packed(
            id.sequence,
            id.sequence - at.epoch_ms(),
            zone,
            date.epoch_days(),
            *kind,
            *points,
            Details::of(entry),
        )
    });
    Ok(serde_json::to_string(&packed.collect::<Vec<_>>())?)
}

/// `ledger` is the part of the ids that all of a member's entries share.
pub fn unpack(text: &str, ledger: u64) -> Result<Vec<Entry>> {
    let mut time_zone = String::new();
    let entries = serde_json::from_str::<Vec<Packed<String>>>(text)?.into_iter().map(|packed| {
        let Packed(sequence, lead, zone, date, kind, points, details) = packed;
        if let Some(zone) = zone {
            time_zone = zone;
        }
        let (id, at) = (EntryId { ledger, sequence }, Instant::from_epoch_ms(sequence - lead));
        details.added_to(Entry::new(id, at, time_zone.clone(), Date::from_epoch_days(date), kind, points))
    });
    Ok(entries.collect())
}
