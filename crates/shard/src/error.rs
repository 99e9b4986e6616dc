//! The ways in which a transaction ends without a commit.

use std::fmt;

use daybit_api::{Code, Problem, UserId};
use daybit_core::{Invalid, Refusal};

use crate::jobs::Backlog;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Debug)]
pub enum Error {
    /// The caller's to read.
    Refused(Box<Problem>),
    /// Storage failed, or holds what this release cannot read. The cause is for the log.
    Failed(String),
    /// The answer depends on background work. [`crate::Shard::answer`] does a piece of it.
    WaitsFor(Backlog),
}

impl Error {
    pub fn new(code: Code, detail: impl Into<String>) -> Self {
        Problem::new(code, detail).into()
    }

    pub fn invalid(field: impl fmt::Display, reason: impl fmt::Display) -> Self {
        Invalid::new(field, reason).into()
    }

    pub fn failed(cause: impl fmt::Display) -> Self {
        Self::Failed(cause.to_string())
    }

    pub fn unknown_sign_up(user: &UserId) -> Self {
        Self::invalid(
            "user",
            format_args!("is {user}, who does not exist: only sign-up creates ids that start with ~"),
        )
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(problem) => problem.fmt(f),
            Self::Failed(cause) => cause.fmt(f),
            Self::WaitsFor(backlog) => write!(f, "waiting for {backlog:?}"),
        }
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self::Refused(Box::new(problem))
    }
}

impl From<Invalid> for Error {
    fn from(invalid: Invalid) -> Self {
        Problem::from(invalid).into()
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Problem::from(refusal).into()
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::failed(error)
    }
}
