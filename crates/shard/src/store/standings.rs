//! How a program's members stand now, from what the core has put in each one's row.
//!
//! These are scans, since an index would add a billed write to every check-in. Each gives one JSON list, which is far
//! quicker to bring into wasm than as many rows.

use std::collections::BTreeMap;

use daybit_core::Bitmap;
use daybit_core::stats::StandingTerm;
use serde::{Deserialize, Serialize};

use super::{CHUNK_USERS, MemberId, Program, Transaction};
use crate::jobs::Backlog;
use crate::sql::{Params, ToValue, Value};
use crate::{Error, Result};

const MEMBERS_IN_A_STEP: usize = 300;

// In each of these, `?3` is now.
const DONE_TODAY: &str = "done_until > ?3";
const ALIVE: &str = "streak_ends_at > ?3";
const AT_RISK: &str = "streak_ends_at > ?3 AND at_risk_from <= ?3";

#[derive(Default, Serialize, Deserialize)]
pub struct StandingCounts {
    pub done_today: u32,
    pub at_risk: u32,
    /// How many streaks of each length are alive.
    pub streaks: BTreeMap<u32, u32>,
}

impl Transaction<'_> {
    pub(crate) fn count_standings(&self, program: &Program) -> Result<StandingCounts> {
        self.require_decided_days(program)?;
        let packed = format!("iif({ALIVE}, streak * 4, 0) + iif({AT_RISK}, 2, 0) + iif({DONE_TODAY}, 1, 0)");
        let mut counts = StandingCounts::default();
        for member in self.scan_members(program, &packed, &format!("{ALIVE} OR {DONE_TODAY}"), Vec::new())? {
            counts.done_today += member & 1;
            counts.at_risk += member >> 1 & 1;
            *counts.streaks.entry(member >> 2).or_default() += 1;
        }
        counts.streaks.remove(&0);
        Ok(counts)
    }

    /// Those who match, by chunk. For a tag that includes users who are not in the program.
    pub(crate) fn users_who(
        &mut self,
        program: &Program,
        term: StandingTerm,
    ) -> Result<BTreeMap<u32, Bitmap>> {
        let numbers = match term {
            StandingTerm::DoneToday => self.members_where(program, DONE_TODAY, Vec::new())?,
            StandingTerm::AtRisk => {
                self.require_decided_days(program)?;
                self.members_where(program, AT_RISK, Vec::new())?
            }
            StandingTerm::StreakAtLeast(days) => {
                self.members_where(program, &format!("streak >= ?4 AND {ALIVE}"), vec![days.to_value()])?
            }
            StandingTerm::AwayAtLeast(days) => self.members_away(program, days)?,
            StandingTerm::Tag(tag) => self.users_tagged(tag)?,
        };
        let mut chunks: BTreeMap<u32, Bitmap> = BTreeMap::new();
        for run in numbers.chunk_by(|one, next| one / CHUNK_USERS == next / CHUNK_USERS) {
            *chunks.entry(run[0] / CHUNK_USERS).or_default() |=
                &run.iter().map(|it| it % CHUNK_USERS).collect();
        }
        Ok(chunks)
    }

    /// Decides the days that have ended for some of those whose row is out of date, as the job `clock` is about to.
    pub(crate) fn decide_ended_days(&mut self, program: &Program) -> Result<()> {
        for number in self.undecided(program)? {
            if let Some((mut user, mut stored)) = self.member_by_id(program.member(number))? {
                self.catch_up_member(&mut user, &mut stored)?;
            }
        }
        Ok(())
    }

    /// A streak that outlived a missed day may not need the next one.
    fn require_decided_days(&self, program: &Program) -> Result<()> {
        if self.is_clock_due() && !self.undecided(program)?.is_empty() {
            return Err(Error::WaitsFor(Backlog::EndedDays(program.name.clone())));
        }
        Ok(())
    }

    fn undecided(&self, program: &Program) -> Result<Vec<u32>> {
        let mut numbers =
            self.members_where(program, &format!("{ALIVE} AND at_risk_until <= ?3"), Vec::new())?;
        numbers.truncate(MEMBERS_IN_A_STEP);
        Ok(numbers)
    }

    /// It compares dates, so a day of 23 or 25 hours counts as one.
    fn members_away(&mut self, program: &Program, days: u32) -> Result<Vec<u32>> {
        let (mut conditions, mut values) = (vec!["false".to_owned()], Vec::new());
        for (index, (today, clocks)) in self.clocks_by_today(program)?.into_iter().enumerate() {
            // The clock need not be looked at for the earliest date, since all others have passed it.
            let mut condition = format!("last_done <= ?{}", 4 + values.len());
            values.push((today - days as i32).to_string());
            if index > 0 {
                condition += &format!(" AND clock IN (SELECT value FROM json_each(?{}))", 4 + values.len());
                values.push(serde_json::to_string(&clocks)?);
            }
            conditions.push(condition);
        }
        self.members_where(program, &conditions.join(" OR "), values.iter().map(ToValue::to_value).collect())
    }

    /// Searches the tags' JSON as text, which is far quicker than parsing it. A tag that starts with `,` or `]` could
    /// also match between two tags, so such a match is checked by parsing.
    fn users_tagged(&self, tag: &str) -> Result<Vec<u32>> {
        let quoted = serde_json::to_string(tag)?;
        self.numbers(
            "SELECT json_group_array(number) FROM users WHERE (instr(tags, ?1) OR instr(tags, ?2))
             AND (NOT ?3 OR ?4 IN (SELECT value FROM json_each(tags)))",
            (format!("[{quoted}"), format!(",{quoted}"), tag.starts_with([',', ']']), tag),
        )
    }

    fn members_where(&self, program: &Program, condition: &str, values: Vec<Value>) -> Result<Vec<u32>> {
        self.scan_members(program, &format!("id & {}", MemberId::USER_BITS), condition, values)
    }

    /// `values` are the parameters from `?4` on.
    fn scan_members(
        &self,
        program: &Program,
        figure: &str,
        condition: &str,
        values: Vec<Value>,
    ) -> Result<Vec<u32>> {
        self.require_upgraded_members()?;
        self.require_refreshed(program)?;
        // Naming `?3` here lets a condition do without it.
        let query = format!(
            "SELECT json_group_array({figure}) FROM members WHERE ?3 IS NOT NULL AND id BETWEEN ?1 AND ?2 AND ({condition})"
        );
        let common = (program.member(0), program.member(u32::MAX), self.now.instant);
        self.numbers(&query, [common.values(), values].concat())
    }

    /// Runs a query whose one value is a JSON list.
    pub(super) fn numbers(&self, query: &str, params: impl Params) -> Result<Vec<u32>> {
        Ok(serde_json::from_str(&self.db.value::<String>(query, params)?)?)
    }
}
