//! A timeline's days, as strips.

mod slots;
mod strips;

pub use slots::{Selection, Slots};
pub use strips::{Editing, Strips};
