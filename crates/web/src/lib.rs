//! What the check-in page and the operator's console share. Each is a binary with its own bundle.
//!
//! The page is downloaded before anyone can check in, so size shapes this code: views are erased to
//! `AnyView` early, plain elements are made by [`ui::tag`], and a part of the screen is redrawn as a whole through
//! [`ui::live`].

pub mod api;
pub mod browser;
pub mod calendar;
pub mod format;
pub mod json;
pub mod language;
pub mod leaderboard;
pub mod ledger;
pub mod points;
pub mod prize;
pub mod store;
pub mod timeline;
pub mod ui;
pub mod zone;
