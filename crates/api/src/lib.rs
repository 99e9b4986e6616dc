//! The JSON types, limits and error codes of Daybit's HTTP API, shared by the Worker, the client and the command.
//!
//! With the feature `strict`, it also reads a request's input into those types.

pub mod backup;
pub mod batches;
pub mod bounded;
pub mod check_ins;
pub mod days;
pub mod definitions;
pub mod events;
pub mod health;
pub mod imports;
#[cfg(feature = "strict")]
pub mod input;
pub mod keys;
pub mod limits;
pub mod merge_patch;
pub mod names;
pub mod pauses;
pub mod problem;
pub mod push;
pub mod stats;
pub mod timelines;
pub mod users;
pub mod webhooks;

pub use names::{Name, Reference, UserId};
pub use problem::{Code, Problem};

/// Where the API is, under a deployment's address.
pub const BASE_PATH: &str = "/api/v1";

/// The reply header that says whether `kv` or the `shard` answered.
pub const SOURCE_HEADER: &str = "daybit-source";
