//! One JSON object a line. Callers pass no token, key, URL or body.

use serde_json::Value;
use worker::{console_error, console_log};

pub fn info(event: &str, fields: Value) {
    console_log!("{}", line("info", event, fields));
}

pub fn error(event: &str, fields: Value) {
    console_error!("{}", line("error", event, fields));
}

fn line(level: &str, event: &str, mut fields: Value) -> Value {
    fields["level"] = level.into();
    fields["event"] = event.into();
    fields
}
