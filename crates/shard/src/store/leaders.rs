//! A shard's best members. It scans the program's, since an index would add a billed write to every check-in.

use daybit_api::limits::LEADERBOARD_SIZE;
use daybit_api::stats::{Leader, Ranking};

use super::users::visible_name;
use super::{MemberId, Program, Transaction};
use crate::Result;

impl Transaction<'_> {
    /// Not yet ranked. With `named_only`, those who chose a display name.
    pub(crate) fn leaders(&self, program: &Program, by: Ranking, named_only: bool) -> Result<Vec<Leader>> {
        self.require_upgraded_members()?;
        let (column, alive_at) = match by {
            Ranking::Streak => ("streak", self.require_refreshed(program).map(|()| Some(self.now.instant))?),
            Ranking::Total => ("total", None),
            Ranking::Points => ("points", None),
        };
        let user_bits = MemberId::USER_BITS;
        let rows = self.db.rows(
            &format!(
                "SELECT id, display_name, value FROM (
                   SELECT id & {user_bits} AS user, {column} AS value FROM members
                   WHERE id BETWEEN ?1 AND ?2 AND value > 0 AND (?3 IS NULL OR streak_ends_at > ?3)
                   AND (NOT ?4 OR (SELECT display_name IS NOT NULL FROM users WHERE number = members.id & {user_bits}))
                   ORDER BY value DESC, id LIMIT ?5
                 ) CROSS JOIN users ON number = user"
            ),
            (program.member(0), program.member(u32::MAX), alive_at, named_only, LEADERBOARD_SIZE),
        )?;
        let leaders = rows.into_iter().map(|(user, name, value)| Leader {
            rank: 0,
            display_name: visible_name(name),
            value,
            user: Some(user),
            you: false,
        });
        Ok(leaders.filter(|leader| !named_only || leader.display_name.is_some()).collect())
    }
}
