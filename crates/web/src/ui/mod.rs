//! Small building blocks. Each is compiled once, however many screens use it.

mod controls;
mod dialog;
mod element;
mod focus;
mod layout;
mod presses;
mod remote;
mod task;

pub use controls::{Button, copy_field, field, form, select, tabs, text_area};
pub use dialog::{dialog, dialog_body};
pub use element::{Tag, tag};
pub(crate) use focus::keep_focus;
pub use layout::{
    all, card, empty_state, figure, group, hint, icon, keyed, live, nothing, notice, paragraph, progress,
    spinner, text,
};
pub(crate) use presses::guard_presses;
pub use remote::{failed, remote};
pub use task::Task;
