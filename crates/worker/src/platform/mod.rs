//! What the Workers runtime provides, in Rust's terms. Nothing here knows Daybit's rules.

pub mod alarm;
mod constants;
pub mod fetch;
pub mod kv;
pub mod log;
pub mod object;
pub mod random;
pub mod sql;
pub mod zones;

pub use constants::constant;
use daybit_core::{Instant, Now};

pub fn now() -> Now {
    Now { instant: Instant::from_epoch_ms(js_sys::Date::now() as i64), zone_offset: zones::offset }
}
