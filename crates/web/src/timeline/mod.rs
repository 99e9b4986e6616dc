//! A timeline's days, as strips.

mod dial;
mod drag;
mod slots;
mod strips;

pub use dial::{Dial, Times};
pub use slots::{Selection, Slots};
pub use strips::{Editing, Strips};
