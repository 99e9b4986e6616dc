//! What the page and the console work out before they draw: grids, charts, forms and files.
//!
//! It knows no browser and no language, so its tests run natively.

pub mod csv;
pub mod cycle;
pub mod dial;
pub mod draft;
pub mod grid;
pub mod mistake;
pub mod plot;
pub mod shares;
pub mod slots;
