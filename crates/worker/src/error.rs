//! Every failure is a problem document. One that is not the caller's fault is logged, and becomes a 503.

use std::fmt::Display;

use daybit_api::{Code, Problem, UserId};
use daybit_core::{Invalid, Refusal};
use serde_json::json;

use crate::platform::log;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Debug)]
pub struct Error(pub Problem);

impl Error {
    pub fn new(code: Code, detail: impl Into<String>) -> Self {
        Self(Problem::new(code, detail))
    }

    pub fn invalid(field: impl Display, reason: impl Display) -> Self {
        Invalid::new(field, reason).into()
    }

    pub fn unknown_sign_up(user: &UserId) -> Self {
        Self::invalid(
            "user",
            format_args!("is {user}, who does not exist: only sign-up creates ids that start with ~"),
        )
    }

    /// The cause goes to the log, and not to the caller.
    pub fn unavailable(cause: impl Display) -> Self {
        log::error("internal_error", json!({ "cause": cause.to_string() }));
        Self::new(Code::Unavailable, "Storage did not answer. It is safe to send the request again.")
    }
}

macro_rules! convert {
    ($how:expr => $($from:ty),+) => {
        $(impl From<$from> for Error {
            fn from(error: $from) -> Self {
                $how(error)
            }
        })+
    };
}

convert!(|refused| Self(Problem::from(refused)) => Invalid, Refusal);
convert!(Self::unavailable => worker::Error, worker::KvError, serde_json::Error, serde_wasm_bindgen::Error);
convert!(|thrown| Self::unavailable(worker::Error::from(thrown)) => wasm_bindgen::JsValue);
