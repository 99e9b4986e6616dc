//! The entries that explain a user's days and points.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::rules::Boost;
use crate::text::Expected;
use crate::{Date, DateRange, DayStart, Instant, Items};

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
    /// What the user held in another system.
    OpeningBalance,
    /// It added its `amount` to the day.
    Activity,
    /// A pause was made or changed.
    Pause,
    /// A pause was deleted.
    PauseEnded,
    /// A pause or a late activity undid the `streak_broken` of this date.
    StreakMended,
    /// A pause or a late activity gave back the freeze that this date had used.
    FreezeReturned,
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
    /// Negative where they were spent.
    #[serde(default, skip_serializing_if = "Items::is_empty")]
    pub items: Items,
    /// The freezes that a grant, a spend or an opening balance added.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub freezes: Option<i32>,
    /// On a `daily` entry: the day of the cycle, counted from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cycle_day: Option<u32>,
    /// On a boosted `daily` entry: the points without the boosts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub base: Option<i64>,
    /// On a `daily` entry: those that applied.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub boosts: Vec<Boost>,
    /// On an `activity` entry.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub amount: Option<u32>,
    /// On an `activity` entry that was sent with an `at`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub happened_at: Option<Instant>,
    /// On a `pause` entry.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pause: Option<DateRange>,
    /// The threshold that a reward reached, the length of a broken or mended streak, or the days that an import added.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub days: Option<u32>,
    /// On an `excused` entry.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub excuse: Option<Excuse>,
    /// On a `zone_change` entry.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub day_starts_at: Option<DayStart>,
    /// The caller's own id for a grant, a spend, a bought freeze, an activity or a pause.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reference: Option<String>,
    /// The text that came with a grant or a spend.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// The name of the key that made it. Users are not shown it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub actor: Option<String>,
}

impl Entry {
    /// One with none of the fields that only some kinds have.
    pub fn new(
        id: EntryId,
        at: Instant,
        time_zone: String,
        date: Date,
        kind: EntryKind,
        points: i64,
    ) -> Self {
        Self {
            id,
            at,
            time_zone,
            date,
            kind,
            points,
            items: Items::default(),
            freezes: None,
            cycle_day: None,
            base: None,
            boosts: Vec::new(),
            amount: None,
            happened_at: None,
            pause: None,
            days: None,
            excuse: None,
            day_starts_at: None,
            reference: None,
            note: None,
            actor: None,
        }
    }
}
