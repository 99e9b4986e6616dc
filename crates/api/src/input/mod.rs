//! The server's reading of bodies and query strings, with errors that name the field.

mod faults;
#[cfg(test)]
mod tests;

pub use faults::shorten;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{Code, Problem};

pub fn parse_object<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Problem> {
    let text = std::str::from_utf8(bytes).map_err(|_| malformed("The body is not UTF-8."))?;
    // serde would also read an array as a struct's fields in order.
    if !text.trim_ascii_start().starts_with('{') {
        return Err(malformed("The body must be a JSON object."));
    }
    let not_json =
        |error: &serde_json::Error| malformed(format!("The body cannot be read as JSON: {error}."));
    let mut reader = serde_json::Deserializer::from_str(text);
    let value = serde_path_to_error::deserialize(&mut reader).map_err(|error| {
        // serde_json takes some faults of shape, such as a query with two keys, for faults of syntax.
        let well_formed = || serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok();
        if error.inner().is_data() || well_formed() {
            faults::in_json(&error).into()
        } else {
            not_json(error.inner())
        }
    })?;
    reader.end().map_err(|error| not_json(&error))?;
    Ok(value)
}

pub fn parse_query<T: DeserializeOwned>(query: &str) -> Result<T, Problem> {
    let reader = serde_urlencoded::Deserializer::new(form_urlencoded::parse(query.as_bytes()));
    serde_path_to_error::deserialize(reader).map_err(|error| faults::in_query(&error).into())
}

/// Refuses a part of a `T` if it has a field that `T` does not. Missing fields and wrong values pass.
pub fn refuse_unknown_field<T: DeserializeOwned>(part: Value) -> Result<(), Problem> {
    match serde_path_to_error::deserialize::<_, T>(part) {
        Err(error) if faults::is_unknown_field(error.inner()) => Err(faults::in_json(&error).into()),
        _ => Ok(()),
    }
}

fn malformed(detail: impl Into<String>) -> Problem {
    Problem::new(Code::MalformedBody, detail)
}
