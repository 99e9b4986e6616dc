//! Every failure is a problem document. One that is not the caller's fault is logged, and becomes a 503.

use std::fmt::Display;

use daybit_api::{Code, Problem};
use daybit_core::{Instant, Invalid, Refusal};
use serde_json::json;
use wasm_bindgen::JsValue;

use crate::platform::{log, now, random};

/// A caller of an overloaded object is told to wait between this long and twice as long.
const OVERLOAD_SECONDS: u32 = 10;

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

    /// The cause goes to the log, and not to the caller.
    pub fn unavailable(cause: impl Display) -> Self {
        let cause = cause.to_string();
        log::error("internal_error", json!({ "cause": cause }));
        // The runtime says, for one, "Exceeded allowed rows written in Durable Objects free tier."
        if cause.contains("Exceeded allowed") && cause.contains("free tier") {
            let now = now().instant;
            let seconds = (Instant::utc_midnight(now.utc_date() + 1) - now) / 1000 + 1;
            return Self::retry_in(
                seconds as u32,
                "The free plan's allowance for today is used up. It is back at 00:00 UTC.",
            );
        }
        Self::new(Code::Unavailable, "Storage did not answer. It is safe to send the request again.")
    }

    fn thrown(thrown: JsValue) -> Self {
        let is_overloaded =
            js_sys::Reflect::get(&thrown, &"overloaded".into()).is_ok_and(|flag| flag.is_truthy());
        let error = Self::unavailable(worker::Error::from(thrown));
        if !is_overloaded {
            return error;
        }
        // Chance keeps those who were refused together from coming back together.
        let seconds = OVERLOAD_SECONDS + random::number() as u32 % OVERLOAD_SECONDS;
        Self::retry_in(seconds, "Storage is overloaded. It is safe to send the request again later.")
    }

    fn retry_in(seconds: u32, detail: &str) -> Self {
        Self(Problem { retry_after: Some(seconds), ..Problem::new(Code::Unavailable, detail) })
    }
}

impl From<daybit_shard::Error> for Error {
    fn from(error: daybit_shard::Error) -> Self {
        match error {
            daybit_shard::Error::Refused(problem) => Self(*problem),
            failure => Self::unavailable(failure),
        }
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
convert!(Self => Problem);
convert!(Self::unavailable => worker::Error, serde_json::Error, serde_wasm_bindgen::Error);
convert!(Self::thrown => JsValue);
