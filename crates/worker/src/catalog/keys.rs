//! The keys, by their hashes.

use std::collections::BTreeMap;

use daybit_api::Code;
use daybit_api::keys::{CreatedKey, Key, NewKey};
use daybit_api::limits::MAX_KEYS;
use daybit_shard::sql::NONE;

use super::{Actor, Catalog};
use crate::app::App;
use crate::auth::{key, stored_hash};
use crate::error::{Error, Result};
use crate::platform::{now, random};

/// A deleted key keeps its row without a hash, so its number is not used again and a second `DELETE` is a repeat.
pub(super) const TABLE: &str = "CREATE TABLE keys (
  number INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  hash TEXT UNIQUE,
  body TEXT NOT NULL
)";

impl App {
    pub async fn create_key(&self, actor: Actor, wanted: NewKey) -> Result<CreatedKey> {
        self.change_catalog("CreateKey", &(actor, wanted)).await
    }

    pub async fn list_keys(&self) -> Result<Vec<Key>> {
        self.call_catalog("ListKeys", &()).await
    }

    pub async fn delete_key(&self, actor: Actor, id: &str) -> Result<()> {
        self.change_catalog("DeleteKey", &(actor, id)).await
    }
}

impl Catalog {
    pub(super) fn keys_by_hash(&self) -> Result<BTreeMap<String, Key>> {
        let rows =
            self.db.rows::<(String, String)>("SELECT hash, body FROM keys WHERE hash IS NOT NULL", NONE)?;
        rows.into_iter().map(|(hash, body)| Ok((hash, serde_json::from_str(&body)?))).collect()
    }

    pub(super) fn keys_made(&self) -> Result<u32> {
        Ok(self.db.value("SELECT coalesce(max(number), 0) FROM keys", NONE)?)
    }

    pub(super) fn list_keys(&self) -> Result<Vec<Key>> {
        let bodies =
            self.db.column::<String>("SELECT body FROM keys WHERE hash IS NOT NULL ORDER BY number", NONE)?;
        bodies.iter().map(|body| Ok(serde_json::from_str(body)?)).collect()
    }

    pub(super) fn create_key(&self, (actor, wanted): (Actor, NewKey)) -> Result<CreatedKey> {
        if self.db.value::<usize>("SELECT count(hash) FROM keys", NONE)? >= MAX_KEYS {
            let detail = format!("A deployment has at most {MAX_KEYS} keys. Delete one first.");
            return Err(Error::new(Code::TooManyDefinitions, detail));
        }
        let NewKey { name, role, programs, expires_at } = wanted;
        let (id, number) = (hex::encode(random::bytes::<8>()), self.keys_made()? + 1);
        let about = Key { id, name, role, programs, created_at: now().instant, expires_at };
        let key = key::generate(number, &self.app.secrets()?.signing_key);
        self.db.transaction(|| {
            let row = (number, &about.id, stored_hash(&key), serde_json::to_string(&about)?);
            self.db.run("INSERT INTO keys VALUES (?, ?, ?, ?)", row)?;
            self.audit(&actor, "key.created", &label(&about))
        })?;
        Ok(CreatedKey { key, about })
    }

    pub(super) fn delete_key(&self, (actor, id): (Actor, String)) -> Result<()> {
        match self.db.row::<(bool, String)>("SELECT hash IS NULL, body FROM keys WHERE id = ?", (&id,))? {
            None => Err(Error::new(Code::NotFound, "No key has ever had that id.")),
            Some((true, _)) => Ok(()),
            Some((false, body)) => self.db.transaction(|| {
                self.db.run("UPDATE keys SET hash = NULL WHERE id = ?", (&id,))?;
                self.audit(&actor, "key.deleted", &label(&serde_json::from_str(&body)?))
            }),
        }
    }
}

fn label(key: &Key) -> String {
    format!("{} ({})", key.name, key.id)
}
