//! One shard: a 64th of the users, with their members, journal, day bitmaps and timelines.
//!
//! It is synchronous, and knows no platform. It is given its SQL, zones and randomness as a [`Platform`], and
//! the time with each call. A [call](calls) is one transaction. A [job](jobs) says what it needs of the network,
//! and is told how that went.

pub mod backoff;
pub mod calls;
pub mod definitions;
mod error;
pub mod jobs;
pub mod published;
pub mod report;
mod shard;
pub mod sql;
mod store;
mod subject;
mod upgrade;

pub use error::{Error, Result};
pub use shard::{FillRandom, Platform, Shard};
pub use subject::{Participant, Subject, epoch_family};
