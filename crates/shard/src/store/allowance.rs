//! What one user's own token may make the shard write in a day.
//!
//! Check-ins, make-ups and purchases are not counted, since the rules bound them. Nor is taking something down.

use daybit_api::limits::{DAILY_CHANGES, DAILY_MARKS, DAILY_REVOCATIONS};
use daybit_api::{Code, Problem};
use daybit_core::Instant;

use super::{Transaction, User};
use crate::{Error, Result, Subject};

#[derive(Clone, Copy)]
pub enum Allowance {
    Changes,
    /// Its limit is higher than that of `Changes`, so that whoever has stolen a token cannot keep its owner from revoking it.
    Revocations,
}

impl Transaction<'_> {
    /// Counts a change that touches this many programs. The caller then stores the user.
    pub(crate) fn charge(
        &self,
        by: &Subject,
        user: &mut User,
        allowance: Allowance,
        programs: usize,
    ) -> Result<()> {
        if !by.is_user() {
            return Ok(());
        }
        let limit = match allowance {
            Allowance::Changes => DAILY_CHANGES,
            Allowance::Revocations => DAILY_CHANGES + DAILY_REVOCATIONS,
        };
        if user.changes_today >= limit {
            return Err(self.limit_reached(limit, "changes to their account"));
        }
        // The last change may overshoot, so that a user in very many programs can make one.
        user.changes_today = limit.min(user.changes_today + programs.max(1) as u32);
        Ok(())
    }

    /// Counts a change in one program, and stores the count.
    pub(crate) fn charge_user(&mut self, by: &Subject, user: &mut User) -> Result<()> {
        self.charge(by, user, Allowance::Changes, 1)?;
        if by.is_user() { self.update_user(user) } else { Ok(()) }
    }

    /// Counts marks that change this many days, and gives the user's count for the rows to carry.
    pub(crate) fn charge_marks(&self, by: &Subject, user: &User, days: usize) -> Result<Option<u32>> {
        if !by.is_user() || days == 0 {
            return Ok(None);
        }
        let query = "SELECT coalesce(max(marks), 0) FROM timeline_days WHERE user = ? AND marks_on = ?";
        let marks = self.db.value::<u32>(query, (user.number, self.now.instant.utc_date()))? + days as u32;
        if marks > DAILY_MARKS {
            return Err(self.limit_reached(DAILY_MARKS, "changes to their timelines"));
        }
        Ok(Some(marks))
    }

    fn limit_reached(&self, limit: u32, what: &str) -> Error {
        let detail = format!("A user can make {limit} {what} in a day. The count starts again at 00:00 UTC.");
        let wait_ms = Instant::utc_midnight(self.now.instant.utc_date() + 1) - self.now.instant;
        let retry_after = Some((wait_ms as u32).div_ceil(1000));
        Problem { retry_after, ..Problem::new(Code::DailyLimitReached, detail) }.into()
    }
}
