//! The routes that a user's token may call. `user` is an id, or `me`.

use daybit_api::Name;
use daybit_api::check_ins::{CheckIn, CheckInReply, HistoryView, LedgerPage, MakeUp, Summary};
use daybit_api::definitions::{ProgramList, TimelineList};
use daybit_api::stats::{Leaderboard, Ranking};
use daybit_api::timelines::{Mark, SlotDays};
use daybit_api::users::{
    Credentials, Deployment, KeyRequest, Profile, Session, SettingsPatch, SignIn, SignUp,
};
use daybit_core::{Date, Month};

use super::{Api, Method, Reply, encode, parse};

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

    pub async fn deployment(&self) -> Reply<Deployment> {
        self.get("/deployment").await
    }

    pub async fn sign_up(&self, time_zone: Option<String>) -> Reply<Credentials> {
        self.send(Method::POST, "/accounts", &SignUp { time_zone }).await
    }

    pub async fn sign_in(&self, recovery_key: String) -> Reply<Session> {
        self.send(Method::POST, "/tokens", &SignIn { recovery_key }).await
    }

    pub async fn programs(&self) -> Reply<ProgramList> {
        self.get("/programs").await
    }

    pub async fn timelines(&self) -> Reply<TimelineList> {
        self.get("/timelines").await
    }

    pub async fn leaderboard(&self, program: &Name, by: Ranking) -> Reply<Leaderboard> {
        let by = match by {
            Ranking::Streak => "streak",
            Ranking::Total => "total",
            Ranking::Points => "points",
        };
        self.get(&format!("/programs/{program}/leaderboard?by={by}")).await
    }
}

impl UserApi {
    pub async fn profile(&self) -> Reply<Profile> {
        self.0.get("").await
    }

    pub async fn update(&self, patch: &SettingsPatch) -> Reply<Profile> {
        self.0.send(Method::PATCH, "", patch).await
    }

    /// The export's JSON or, if it takes several pages, an array of them.
    pub async fn export(&self) -> Reply<String> {
        #[derive(serde::Deserialize)]
        struct Page {
            next_cursor: Option<String>,
        }
        let (mut pages, mut query) = (Vec::new(), Some(String::new()));
        while let Some(next) = query {
            let json = self.0.text(Method::GET, &format!("/export{next}"), None).await?;
            query = parse::<Page>(&json)?.next_cursor.map(|cursor| format!("?cursor={}", encode(&cursor)));
            pages.push(json);
        }
        Ok(if pages.len() == 1 { pages.concat() } else { format!("[{}]", pages.join(",")) })
    }

    pub async fn new_recovery_key(&self, retry_secret: String) -> Reply<Credentials> {
        self.0.send(Method::POST, "/recovery-key", &KeyRequest { retry_secret: Some(retry_secret) }).await
    }

    pub async fn revoke_tokens(&self) -> Reply<()> {
        self.0.text(Method::DELETE, "/tokens", None).await.map(drop)
    }

    pub async fn delete(&self) -> Reply<()> {
        self.0.text(Method::DELETE, "", None).await.map(drop)
    }
}

impl MemberApi {
    pub async fn summary(&self) -> Reply<Summary> {
        self.0.get("").await
    }

    /// Naming the summary's revision lets KV answer.
    pub async fn history(&self, revision: i64) -> Reply<HistoryView> {
        self.0.get(&format!("/history?revision={revision}")).await
    }

    /// With the summary's `history_revision` and month, KV can answer right after a check-in too.
    pub async fn history_before(&self, month: Month, revision: i64) -> Reply<HistoryView> {
        self.0.get(&format!("/history?before={month}&revision={revision}")).await
    }

    pub async fn check_in(&self, date: Date, time_zone: Option<String>) -> Reply<CheckInReply> {
        self.0.send(Method::POST, "/check-ins", &CheckIn { date: Some(date), time_zone }).await
    }

    pub async fn make_up(&self, date: Date) -> Reply<CheckInReply> {
        self.0.send(Method::POST, "/make-ups", &MakeUp { date }).await
    }

    pub async fn buy_freeze(&self, id: &str) -> Reply<Summary> {
        self.0.call(Method::PUT, &format!("/freezes/{id}")).await
    }

    pub async fn set_badge(&self, on: bool) -> Reply<Summary> {
        self.0.call(if on { Method::PUT } else { Method::DELETE }, "/badge").await
    }

    pub async fn ledger(&self, cursor: Option<&str>) -> Reply<LedgerPage> {
        let cursor = cursor.map(|cursor| format!("&cursor={}", encode(cursor))).unwrap_or_default();
        self.0.get(&format!("/ledger?limit={LEDGER_PAGE_SIZE}{cursor}")).await
    }

    pub async fn ledger_of(&self, date: Date) -> Reply<LedgerPage> {
        self.0.get(&format!("/ledger?date={date}")).await
    }
}

impl TimelineApi {
    pub async fn last_week(&self) -> Reply<SlotDays> {
        self.0.get("/days").await
    }

    /// Replies with the days that changed.
    pub async fn mark(&self, mark: &Mark) -> Reply<SlotDays> {
        self.0.send(Method::POST, "/marks", mark).await
    }
}
