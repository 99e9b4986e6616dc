//! Why a call failed, and how to tell a person.

use daybit_api::{Code, Problem};
use daybit_core::Refusal;

use crate::tr;

#[derive(Clone, Debug, PartialEq)]
pub enum Failure {
    /// No reply came, so the request may or may not have taken effect.
    Unreachable,
    /// Something answered, but not as the API does.
    Unreadable,
    Refused(Problem),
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

    /// Whether the same request may succeed later.
    pub fn is_temporary(&self) -> bool {
        !matches!(self, Self::Refused(problem) if problem.status < 429)
    }

    pub fn message(&self) -> String {
        match self {
            Self::Unreachable => {
                tr!("The server cannot be reached. Check your connection.", "无法连接服务器，请检查网络。")
            }
            Self::Unreadable => tr!("The server sent an unexpected reply.", "服务器返回了无法识别的内容。"),
            Self::Refused(problem) => explain(problem.code).unwrap_or_else(|| problem.detail.clone()),
        }
    }

    /// The words for a refusal that the core foresees, before anything is sent.
    pub fn foreseen(refusal: Refusal) -> String {
        explain(refusal.into()).unwrap_or_default()
    }
}

/// `None` where the server's own sentence says more, since it names a field or a setting.
fn explain(code: Code) -> Option<String> {
    Some(match code {
        Code::TokenMissing | Code::TokenInvalid | Code::TokenExpired | Code::TokenRevoked => {
            tr!("Your sign-in has ended.", "登录已失效。")
        }
        Code::RecoveryKeyInvalid => tr!(
            "That recovery key does not work. Check it, or use a newer one.",
            "恢复密钥无效。请检查，或改用更新的密钥。"
        ),
        Code::SignUpClosed => tr!("Sign-up is closed here.", "这里未开放注册。"),
        Code::UnknownProgram => tr!("There is no such program.", "没有这个签到活动。"),
        Code::DayChanged => tr!("That day has ended.", "那一天已经结束。"),
        Code::ProgramNotStarted => tr!("The program had not started on that day.", "那一天活动尚未开始。"),
        Code::ProgramEnded => tr!("The program has ended.", "活动已结束。"),
        Code::MakeUpsOff => tr!("This program has no make-ups.", "本活动不支持补签。"),
        Code::DayNotPast => tr!("That day is not in the past.", "那一天还没有过去。"),
        Code::MakeUpTooOld => tr!("That day is too long ago to make up.", "那一天已超出补签期限。"),
        Code::MakeUpsUsedUp => tr!("This month's make-ups are used up.", "本月的补签次数已用完。"),
        Code::NotEnoughPoints => tr!("There are not enough points for that.", "积分不足。"),
        Code::FreezesOff => tr!("This program does not sell freezes.", "本活动不能兑换保护卡。"),
        Code::FreezesFull => tr!("No more freezes can be held.", "保护卡已达持有上限。"),
        Code::MarkInFuture => tr!("That time has not come yet.", "不能标记未来的时间。"),
        Code::MarkTooOld => tr!("This timeline no longer keeps that day.", "时间线已不再保留那一天。"),
        Code::RateLimited => tr!("Too many requests. Wait a minute.", "操作太频繁，请过一分钟再试。"),
        Code::Unavailable => tr!("The server is busy just now.", "服务器暂时繁忙。"),
        _ => return None,
    })
}
