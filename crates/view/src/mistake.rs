//! What is wrong in a form.

use std::str::FromStr;

use daybit_core::Invalid;

/// The field of a new program's or timeline's name in the API.
pub const ID: &str = "id";

#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    /// A path such as `make_ups.cost`. It may go on, as in `rewards.daily[2]`.
    pub field: String,
    pub reason: Reason,
}

/// It is put into words when it is shown, so it follows a change of language.
#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    /// With the core's own sentence, for a field that has no translated one.
    NotAllowed(String),
    IdTaken,
    GrantIdTaken,
    RepeatedDays(u32),
    /// What the form started from has been changed by someone else.
    Stale,
    NoteMissing,
    MayNotTake,
    TooFewItems,
    KeyInDoubt,
}

impl Mistake {
    pub fn new(field: &str, reason: Reason) -> Self {
        Self { field: field.to_owned(), reason }
    }

    /// Says what the field allows.
    pub fn at(field: &str) -> Self {
        Invalid::new(field, "is not valid").into()
    }

    pub fn id_taken() -> Self {
        Self::new(ID, Reason::IdTaken)
    }
}

impl From<Invalid> for Mistake {
    fn from(invalid: Invalid) -> Self {
        Self::new(&invalid.field, Reason::NotAllowed(invalid.to_string()))
    }
}

pub fn required<T: FromStr>(typed: &str, field: &str) -> Result<T, Mistake> {
    typed.trim().parse().map_err(|_| Mistake::at(field))
}

pub fn optional<T: FromStr>(typed: &str, field: &str) -> Result<Option<T>, Mistake> {
    (!typed.trim().is_empty()).then(|| required(typed, field)).transpose()
}
