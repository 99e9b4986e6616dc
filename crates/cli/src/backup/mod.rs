//! `daybit backup` and `daybit restore`.

mod definitions;
pub mod file;
mod plan;
mod records;
mod restore;
mod save;

pub use restore::{RestoreOptions, restore};
pub use save::save;
