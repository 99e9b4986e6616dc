//! A shard's best members. It scans the program's, since an index would add a billed write to every check-in.

use daybit_api::limits::LEADERBOARD_SIZE;
use daybit_api::stats::{Leader, Ranking};
use daybit_core::{DayClock, History, Month};

use super::users::visible_name;
use super::{MemberId, Program, Transaction};
use crate::Result;
use crate::sql::Row;

/// The column `recent_days`: the month of the last done day, and the done days of it and of the month before. A member
/// in an earlier zone is in the next month while the board is still in this one.
pub(super) fn recent_days(history: &History) -> i64 {
    let days = |month| i64::from(history.month(month).mask.count());
    history
        .last_done()
        .map(|date| date.month())
        .map_or(0, |last| key_of(last) << 10 | days(last) << 5 | days(last - 1))
}

fn key_of(month: Month) -> i64 {
    month.first().epoch_days().into()
}

/// The members on a board, as `user` and `value`.
fn ranked(by: Ranking) -> String {
    let value = match by {
        Ranking::Streak => "iif(streak_ends_at > ?3, streak, 0)",
        Ranking::Total => "total",
        Ranking::Points => "points",
        Ranking::Month => {
            "CASE recent_days >> 10 WHEN ?4 THEN recent_days >> 5 & 31 WHEN ?5 THEN recent_days & 31 END"
        }
    };
    let user_bits = MemberId::USER_BITS;
    format!(
        "SELECT id & {user_bits} AS user, {value} AS value FROM members WHERE id BETWEEN ?1 AND ?2 AND value > 0
         AND (NOT ?6 OR (SELECT display_name IS NOT NULL FROM users WHERE number = members.id & {user_bits}))"
    )
}

impl Transaction<'_> {
    /// The month that a board ranks, which is that of the program's own zone.
    pub(crate) fn board_month(&self, program: &Program, by: Ranking) -> Option<Month> {
        (by == Ranking::Month).then(|| DayClock::midnight(&program.rules.time_zone).today(self.now).month())
    }

    /// Not yet ranked. With `named_only`, those who chose a display name.
    pub(crate) fn leaders(&self, program: &Program, by: Ranking, named_only: bool) -> Result<Vec<Leader>> {
        let query = format!(
            "SELECT id, display_name, value FROM ({} ORDER BY value DESC, id LIMIT {LEADERBOARD_SIZE})
             CROSS JOIN users ON number = user",
            ranked(by)
        );
        let leaders = self.scan(&query, program, by, named_only)?.into_iter().map(|(user, name, value)| {
            Leader { rank: 0, display_name: visible_name(name), value, user: Some(user), you: false }
        });
        Ok(leaders.filter(|leader| !named_only || leader.display_name.is_some()).collect())
    }

    /// Each value on the board, and how many members have it.
    pub(crate) fn count_values(
        &self,
        program: &Program,
        by: Ranking,
        named_only: bool,
    ) -> Result<Vec<(i64, u32)>> {
        self.scan(
            &format!("SELECT value, count(*) FROM ({}) GROUP BY value", ranked(by)),
            program,
            by,
            named_only,
        )
    }

    fn scan<R: Row>(&self, query: &str, program: &Program, by: Ranking, named_only: bool) -> Result<Vec<R>> {
        self.require_upgraded_members()?;
        if by == Ranking::Streak {
            self.require_refreshed(program)?;
        }
        let (this, next) =
            self.board_month(program, by).map(|month| (key_of(month), key_of(month + 1))).unzip();
        self.db.rows(
            query,
            (program.member(0), program.member(u32::MAX), self.now.instant, this, next, named_only),
        )
    }
}
