//! The rules of Daybit, as plain functions: no I/O, no clock, no async.
//!
//! Callers pass the time in as a [`Now`], and store what comes back.

pub mod access;
pub mod bitmap;
mod formula;
pub mod history;
pub mod ledger;
pub mod mask;
pub mod member;
pub mod prize;
pub mod refusal;
pub mod rules;
pub mod stats;
pub mod streak;
pub mod text;
pub mod time;
pub mod timeline;

pub use access::UserAccess;
pub use bitmap::Bitmap;
pub use history::{DayOff, DayStatus, History, MonthMasks};
pub use ledger::{Entry, EntryId, EntryKind, Excuse};
pub use mask::Mask;
pub use member::Member;
pub use prize::{Items, Prize};
pub use refusal::{Invalid, Refusal};
pub use rules::{Calendar, Rules};
pub use streak::{Streak, StreakLengths};
pub use time::{Date, DateRange, DayClock, DayStart, Instant, Month, Now, Weekday};
