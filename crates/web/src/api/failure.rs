//! Why a call failed, and how to tell a person.

use daybit_api::{Code, Problem};
use daybit_core::Refusal;

use crate::browser::root_attribute;
use crate::tr;

#[derive(Clone, Debug, PartialEq)]
pub enum Failure {
    /// No reply came, so the request may or may not have taken effect.
    Unreachable,
    /// Something answered, but not as the API does.
    Unreadable,
    /// A write was sent twice, and neither reply said whether it took effect.
    InDoubt,
    Refused(Problem),
    /// The browser would not do its part. It holds the sentence that says so.
    Browser(String),
}

impl Failure {
    pub fn code(&self) -> Option<Code> {
        match self {
            Self::Refused(problem) => Some(problem.code),
            _ => None,
        }
    }

    pub fn is_unauthorized(&self) -> bool {
        matches!(self, Self::Refused(Problem { status: 401, .. }))
    }

    /// Whether a write may have taken effect all the same.
    pub fn leaves_doubt(&self) -> bool {
        !matches!(self, Self::Refused(Problem { status: ..500, .. }) | Self::Browser(_))
    }

    /// Whether the same request may succeed soon.
    pub fn is_temporary(&self) -> bool {
        self.leaves_doubt() || self.code() == Some(Code::RateLimited)
    }

    pub fn message(&self) -> String {
        match self {
            Self::Unreachable => tr!("failure-unreachable"),
            Self::Unreadable => tr!("failure-unreadable"),
            Self::InDoubt => tr!("failure-in-doubt"),
            Self::Browser(sentence) => sentence.clone(),
            Self::Refused(problem) => explain(problem.code).unwrap_or_else(|| unforeseen(problem)),
        }
    }

    /// The words for a refusal that the core foresees, before anything is sent.
    pub fn foreseen(refusal: &Refusal) -> String {
        explain(refusal.into()).unwrap_or_default()
    }
}

/// The server's sentence is in English, so it is shown only to those who read that, and to operators.
fn unforeseen(problem: &Problem) -> String {
    let reads_english = root_attribute("lang").is_some_and(|tag| tag.starts_with("en"));
    if reads_english || root_attribute("data-console").is_some() {
        return problem.detail.clone();
    }
    let status = u32::from(problem.status);
    tr!("failure-refused", status)
}

/// `None` where the server's own sentence says more, since it names a field or a setting.
fn explain(code: Code) -> Option<String> {
    Some(match code {
        Code::TokenMissing | Code::TokenInvalid | Code::TokenExpired | Code::TokenRevoked => {
            tr!("failure-sign-in-ended")
        }
        Code::RecoveryKeyInvalid => tr!("failure-recovery-key-invalid"),
        Code::SignUpClosed => tr!("failure-sign-up-closed"),
        Code::UnknownProgram => tr!("failure-no-such-program"),
        Code::DayChanged => tr!("failure-day-changed"),
        Code::ProgramNotStarted => tr!("failure-program-not-started"),
        Code::ProgramEnded => tr!("failure-program-ended"),
        Code::MakeUpsOff => tr!("failure-make-ups-off"),
        Code::DayNotPast => tr!("failure-day-not-past"),
        Code::MakeUpTooOld => tr!("failure-make-up-too-old"),
        Code::MakeUpsUsedUp => tr!("failure-make-ups-used-up"),
        Code::NotEnoughPoints => crate::points::too_few(),
        Code::NotEnoughItems => tr!("failure-not-enough-items"),
        Code::GoalNotReached => tr!("failure-goal-not-reached"),
        Code::PausesOff => tr!("failure-pauses-off"),
        Code::PauseInPast => tr!("failure-pause-in-past"),
        Code::PauseTooLong => tr!("failure-pause-too-long"),
        Code::FreezesOff => tr!("failure-freezes-off"),
        Code::FreezesFull => tr!("failure-freezes-full"),
        Code::MarkInFuture => tr!("failure-mark-in-future"),
        Code::MarkTooOld => tr!("failure-mark-too-old"),
        Code::RateLimited => tr!("failure-rate-limited"),
        Code::DailyLimitReached => tr!("failure-daily-limit"),
        Code::Unavailable => tr!("failure-unavailable"),
        _ => return None,
    })
}
