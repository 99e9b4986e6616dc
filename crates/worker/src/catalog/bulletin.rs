//! What an isolate, one running copy of the Worker, must know before it takes a key or serves a copy from KV.
//! It asks the catalog at least once a minute.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use daybit_api::Name;
use daybit_api::keys::Key;
use daybit_core::Instant;
use daybit_shard::definitions::Kind;
use daybit_shard::report::Report;
use daybit_shard::sql::NONE;
use serde::{Deserialize, Serialize};

use super::Catalog;
use crate::app::App;
use crate::error::Result;
use crate::platform::now;

/// From this age one request asks again, and the others go on with what there is.
const AGEING_MS: i64 = 45_000;
const TOO_OLD_MS: i64 = 55_000;

pub(super) const TABLE: &str = "CREATE TABLE reports (
  shard TEXT PRIMARY KEY,
  number INTEGER NOT NULL,
  wake_at INTEGER,
  body TEXT NOT NULL
) WITHOUT ROWID";

pub(super) const IDENTITY: &str = "CREATE TABLE identity AS SELECT lower(hex(randomblob(8))) AS id";

#[derive(Serialize, Deserialize)]
pub struct Bulletin {
    /// Random, and this deployment's for good. The feed's cursors carry it.
    pub identity: String,
    /// The reports of all shards, merged.
    pub report: Report,
    pub programs: BTreeMap<Name, ProgramNotice>,
    /// By their hashes.
    pub keys: BTreeMap<String, Key>,
    /// Deleted ones included, so it is the number of the newest.
    pub keys_made: u32,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct ProgramNotice {
    /// A copy in KV with another `born` is left from a deleted program of this name.
    pub born: u32,
    pub users_read: bool,
}

struct Kept {
    bulletin: Rc<Bulletin>,
    asked_at: Instant,
    is_being_renewed: bool,
}

thread_local! {
    static KEPT: RefCell<Option<Kept>> = const { RefCell::new(None) };
}

impl App {
    pub async fn bulletin(&self) -> Result<Rc<Bulletin>> {
        let asked_at = now().instant;
        let kept = KEPT.with_borrow_mut(|kept| {
            let kept = kept.as_mut()?;
            let age = asked_at - kept.asked_at;
            let renews = age >= AGEING_MS && !std::mem::replace(&mut kept.is_being_renewed, true);
            ((0..TOO_OLD_MS).contains(&age) && !renews).then(|| kept.bulletin.clone())
        });
        if let Some(bulletin) = kept {
            return Ok(bulletin);
        }
        self.renew_bulletin().await
    }

    pub async fn renew_bulletin(&self) -> Result<Rc<Bulletin>> {
        let asked_at = now().instant;
        let bulletin: Rc<Bulletin> = Rc::new(self.call_catalog("ReadBulletin", &()).await?);
        KEPT.set(Some(Kept { bulletin: bulletin.clone(), asked_at, is_being_renewed: false }));
        Ok(bulletin)
    }

    pub async fn file_report(&self, shard: &str, number: i64, report: &Report) -> Result<()> {
        self.call_catalog("FileReport", &(shard, number, report)).await.inspect(|()| forget())
    }
}

/// Has the next request fetch a new bulletin, so that this isolate sees its own changes at once.
pub(super) fn forget() {
    KEPT.set(None);
}

impl Catalog {
    pub(super) fn bulletin(&self) -> Result<Bulletin> {
        let mut report = Report::default();
        for body in self.db.column::<String>("SELECT body FROM reports", NONE)? {
            report.merge(serde_json::from_str(&body)?);
        }
        let births =
            self.db.rows("SELECT name, born FROM definitions WHERE kind = ?", (Kind::Program.name(),))?;
        let births: BTreeMap<Name, u32> = births.into_iter().collect();
        let programs = self.listing()?.programs.into_iter().map(|(name, rules)| {
            let born = births.get(&name).copied().unwrap_or_default();
            (name, ProgramNotice { born, users_read: rules.user_access.can_read() })
        });
        Ok(Bulletin {
            identity: self.db.value("SELECT id FROM identity", NONE)?,
            report,
            programs: programs.collect(),
            keys: self.keys_by_hash()?,
            keys_made: self.keys_made()?,
        })
    }

    /// A report whose reply was lost may arrive after the next.
    pub(super) async fn file_report(&self, (shard, number, report): (String, i64, Report)) -> Result<()> {
        self.db.run(
            "INSERT INTO reports VALUES (?1, ?2, ?3, ?4)
             ON CONFLICT DO UPDATE SET number = ?2, wake_at = ?3, body = ?4 WHERE number <= ?2",
            (shard, number, report.wake_at, serde_json::to_string(&report)?),
        )?;
        self.alarm.set_by(report.wake_at).await
    }
}
