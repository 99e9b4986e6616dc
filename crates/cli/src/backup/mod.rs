//! `daybit backup` and `daybit restore`.

pub mod file;
mod restore;
mod save;

pub use restore::{RestoreOptions, restore};
pub use save::save;
