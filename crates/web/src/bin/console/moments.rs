//! Instants on the operator's own clock.

use daybit_core::Instant;
use daybit_web::format::Formatter;
use daybit_web::zone;

/// "Jun 2, 2025, 9:30 AM"
pub fn moment(at: Instant) -> String {
    local(&[("dateStyle", "medium"), ("timeStyle", "short")]).instant(at)
}

/// "9:30:15 AM"
pub fn time(at: Instant) -> String {
    local(&[("timeStyle", "medium")]).instant(at)
}

fn local(fields: &[(&str, &str)]) -> Formatter {
    Formatter::new(&zone::of_device().unwrap_or_else(|| "UTC".to_owned()), fields)
}
