//! The entries that explain a user's days and points.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::text::Expected;
use crate::{Date, DayStart, Instant};

/// The largest whole number that JavaScript, and so a SQL binding, holds exactly.
pub const MAX_SAFE_INTEGER: i64 = (1 << 53) - 1;

/// Unique across users and programs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EntryId {
    /// Random, and the same for all entries of one user in one program.
    pub ledger: u64,
    /// Rises within a ledger, and is at least the entry's time in milliseconds.
    pub sequence: i64,
}

crate::json_string!(
    EntryId,
    "Opaque, and unique across users and programs.",
    "^[0-9a-f]+-[0-9]+$",
    "5f0c1de2a9b37c44-1789633800000"
);

impl fmt::Display for EntryId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}-{}", self.ledger, self.sequence)
    }
}

impl FromStr for EntryId {
    type Err = Expected;

    fn from_str(text: &str) -> Result<Self, Expected> {
        let parsed = text.split_once('-').and_then(|(ledger, sequence)| {
            let sequence = sequence.parse().ok().filter(|number| (0..MAX_SAFE_INTEGER).contains(number))?;
            Some(Self { ledger: u64::from_str_radix(ledger, 16).ok()?, sequence })
        });
        parsed.ok_or(Expected("the id of a ledger entry"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum EntryKind {
    CheckIn,
    /// Its points are the cost.
    MakeUp,
    Undo,
    Excused,
    /// The API key marked the day as made up.
    Repair,
    Import,
    /// The day ended, not done, with a streak alive and no freeze held.
    StreakBroken,
    /// The zone or the day start changed.
    ZoneChange,
    Daily,
    Streak,
    WeekTotal,
    MonthTotal,
    Total,
    FreezeEarned,
    /// A freeze was earned while the most allowed were held.
    FreezeLost,
    FreezeBought,
    Grant,
    Spend,
    /// What a client makes of a kind from a later API.
    #[cfg_attr(feature = "strict", serde(skip))]
    #[cfg_attr(not(feature = "strict"), serde(other))]
    Unknown,
}

/// Why a day was excused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Excuse {
    Freeze,
    /// A change of clock cut the day short or skipped it, or came just after the old clock had ended it.
    Travel,
    Repair,
    /// What a client makes of a reason from a later API.
    #[cfg_attr(feature = "strict", serde(skip))]
    #[cfg_attr(not(feature = "strict"), serde(other))]
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "strict", serde(deny_unknown_fields))]
pub struct Entry {
    pub id: EntryId,
    pub at: Instant,
    /// The user's zone at the time.
    pub time_zone: String,
    /// The day that the entry is about.
    pub date: Date,
    /// What happened.
    pub kind: EntryKind,
    /// What it added to the balance: negative for a cost, and 0 if no points moved.
    pub points: i64,
    /// The threshold that a reward reached, the length of a broken streak, or the days that an import added.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub days: Option<u32>,
    /// On an `excused` entry.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub excuse: Option<Excuse>,
    /// On a `zone_change` entry.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub day_starts_at: Option<DayStart>,
    /// The caller's own id for a grant, a spend or a bought freeze.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reference: Option<String>,
    /// The text that came with a grant or a spend.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}
