//! A timeline's days, as strips.

mod drag;
mod strips;
mod times;

pub use daybit_view::slots::{Selection, Slots};
pub use strips::{Editing, Strips};
pub use times::Times;
