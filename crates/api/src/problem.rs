//! Errors, as RFC 9457 problem documents.

use std::fmt;

use daybit_core::{Invalid, Refusal};
use serde::{Deserialize, Serialize};

/// Why a request failed. Codes are stable; sentences may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Code {
    MalformedBody,
    InvalidInput,
    TokenMissing,
    TokenInvalid,
    TokenExpired,
    TokenRevoked,
    RecoveryKeyInvalid,
    Forbidden,
    SignUpClosed,
    NotFound,
    UnknownProgram,
    UnknownTimeline,
    UnknownWebhook,
    MethodNotAllowed,
    DayChanged,
    ProgramNotStarted,
    ProgramEnded,
    MakeUpsOff,
    DayNotPast,
    MakeUpTooOld,
    MakeUpsUsedUp,
    NotEnoughPoints,
    BalanceTooHigh,
    NotEnoughItems,
    NotEnoughFreezes,
    GoalNotReached,
    TooLate,
    TooEarly,
    PausesOff,
    PauseInPast,
    PauseTooLong,
    TooManyPauses,
    ForeignCursor,
    FreezesOff,
    FreezesFull,
    DayAlreadyDone,
    IdReused,
    MarkInFuture,
    MarkTooOld,
    TooManyDefinitions,
    WouldOverwrite,
    PreconditionFailed,
    BodyTooLarge,
    RateLimited,
    DailyLimitReached,
    NotConfigured,
    Unavailable,
    /// What a client makes of a code from a later API. The problem's own `status` and `detail` still tell.
    #[cfg_attr(feature = "strict", serde(skip))]
    #[cfg_attr(not(feature = "strict"), serde(other))]
    Unknown,
}

impl Code {
    pub fn status(self) -> u16 {
        match self {
            Self::MalformedBody => 400,
            Self::TokenMissing
            | Self::TokenInvalid
            | Self::TokenExpired
            | Self::TokenRevoked
            | Self::RecoveryKeyInvalid => 401,
            Self::Forbidden | Self::SignUpClosed => 403,
            Self::NotFound | Self::UnknownProgram | Self::UnknownTimeline | Self::UnknownWebhook => 404,
            Self::MethodNotAllowed => 405,
            Self::DayChanged
            | Self::ProgramNotStarted
            | Self::ProgramEnded
            | Self::MakeUpsOff
            | Self::DayNotPast
            | Self::MakeUpTooOld
            | Self::MakeUpsUsedUp
            | Self::NotEnoughPoints
            | Self::BalanceTooHigh
            | Self::NotEnoughItems
            | Self::NotEnoughFreezes
            | Self::GoalNotReached
            | Self::TooLate
            | Self::TooEarly
            | Self::PausesOff
            | Self::PauseInPast
            | Self::PauseTooLong
            | Self::TooManyPauses
            | Self::ForeignCursor
            | Self::FreezesOff
            | Self::FreezesFull
            | Self::DayAlreadyDone
            | Self::IdReused
            | Self::MarkInFuture
            | Self::MarkTooOld
            | Self::TooManyDefinitions
            | Self::WouldOverwrite => 409,
            Self::PreconditionFailed => 412,
            Self::BodyTooLarge => 413,
            Self::InvalidInput => 422,
            Self::RateLimited | Self::DailyLimitReached => 429,
            Self::NotConfigured | Self::Unavailable | Self::Unknown => 503,
        }
    }

    /// The status's own phrase, as RFC 9457 asks of a problem without a `type`.
    fn title(self) -> &'static str {
        match self.status() {
            400 => "Bad Request",
            401 => "Unauthorized",
            403 => "Forbidden",
            404 => "Not Found",
            405 => "Method Not Allowed",
            409 => "Conflict",
            412 => "Precondition Failed",
            413 => "Content Too Large",
            422 => "Unprocessable Content",
            429 => "Too Many Requests",
            _ => "Service Unavailable",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Problem {
    /// The status's name.
    #[cfg_attr(feature = "openapi", schema(examples("Conflict")))]
    pub title: String,
    /// The HTTP status.
    #[cfg_attr(feature = "openapi", schema(examples(409)))]
    pub status: u16,
    pub code: Code,
    /// A sentence for a person, in English.
    #[cfg_attr(feature = "openapi", schema(examples("That costs 20 points, and the balance is 10.")))]
    pub detail: String,
    /// The input that is wrong, such as `rewards.daily[2]`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub field: Option<String>,
    /// Seconds to wait before the request is sent again. The header `Retry-After` says the same.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub retry_after: Option<u32>,
}

impl Problem {
    pub fn new(code: Code, detail: impl Into<String>) -> Self {
        Self {
            title: code.title().to_owned(),
            status: code.status(),
            code,
            detail: detail.into(),
            field: None,
            retry_after: None,
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.detail)
    }
}

impl std::error::Error for Problem {}

impl From<Invalid> for Problem {
    fn from(invalid: Invalid) -> Self {
        let detail = format!("`{}` {}.", invalid.field, invalid.reason);
        Self { field: Some(invalid.field), ..Self::new(Code::InvalidInput, detail) }
    }
}

impl From<&Refusal> for Code {
    fn from(refusal: &Refusal) -> Self {
        match refusal {
            Refusal::DayChanged { .. } => Self::DayChanged,
            Refusal::NotStarted(_) => Self::ProgramNotStarted,
            Refusal::Ended(_) => Self::ProgramEnded,
            Refusal::MakeUpsOff => Self::MakeUpsOff,
            Refusal::DayNotPast { .. } => Self::DayNotPast,
            Refusal::MakeUpTooOld { .. } => Self::MakeUpTooOld,
            Refusal::MakeUpsUsedUp { .. } => Self::MakeUpsUsedUp,
            Refusal::NotEnoughPoints { .. } => Self::NotEnoughPoints,
            Refusal::BalanceTooHigh(_) => Self::BalanceTooHigh,
            Refusal::NotEnoughItems { .. } => Self::NotEnoughItems,
            Refusal::NotEnoughFreezes { .. } => Self::NotEnoughFreezes,
            Refusal::GoalNotReached { .. } => Self::GoalNotReached,
            Refusal::TooLate { .. } => Self::TooLate,
            Refusal::TooEarly { .. } => Self::TooEarly,
            Refusal::PausesOff => Self::PausesOff,
            Refusal::PauseInPast { .. } => Self::PauseInPast,
            Refusal::PauseTooLong { .. } => Self::PauseTooLong,
            Refusal::TooManyPauses(_) => Self::TooManyPauses,
            Refusal::FreezesOff => Self::FreezesOff,
            Refusal::FreezesFull { .. } => Self::FreezesFull,
            Refusal::DayAlreadyDone(_) => Self::DayAlreadyDone,
            Refusal::MarkInFuture { .. } => Self::MarkInFuture,
            Refusal::MarkTooOld { .. } => Self::MarkTooOld,
        }
    }
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        Self::new(Code::from(&refusal), refusal.to_string())
    }
}
