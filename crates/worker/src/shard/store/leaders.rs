//! A shard's best members. It scans, since an index would add a billed write to every check-in.

use daybit_api::limits::LEADERBOARD_SIZE;
use daybit_api::stats::{Leader, Ranking};
use daybit_api::{Name, UserId};
use daybit_core::Date;

use super::Transaction;
use crate::error::Result;

/// With room for streaks that turn out to have lapsed.
const CANDIDATES: usize = 3 * LEADERBOARD_SIZE;

type Candidate = (UserId, Option<String>, i64, Date, usize);

impl Transaction<'_> {
    /// Best first, and not yet ranked. With `named_only`, those who chose a display name.
    pub fn leaders(&self, program: &Name, by: Ranking, named_only: bool) -> Result<Vec<Leader>> {
        let zone_changes = self.program(program)?.zone_changes.len();
        let mut leaders = Vec::new();
        for offset in (0..).step_by(CANDIDATES) {
            let candidates = self.candidates(program, by, named_only, zone_changes, offset)?;
            let is_last_page = candidates.len() < CANDIDATES;
            for (id, display_name, value, lasts_through, applied) in candidates {
                let alive_in_any_zone =
                    lasts_through > self.now.instant.latest_date() && applied == zone_changes;
                if by != Ranking::Streak || alive_in_any_zone || self.has_streak(&id, program)? {
                    leaders.push(Leader { rank: 0, display_name, value, user: Some(id), you: false });
                }
                if leaders.len() == LEADERBOARD_SIZE {
                    return Ok(leaders);
                }
            }
            if is_last_page {
                break;
            }
        }
        Ok(leaders)
    }

    fn candidates(
        &self,
        program: &Name,
        by: Ranking,
        named_only: bool,
        zone_changes: usize,
        offset: usize,
    ) -> Result<Vec<Candidate>> {
        let column = match by {
            Ranking::Streak => "streak",
            Ranking::Total => "total",
            Ranking::Points => "points",
        };
        let (tables, named) = if named_only {
            ("users INDEXED BY named_users CROSS JOIN members", "AND display_name IS NOT NULL")
        } else {
            ("members CROSS JOIN users", "")
        };
        // At UTC-12 with a late day start, today is two dates behind UTC. Each change of the program's
        // zone that a member has yet to catch up on may have given their streak up to three more days.
        let earliest_today = (by == Ranking::Streak).then(|| self.now.instant.utc_date() - 2);
        self.db.rows(
            &format!(
                "SELECT id, display_name, {column}, streak_lasts_through, zone_changes FROM {tables}
                 WHERE number = user AND program = ?1 AND {column} > 0 {named}
                 AND (?2 IS NULL OR streak_lasts_through >= date(?2, (3 * (zone_changes - ?3)) || ' days'))
                 ORDER BY {column} DESC, id LIMIT ?4 OFFSET ?5"
            ),
            (program, earliest_today, zone_changes, CANDIDATES, offset),
        )
    }

    fn has_streak(&self, id: &UserId, program: &Name) -> Result<bool> {
        let Some(user) = self.find_user(id)? else { return Ok(false) };
        let stored = self.member(&user, program)?;
        Ok(stored.member.current_streak(&stored.program.rules.calendar()) > 0)
    }
}
