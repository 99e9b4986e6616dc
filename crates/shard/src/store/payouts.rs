//! What rewards have paid, a row for each program and month. They hold the entries that the job `fold` has passed.

use std::collections::BTreeMap;

use daybit_core::stats::Payouts;
use daybit_core::{DateRange, Month};

use super::{MemberId, Program, Transaction, entries};
use crate::jobs::{Backlog, Job};
use crate::{Error, Result};

/// Bounds what is in memory while a long ledger is read.
const ENTRIES_AT_ONCE: usize = 2000;
/// Entries' ids play no part here.
const ANY_LEDGER: u64 = 0;

impl Transaction<'_> {
    pub(crate) fn payouts(&self, program: &Program, range: DateRange) -> Result<Payouts> {
        // The upgrade brings the older entries last.
        if self.is_upgrading() {
            return Err(Error::WaitsFor(Backlog::UpgradeOfMembers));
        }
        self.require_folded_journal()?;
        let query = "SELECT payouts FROM month_payouts WHERE program = ? AND month BETWEEN ? AND ?";
        let mut all = Payouts::default();
        for text in self.db.column::<String>(query, (program.id, range.from.month(), range.to.month()))? {
            all.0.extend(serde_json::from_str::<Payouts>(&text)?.0);
        }
        Ok(all)
    }

    /// Adds the rewards among the entries of journal rows this many times, and writes each month once.
    pub(crate) fn add_payouts<'a>(
        &self,
        rows: impl Iterator<Item = (MemberId, &'a str)>,
        times: i64,
    ) -> Result<()> {
        let mut changes: BTreeMap<u32, Payouts> = BTreeMap::new();
        for (member, text) in rows {
            changes
                .entry(member.program())
                .or_default()
                .add_rewards(entries::unpack(text, ANY_LEDGER)?, times);
        }
        for (program, Payouts(days)) in changes {
            let days: Vec<_> = days.into_iter().collect();
            for days in days.chunk_by(|one, next| one.0.month() == next.0.month()) {
                self.change_month(program, days[0].0.month(), |stored| {
                    days.iter().for_each(|(date, prize)| stored.add(*date, prize, 1));
                })?;
            }
        }
        Ok(())
    }

    /// Call it before a member's rows are erased.
    pub(super) fn take_back_payouts(&self, member: MemberId, newest_row: Option<i64>) -> Result<()> {
        let (folded, mut next) = (self.position(Job::Fold).unwrap_or_default(), newest_row);
        while let Some(first) = next {
            let rows = self.rows_back_from(first, 0, ENTRIES_AT_ONCE)?;
            next = rows.last().and_then(|&(_, previous, _)| previous);
            self.add_payouts(
                rows.iter().filter(|row| row.0 <= folded).map(|row| (member, row.2.as_str())),
                -1,
            )?;
        }
        Ok(())
    }

    fn change_month(&self, program: u32, month: Month, change: impl FnOnce(&mut Payouts)) -> Result<()> {
        let query = "SELECT payouts FROM month_payouts WHERE program = ? AND month = ?";
        let stored = self.db.column::<String>(query, (program, month))?.pop();
        let mut payouts = stored.as_deref().map(serde_json::from_str).transpose()?.unwrap_or_default();
        change(&mut payouts);
        if payouts.0.is_empty() {
            return self
                .db
                .run("DELETE FROM month_payouts WHERE program = ? AND month = ?", (program, month));
        }
        self.db.run(
            "INSERT INTO month_payouts VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET payouts = ?3",
            (program, month, serde_json::to_string(&payouts)?),
        )
    }
}
