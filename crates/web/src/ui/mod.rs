//! Small building blocks. Each is compiled once, however many screens use it.

mod controls;
mod dialog;
mod layout;
mod remote;
mod task;

pub use controls::{Button, copy_field, field, form, select, tabs};
pub use dialog::{dialog, dialog_body};
pub use layout::{
    card, empty_state, figure, group, hint, icon, live, nothing, notice, paragraph, spinner, text,
};
pub use remote::{failed, remote};
pub use task::Task;
