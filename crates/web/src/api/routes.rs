//! The routes that a user's token may call. `user` is an id, or `me`.

use daybit_api::Name;
use daybit_api::check_ins::{CheckIn, CheckInReply, HistoryView, LedgerPage, MakeUp, Summary};
use daybit_api::days::{AddActivity, DayDetail, DayDetails, WriteNote};
use daybit_api::definitions::{ProgramList, TimelineList};
use daybit_api::pauses::{PauseList, TakePause};
use daybit_api::push::PushKey;
use daybit_api::stats::{Leaderboard, Ranking};
use daybit_api::timelines::{Mark, SlotDays};
use daybit_api::users::{
    Credentials, Deployment, KeyRequest, Profile, Session, SettingsPatch, SignIn, SignUp,
};
use daybit_core::{Date, DateRange, Month};

use super::{Api, Call, Failure, Method, Reply, Work, encode, page_query};
use crate::json;

const LEDGER_PAGE_SIZE: u32 = 50;

#[derive(Clone)]
pub struct UserApi(pub Api);

/// One user in one program.
#[derive(Clone)]
pub struct MemberApi(pub Api);

/// One user in one timeline.
#[derive(Clone)]
pub struct TimelineApi(pub Api);

impl Api {
    pub fn user(&self, user: &str) -> UserApi {
        UserApi(self.under(&format!("/users/{}", encode(user))))
    }

    pub fn member(&self, program: &Name, user: &str) -> MemberApi {
        MemberApi(self.under(&format!("/programs/{program}/users/{}", encode(user))))
    }

    pub fn timeline(&self, timeline: &Name, user: &str) -> TimelineApi {
        TimelineApi(self.under(&format!("/timelines/{timeline}/users/{}", encode(user))))
    }

    pub fn deployment(&self) -> Call<Deployment> {
        self.get("/deployment")
    }

    pub fn push_key(&self) -> Call<PushKey> {
        self.get("/push-key")
    }

    pub fn sign_up(&self, time_zone: Option<String>) -> Call<Credentials> {
        self.send(Method::POST, "/accounts", &SignUp { time_zone })
    }

    pub fn sign_in(&self, recovery_key: String) -> Call<Session> {
        self.send(Method::POST, "/tokens", &SignIn { recovery_key })
    }

    pub fn programs(&self) -> Call<ProgramList> {
        self.get("/programs")
    }

    pub fn timelines(&self) -> Call<TimelineList> {
        self.get("/timelines")
    }

    pub fn leaderboard(&self, program: &Name, by: Ranking) -> Call<Leaderboard> {
        let by = match by {
            Ranking::Streak => "streak",
            Ranking::Total => "total",
            Ranking::Points => "points",
            Ranking::Month => "month",
        };
        self.get(&format!("/programs/{program}/leaderboard?by={by}"))
    }
}

impl UserApi {
    pub fn profile(&self) -> Call<Profile> {
        self.0.get("")
    }

    pub fn update(&self, patch: &SettingsPatch) -> Call<Profile> {
        self.0.send(Method::PATCH, "", patch)
    }

    /// The export's JSON or, if it takes several pages, an array of them.
    pub async fn export(&self) -> Reply<String> {
        #[derive(serde::Deserialize)]
        struct Page {
            next_cursor: Option<String>,
        }
        let (mut pages, mut query) = (Vec::new(), Some(String::new()));
        while let Some(next) = query {
            let text = self.0.text(Method::GET, &format!("/export{next}"), None).await?;
            let page: Page = json::parse(&text).ok_or(Failure::Unreadable)?;
            query = page.next_cursor.map(|cursor| format!("?cursor={}", encode(&cursor)));
            pages.push(text);
        }
        Ok(if pages.len() == 1 { pages.concat() } else { format!("[{}]", pages.join(",")) })
    }

    pub fn new_recovery_key(&self, retry_secret: String) -> Call<Credentials> {
        self.0.send(Method::POST, "/recovery-key", &KeyRequest { retry_secret: Some(retry_secret) })
    }

