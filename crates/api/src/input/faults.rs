//! Puts the faults that serde finds in the API's words, and names the field that each is about.
//!
//! serde's errors do not say of which kind they are. So each kind is told by comparing the message with an example
//! that the library itself makes. Only a message's end is assumed, a position or a type's name, and the tests check both.

use std::any::type_name;
use std::fmt::Display;

use daybit_core::Invalid;
use serde::de::Error as _;
use serde::de::value::Error as Example;
use serde_json::Value;
use serde_path_to_error::Error;

/// An error quotes the input, which may be megabytes long.
const MAX_QUOTED_CHARS: usize = 300;
/// Stands for the field's name in an example.
const NAME: &str = "\0";
/// More levels than serde_json reads.
const TOO_DEEP: usize = 200;

pub fn shorten(text: &str) -> String {
    text.chars().take(MAX_QUOTED_CHARS).collect()
}

pub fn is_unknown_field(error: &serde_json::Error) -> bool {
    let example = Example::unknown_field(NAME, &[]).to_string();
    example.split_once(NAME).is_some_and(|(start, _)| error.to_string().starts_with(start))
}

pub fn in_json(error: &Error<serde_json::Error>) -> Invalid {
    let (path, message) = (path_of(error), without_position(error.inner()));
    let is_like = |json: &str| {
        serde_json::from_str::<Value>(json).is_err_and(|example| without_position(&example) == message)
    };
    if is_like(&"[".repeat(TOO_DEEP)) {
        Invalid::new(path.split(['.', '[']).next().unwrap_or("."), "is nested too deeply")
    } else if is_like("?") {
        // An enum of the wrong shape is reported as if no JSON value stood there.
        Invalid::new(path, "must be a string for a choice, or an object with exactly one key for a query")
    } else {
        in_any_format(&path, &message)
    }
}

pub fn in_query(error: &Error<serde_urlencoded::de::Error>) -> Invalid {
    let (path, message) = (path_of(error), error.inner().to_string());
    if "?".parse::<u32>().is_err_and(|example| example.to_string() == message) {
        Invalid::new(path, "must be a whole number, 0 or more")
    } else {
        in_any_format(&path, &message)
    }
}

fn in_any_format(path: &str, message: &str) -> Invalid {
    // For these two, the path ends at the object, and the message names the field in it.
    for (example, reason) in
        [(Example::missing_field(NAME), "is required"), (Example::duplicate_field(NAME), "is given twice")]
    {
        if let Some(name) = name_in(message, &example) {
            return Invalid::new(
                if path == "." { name.to_owned() } else { format!("{path}.{name}") },
                reason,
            );
        }
    }
    let message = shorten(&without_type_name(message));
    // The API's own types give their reasons in this form.
    if message.starts_with("must be") {
        Invalid::new(path, message)
    } else {
        Invalid::new(path, format_args!("is not valid: {message}"))
    }
}

/// What the message has where the example has [`NAME`], if the rest is the same.
fn name_in<'a>(message: &'a str, example: &Example) -> Option<&'a str> {
    let example = example.to_string();
    let (start, end) = example.split_once(NAME)?;
    message.strip_prefix(start)?.strip_suffix(end)
}

/// A number's error ends with the name of its Rust type, which means nothing to a caller.
fn without_type_name(message: &str) -> String {
    [
        (type_name::<u32>(), "a whole number from 0 to 4294967295"),
        (type_name::<i32>(), "a whole number from -2147483648 to 2147483647"),
        (type_name::<i64>(), "a whole number"),
    ]
    .into_iter()
    .find_map(|(name, meaning)| Some(message.strip_suffix(name)?.to_owned() + meaning))
    .unwrap_or_else(|| message.to_owned())
}

fn without_position(error: &serde_json::Error) -> String {
    let (message, position) =
        (error.to_string(), format!(" at line {} column {}", error.line(), error.column()));
    message.strip_suffix(&position).unwrap_or(&message).to_owned()
}

fn path_of<E: Display>(error: &Error<E>) -> String {
    // A key that could not be read shows as `?`.
    shorten(error.path().to_string().trim_end_matches(".?"))
}
