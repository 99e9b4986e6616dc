//! The routes that need a key.

use daybit_api::check_ins::{Adjustment, AdjustmentReply, RepairDay, Summary};
use daybit_api::keys::OwnKey;
use daybit_api::limits::MAX_SEGMENT_PAGE_SIZE;
use daybit_api::stats::{
    CohortKind, Count, DailyStats, Dates, PaidStats, Retention, Segment, SegmentRequest, Standings,
};
use daybit_api::users::FoundUsers;
use daybit_api::{Name, Reference, UserId};
use daybit_core::stats::{Query, Unit};
use daybit_core::{Date, DateRange};
use daybit_web::api::{Api, Call, MemberApi, Method, Reply, encode, page_query};

pub trait OperatorApi {
    /// Fails unless the token is a key.
    async fn own_key(&self) -> Reply<OwnKey>;
    async fn users_on(&self, timeline: &Name, limit: u32, cursor: Option<String>) -> Reply<Segment>;
    async fn search_users(&self, start: &str, limit: u32, cursor: Option<String>) -> Reply<FoundUsers>;
}

impl OperatorApi for Api {
    async fn own_key(&self) -> Reply<OwnKey> {
        self.get("/keys/me").await
    }

    async fn users_on(&self, timeline: &Name, limit: u32, cursor: Option<String>) -> Reply<Segment> {
        self.get(&format!("/timelines/{timeline}/users?{}", page_query(limit, cursor.as_deref()))).await
    }

    async fn search_users(&self, start: &str, limit: u32, cursor: Option<String>) -> Reply<FoundUsers> {
        self.get(&format!("/users?q={}&{}", encode(start), page_query(limit, cursor.as_deref()))).await
    }
}

pub trait OperatorMemberApi {
    /// Without a repair, it undoes the day.
    fn set_day(&self, date: Date, repair: Option<RepairDay>) -> Call<Summary>;
    async fn adjust(&self, id: &Reference, adjustment: &Adjustment) -> Reply<AdjustmentReply>;
}

impl OperatorMemberApi for MemberApi {
    fn set_day(&self, date: Date, repair: Option<RepairDay>) -> Call<Summary> {
        let path = format!("/days/{date}");
        match repair {
            Some(repair) => self.0.send(Method::PUT, &path, &repair),
            None => self.0.call(Method::DELETE, &path),
        }
    }

    async fn adjust(&self, id: &Reference, adjustment: &Adjustment) -> Reply<AdjustmentReply> {
        self.0.send(Method::PUT, &format!("/ledger/{}", encode(id.as_str())), adjustment).await
    }
}

/// The statistics of one program.
#[derive(Clone)]
pub struct StatsApi {
    pub api: Api,
    pub program: Name,
}

impl StatsApi {
    pub async fn dates(&self) -> Reply<Dates> {
        self.api.get(&format!("/programs/{}/stats/dates", self.program)).await
    }

    pub async fn now(&self) -> Reply<Standings> {
        self.api.get(&format!("/programs/{}/stats/now", self.program)).await
    }

    pub async fn paid(&self, range: DateRange) -> Reply<PaidStats> {
        self.api.get(&self.path("paid", range)).await
    }

    pub async fn daily(&self, range: DateRange) -> Reply<DailyStats> {
        self.api.get(&self.path("daily", range)).await
    }

    pub async fn active(&self, range: DateRange) -> Reply<u32> {
        Ok(self.api.get::<Count>(&self.path("active", range)).await?.count)
    }

    pub async fn retention(&self, range: DateRange, unit: Unit, cohort: CohortKind) -> Reply<Retention> {
        let unit = match unit {
            Unit::Day => "day",
            Unit::Week => "week",
            Unit::Month => "month",
        };
        let cohort = match cohort {
            CohortKind::New => "new",
            CohortKind::Active => "active",
        };
        self.api.get(&format!("{}&unit={unit}&cohort={cohort}", self.path("retention", range))).await
    }

    pub async fn segment(&self, query: &Query, limit: u32, cursor: Option<String>) -> Reply<Segment> {
        let request = SegmentRequest { query: query.clone(), limit: Some(limit), cursor };
        self.api.send(Method::POST, &format!("/programs/{}/segments", self.program), &request).await
    }

    /// Every page, or a failure: never a part of the segment.
    pub async fn whole_segment(&self, query: &Query) -> Reply<Vec<UserId>> {
        let (mut users, mut cursor) = (Vec::new(), None);
        loop {
            let page = self.segment(query, MAX_SEGMENT_PAGE_SIZE, cursor).await?;
            users.extend(page.users);
            cursor = page.next_cursor;
            if cursor.is_none() {
                return Ok(users);
            }
        }
    }

    fn path(&self, statistic: &str, DateRange { from, to }: DateRange) -> String {
        format!("/programs/{}/stats/{statistic}?from={from}&to={to}", self.program)
    }
}
