//! The routes that need the API key.

use daybit_api::check_ins::{Adjustment, AdjustmentReply, RepairDay, Summary};
use daybit_api::limits::MAX_SEGMENT_PAGE_SIZE;
use daybit_api::stats::{CohortKind, Count, DailyStats, Retention, Segment, SegmentRequest};
use daybit_api::{Name, Reference, UserId, merge_patch};
use daybit_core::member::Repair;
use daybit_core::stats::{Query, Unit};
use daybit_core::timeline::TimelineRules;
use daybit_core::{Date, DateRange, Rules};
use daybit_web::api::{Api, MemberApi, Method, Reply, encode};
use serde::Serialize;
use serde_json::{Value, json};

pub trait OperatorApi {
    /// Fails unless the token is the API key.
    async fn prove_operator(&self) -> Reply<()>;
    async fn define_program(&self, program: &Name, rules: &Rules) -> Reply<Rules>;
    async fn define_timeline(&self, timeline: &Name, rules: &TimelineRules) -> Reply<TimelineRules>;
    async fn change_program(&self, program: &Name, from: &Rules, to: &Rules) -> Reply<Rules>;
    async fn change_timeline(
        &self,
        timeline: &Name,
        from: &TimelineRules,
        to: &TimelineRules,
    ) -> Reply<TimelineRules>;
    async fn count_on(&self, timeline: &Name) -> Reply<u32>;
}

impl OperatorApi for Api {
    async fn prove_operator(&self) -> Reply<()> {
        self.count_on(&Name::activity()).await.map(drop)
    }

    async fn define_program(&self, program: &Name, rules: &Rules) -> Reply<Rules> {
        self.send(Method::PUT, &format!("/programs/{program}"), rules).await
    }

    async fn define_timeline(&self, timeline: &Name, rules: &TimelineRules) -> Reply<TimelineRules> {
        self.send(Method::PUT, &format!("/timelines/{timeline}"), rules).await
    }

    async fn change_program(&self, program: &Name, from: &Rules, to: &Rules) -> Reply<Rules> {
        self.send(Method::PATCH, &format!("/programs/{program}"), &changes(from, to)).await
    }

    async fn change_timeline(
        &self,
        timeline: &Name,
        from: &TimelineRules,
        to: &TimelineRules,
    ) -> Reply<TimelineRules> {
        self.send(Method::PATCH, &format!("/timelines/{timeline}"), &changes(from, to)).await
    }

    async fn count_on(&self, timeline: &Name) -> Reply<u32> {
        Ok(self.get::<Count>(&format!("/timelines/{timeline}/count")).await?.count)
    }
}

/// Only what the operator edited, so that a colleague's change and the fields of a later release both survive.
fn changes<T: Serialize>(from: &T, to: &T) -> Value {
    merge_patch::between(&json!(from), &json!(to))
}

pub trait OperatorMemberApi {
    /// Without a repair, it undoes the day.
    async fn set_day(&self, date: Date, repair: Option<Repair>) -> Reply<Summary>;
    async fn adjust_points(&self, id: &Reference, adjustment: &Adjustment) -> Reply<AdjustmentReply>;
}

impl OperatorMemberApi for MemberApi {
    async fn set_day(&self, date: Date, repair: Option<Repair>) -> Reply<Summary> {
        let path = format!("/days/{date}");
        match repair {
            Some(status) => self.0.send(Method::PUT, &path, &RepairDay { status, note: None }).await,
            None => self.0.call(Method::DELETE, &path).await,
        }
    }

    async fn adjust_points(&self, id: &Reference, adjustment: &Adjustment) -> Reply<AdjustmentReply> {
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
