//! The list of what operators have changed and deleted.

use daybit_api::keys::AuditLine;
use daybit_api::limits::AUDIT_KEEP_DAYS;
use daybit_core::time::DAY_MS;

use super::Catalog;
use crate::app::App;
use crate::error::Result;
use crate::platform::now;

pub(super) const TABLE: &str = "CREATE TABLE audit (
  number INTEGER PRIMARY KEY,
  at INTEGER NOT NULL,
  actor TEXT,
  action TEXT NOT NULL,
  target TEXT NOT NULL
)";

/// The name of the key that makes a change. `API_KEY` has none.
pub type Actor = Option<String>;

/// Lines, and the number at which the next page starts.
type Page = (Vec<AuditLine>, Option<u32>);

impl App {
    /// For a change that is made outside the catalog.
    pub async fn audit(&self, actor: Actor, action: &str, target: &str) -> Result<()> {
        self.call_catalog("Audit", &(actor, action, target)).await
    }

    pub async fn read_audit(&self, from: Option<u32>, limit: u32) -> Result<Page> {
        self.call_catalog("ReadAudit", &(from, limit)).await
    }
}

impl Catalog {
    /// Adds a line. Call it in the transaction that makes the change.
    pub(super) fn audit(&self, actor: &Actor, action: &str, target: &str) -> Result<()> {
        let at = now().instant;
        self.db.run("INSERT INTO audit VALUES (NULL, ?, ?, ?, ?)", (at, actor, action, target))?;
        Ok(self.db.run(
            "DELETE FROM audit WHERE number < (SELECT number FROM audit WHERE at >= ? ORDER BY number LIMIT 1)",
            (at + -AUDIT_KEEP_DAYS * DAY_MS,),
        )?)
    }

    pub(super) fn read_audit(&self, (from, limit): (Option<u32>, u32)) -> Result<Page> {
        let mut rows: Vec<(u32, _, _, _, _)> = self.db.rows(
            "SELECT number, at, actor, action, target FROM audit WHERE number <= ? ORDER BY number DESC LIMIT +?",
            (from.unwrap_or(u32::MAX), limit + 1),
        )?;
        let next = (rows.len() > limit as usize).then(|| rows.pop()).flatten().map(|(number, ..)| number);
        let lines =
            rows.into_iter().map(|(_, at, actor, action, target)| AuditLine { at, actor, action, target });
        Ok((lines.collect(), next))
    }
}