    /// `subscription` is the JSON of a `PushSubscription`.
    pub fn subscribe(&self, id: &str, subscription: String) -> Work {
        self.0.text(Method::PUT, &format!("/push-subscriptions/{id}"), Some(subscription))
    }

    pub fn unsubscribe(&self, id: &str) -> Work {
        self.0.text(Method::DELETE, &format!("/push-subscriptions/{id}"), None)
    }

    pub async fn revoke_tokens(&self) -> Reply<()> {
        self.0.text(Method::DELETE, "/tokens", None).await.map(drop)
    }

    pub async fn delete(&self) -> Reply<()> {
        self.0.text(Method::DELETE, "", None).await.map(drop)
    }
}

impl MemberApi {
    pub fn summary(&self) -> Call<Summary> {
        self.0.get("")
    }

    /// `revision` is the summary's. A copy in KV that is as new can then answer, in place of the shard.
    pub fn history(&self, revision: i64) -> Call<HistoryView> {
        self.0.get(&format!("/history?revision={revision}"))
    }

    /// The months before `month`. `revision` is the summary's `history_revision`, which a check-in does not
    /// change, so the copy in KV can answer even just after one.
    pub fn history_before(&self, month: Month, revision: i64) -> Call<HistoryView> {
        self.0.get(&format!("/history?before={month}&revision={revision}"))
    }

    pub fn check_in(&self, date: Date, time_zone: Option<String>) -> Call<CheckInReply> {
        self.0.send(Method::POST, "/check-ins", &CheckIn { date: Some(date), time_zone, pay: None })
    }

    pub fn add_activity(&self, id: &str, activity: &AddActivity) -> Call<CheckInReply> {
        self.0.send(Method::PUT, &format!("/activities/{id}"), activity)
    }

    pub fn undo(&self, date: Date) -> Call<Summary> {
        self.0.call(Method::DELETE, &format!("/days/{date}"))
    }

    pub fn detail(&self, date: Date) -> Call<DayDetail> {
        self.0.get(&format!("/days/{date}"))
    }

    pub fn details(&self, DateRange { from, to }: DateRange) -> Call<DayDetails> {
        self.0.get(&format!("/days?from={from}&to={to}"))
    }

    /// An empty text removes the note.
    pub fn write_note(&self, date: Date, text: String) -> Call<DayDetail> {
        self.0.send(Method::PUT, &format!("/days/{date}/note"), &WriteNote { text })
    }

    pub fn pauses(&self) -> Call<PauseList> {
        self.0.get("/pauses")
    }

    pub fn pause(&self, id: &str, DateRange { from, to }: DateRange) -> Call<Summary> {
        self.0.send(Method::PUT, &format!("/pauses/{id}"), &TakePause { from, to, note: None })
    }

    pub fn end_pause(&self, id: &str) -> Call<Summary> {
        self.0.call(Method::DELETE, &format!("/pauses/{}", encode(id)))
    }

    pub fn make_up(&self, date: Date) -> Call<CheckInReply> {
        self.0.send(Method::POST, "/make-ups", &MakeUp { date })
    }

    pub fn buy_freeze(&self, id: &str) -> Call<Summary> {
        self.0.call(Method::PUT, &format!("/freezes/{id}"))
    }

    pub fn set_badge(&self, on: bool) -> Call<Summary> {
        self.0.call(if on { Method::PUT } else { Method::DELETE }, "/badge")
    }

    pub fn ledger(&self, cursor: Option<&str>) -> Call<LedgerPage> {
        self.0.get(&format!("/ledger?{}", page_query(LEDGER_PAGE_SIZE, cursor)))
    }

    pub fn ledger_of(&self, date: Date) -> Call<LedgerPage> {
        self.0.get(&format!("/ledger?date={date}"))
    }
}

impl TimelineApi {
    pub fn last_week(&self) -> Call<SlotDays> {
        self.0.get("/days")
    }

    /// Replies with the days that changed.
    pub fn mark(&self, mark: &Mark) -> Call<SlotDays> {
        self.0.send(Method::POST, "/marks", mark)
    }
}
