//! The amounts and notes of members' days. KV has neither.

use daybit_api::days::DayDetail;
use daybit_core::{Date, DateRange};

use super::{MemberId, StoredMember, Transaction};
use crate::Result;

impl Transaction<'_> {
    /// Earliest first.
    pub(crate) fn details(
        &self,
        stored: &StoredMember,
        range: DateRange,
        limit: u32,
    ) -> Result<Vec<DayDetail>> {
        let query = "SELECT date, amount, note FROM days WHERE member = ? AND date BETWEEN ? AND ? ORDER BY date LIMIT +?";
        let rows = self.db.rows(query, (stored.id, range.from, range.to, limit))?;
        Ok(rows.into_iter().map(|(date, amount, note)| DayDetail { date, amount, note }).collect())
    }

    pub(crate) fn detail_on(&self, stored: &StoredMember, date: Date) -> Result<DayDetail> {
        let found = self.details(stored, DateRange::new(date, date), 1)?.pop();
        Ok(found.unwrap_or(DayDetail { date, amount: None, note: None }))
    }

    pub(crate) fn amount_on(&self, stored: &StoredMember, date: Date) -> Result<u32> {
        Ok(self.detail_on(stored, date)?.amount.unwrap_or(0))
    }

    /// The member must be stored.
    pub(crate) fn set_amount(&self, stored: &StoredMember, date: Date, amount: Option<u32>) -> Result<()> {
        self.set_detail(stored, &DayDetail { amount, ..self.detail_on(stored, date)? })
    }

    /// The member must be stored.
    pub(crate) fn set_detail(
        &self,
        stored: &StoredMember,
        DayDetail { date, amount, note }: &DayDetail,
    ) -> Result<()> {
        if amount.is_none() && note.is_none() {
            return self.db.run("DELETE FROM days WHERE member = ? AND date = ?", (stored.id, date));
        }
        self.db.run(
            "INSERT INTO days VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET amount = ?3, note = ?4",
            (stored.id, date, amount, note),
        )
    }

    /// Only adds, so it is safe to do again: a day keeps its note, and the higher amount.
    pub(crate) fn merge_details(&self, member: MemberId, details: &[DayDetail]) -> Result<()> {
        details.iter().filter(|it| it.amount.is_some() || it.note.is_some()).try_for_each(|it| {
            self.db.run(
                "INSERT INTO days VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE
                 SET amount = coalesce(max(amount, ?3), amount, ?3), note = coalesce(note, ?4)
                 WHERE ?3 > coalesce(amount, -1) OR (note IS NULL AND ?4 IS NOT NULL)",
                (member, it.date, it.amount, &it.note),
            )
        })
    }
}
