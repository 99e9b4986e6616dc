//! The Durable Object that owns the definitions of programs and timelines.
//!
//! There is one. It numbers each change, and pushes the undelivered ones to every shard until all have
//! them. Pushes may overlap, since a shard keeps the highest version of each definition.

mod definition;

use futures_util::future::join_all;
use serde_json::json;
use wasm_bindgen::JsValue;
use worker::{DurableObject, Env, Request, Response, State, Storage, durable_object};

pub use definition::{Definition, Listing, unknown_program, unknown_timeline};

use crate::app::App;
use crate::error::Result;
use crate::platform::sql::{Database, NONE};
use crate::platform::{log, object};
use crate::shard::ShardId;
use crate::shard::calls::maintenance::Define;

const FIRST_RETRY_MS: i64 = 5000;
/// To about 10 minutes, since each retry calls every shard.
const MAX_DOUBLINGS: u32 = 7;

const MIGRATIONS: [&str; 1] = ["CREATE TABLE definitions (
  kind TEXT NOT NULL,
  name TEXT NOT NULL,
  version INTEGER NOT NULL,
  delivered INTEGER NOT NULL,
  retries INTEGER NOT NULL,
  body TEXT NOT NULL,
  PRIMARY KEY (kind, name)
)"];

impl App {
    pub async fn listing(&self) -> Result<Listing> {
        object::call(&self.objects("CATALOG")?, "catalog", "List", &()).await
    }

    /// Succeeds only once every shard has them.
    pub async fn define(&self, definitions: &[Definition]) -> Result<Listing> {
        object::call(&self.objects("CATALOG")?, "catalog", "Define", &definitions).await
    }
}

#[durable_object(alarm)]
pub struct Catalog {
    db: Database,
    storage: Storage,
    app: App,
}

impl DurableObject for Catalog {
    fn new(state: State, env: Env) -> Self {
        Self { db: Database::of(&state), storage: state.storage(), app: App::new(env) }
    }

    async fn fetch(&self, request: Request) -> worker::Result<Response> {
        object::serve(request, async |operation, input| {
            self.db.migrate(&MIGRATIONS)?;
            let listing = match operation {
                "List" => self.listing()?,
                "Define" => {
                    let listing = self.db.transaction(|| self.store(serde_json::from_str(input)?))?;
                    self.deliver().await?;
                    listing
                }
                _ => return Err(object::unknown_operation(operation)),
            };
            Ok(serde_json::to_string(&listing)?)
        })
        .await
    }

    async fn alarm(&self) -> worker::Result<Response> {
        let count_retry = "UPDATE definitions SET retries = retries + 1 WHERE NOT delivered";
        let counted = self.db.migrate(&MIGRATIONS).and_then(|()| self.db.run(count_retry, NONE));
        counted.map_err(|error| JsValue::from(error.0.detail))?;
        // A failure has been logged, and the next attempt is already set.
        self.deliver().await.ok();
        Response::empty()
    }
}

impl Catalog {
    fn listing(&self) -> Result<Listing> {
        let mut listing = Listing::initial();
        for body in self.db.column::<String>("SELECT body FROM definitions", NONE)? {
            listing.insert(serde_json::from_str(&body)?);
        }
        Ok(listing)
    }

    fn store(&self, definitions: Vec<Definition>) -> Result<Listing> {
        let mut listing = self.listing()?;
        for definition in definitions {
            if listing.insert(definition.clone()).as_ref() != Some(&definition) {
                listing.check_size()?;
                let (kind, name) = (definition.kind(), definition.name());
                self.db.run(
                    "INSERT OR REPLACE INTO definitions
                     VALUES (?, ?, (SELECT coalesce(max(version), 0) + 1 FROM definitions), 0, 0, ?)",
                    (kind, name, serde_json::to_string(&definition)?),
                )?;
                log::info("definition_changed", json!({ "kind": kind, "name": name }));
            }
        }
        Ok(listing)
    }

    async fn deliver(&self) -> Result<()> {
        let mut push = Define(Vec::new());
        let undelivered = "SELECT version, body FROM definitions WHERE NOT delivered ORDER BY version";
        for (version, body) in self.db.rows::<(u32, String)>(undelivered, NONE)? {
            push.0.push((version, serde_json::from_str(&body)?));
        }
        let Some(&(latest, _)) = push.0.last() else { return Ok(()) };

        // Set first, so that the push goes on even if this object is evicted halfway.
        let retries: u32 = self.db.value("SELECT min(retries) FROM definitions WHERE NOT delivered", NONE)?;
        self.storage.set_alarm(FIRST_RETRY_MS << retries.min(MAX_DOUBLINGS)).await?;
        let replies = join_all(ShardId::all().map(|shard| self.app.call(shard, &push))).await;
        replies.into_iter().collect::<Result<()>>()?;
        self.db.run("UPDATE definitions SET delivered = 1 WHERE NOT delivered AND version <= ?", (latest,))
    }
}
