//! The Durable Object that owns the definitions of programs, timelines and webhooks.
//!
//! There is one. It numbers each change, and pushes the undelivered ones to every shard until all have
//! them. Pushes may overlap, since a shard keeps the highest version of each definition. It also keeps the
//! shards' reports and the [keys], for the [bulletin], and the [audit] list. And it is
//! the [alarm clock](waking) of shards that have nothing to do before their users' days end.

mod audit;
mod bulletin;
mod definition;
mod edit;
mod keys;
mod pauses;
mod removal;
mod waking;
mod webhooks;

use daybit_shard::backoff;
use daybit_shard::calls::Output;
use daybit_shard::calls::maintenance::Define;
use daybit_shard::definitions::Edition;
use daybit_shard::sql::{Database, NONE};
use futures_util::future::{join, join_all};
use serde::Serialize;
use serde_json::json;
use wasm_bindgen::JsValue;
use worker::{DurableObject, Env, Request, Response, State, durable_object};

pub use audit::Actor;
pub use bulletin::ProgramNotice;
pub use daybit_shard::definitions::{Definition, Listing};
pub use definition::{checked_program, checked_timeline};
pub use edit::{Edit, EditKind};
pub use webhooks::WebhookChange;

use crate::app::App;
use crate::error::Result;
use crate::platform::alarm::Alarm;
use crate::platform::{log, now, object, random, sql};
use crate::shard::ShardId;

const DEFINITIONS: &str = "CREATE TABLE definitions (
  kind TEXT NOT NULL,
  name TEXT NOT NULL,
  version INTEGER NOT NULL,
  delivered INTEGER NOT NULL,
  retries INTEGER NOT NULL,
  body TEXT NOT NULL,
  PRIMARY KEY (kind, name)
)";

/// See [`Edition::born`].
const BORN: &str = "ALTER TABLE definitions ADD COLUMN born INTEGER NOT NULL DEFAULT 0";

/// Step n leads to format n+1.
const MIGRATIONS: [&[&str]; 2] =
    [&[DEFINITIONS], &[BORN, bulletin::TABLE, bulletin::IDENTITY, keys::TABLE, audit::TABLE]];

impl App {
    pub async fn listing(&self) -> Result<Listing> {
        self.call_catalog("List", &()).await
    }

    /// Succeeds only once every shard has them.
    pub async fn define(&self, actor: Actor, definitions: &[Definition]) -> Result<Listing> {
        self.change_catalog("Define", &(actor, definitions)).await
    }

    /// Succeeds only once every shard has the result.
    pub async fn edit_definition(&self, actor: Actor, edit: &Edit) -> Result<Listing> {
        self.change_catalog("Edit", &(actor, edit)).await
    }

    /// Forgets this isolate's bulletin even after a failure, since the change may have been stored all the same.
    async fn change_catalog<T: Output>(&self, operation: &str, input: &impl Serialize) -> Result<T> {
        let output = self.call_catalog(operation, input).await;
        bulletin::forget();
        output
    }

    async fn call_catalog<T: Output>(&self, operation: &str, input: &impl Serialize) -> Result<T> {
        object::call(self.objects("CATALOG")?.get_by_name("catalog")?, operation, input).await
    }
}

#[durable_object(alarm)]
pub struct Catalog {
    db: Database,
    alarm: Alarm,
    app: App,
}

impl DurableObject for Catalog {
    fn new(state: State, env: Env) -> Self {
        Self { db: sql::database(&state.storage()), alarm: Alarm::new(state.storage()), app: App::new(env) }
    }

    async fn fetch(&self, request: Request) -> worker::Result<Response> {
        let served = object::serve(request.inner(), async |operation, input| {
            self.migrate()?;
            self.alarm.recall().await?;
            match operation {
                "List" => object::answer_with(&self.listing()?),
                "Define" => {
                    let (actor, definitions) = serde_json::from_str(input)?;
                    object::answer_with(&self.store_and_push(&actor, |_| Ok(definitions)).await?)
                }
                "Edit" => {
                    let (actor, edit): (Actor, Edit) = serde_json::from_str(input)?;
                    object::answer_with(
                        &self.store_and_push(&actor, |listing| Ok(vec![edit.apply(listing)?])).await?,
                    )
                }
                "Remove" => object::answer_with(&self.remove(serde_json::from_str(input)?).await?),
                "EditPause" => object::answer_with(&self.edit_pause(serde_json::from_str(input)?).await?),
                "EditWebhook" => object::answer_with(&self.edit_webhook(serde_json::from_str(input)?).await?),
                "CreateKey" => object::answer_with(&self.create_key(serde_json::from_str(input)?)?),
                "ListKeys" => object::answer_with(&self.list_keys()?),
                "DeleteKey" => object::answer_with(&self.delete_key(serde_json::from_str(input)?)?),
                "Audit" => {
                    let (actor, action, target): (Actor, String, String) = serde_json::from_str(input)?;
                    object::answer_with(&self.audit(&actor, &action, &target)?)
                }
                "ReadAudit" => object::answer_with(&self.read_audit(serde_json::from_str(input)?)?),
                "ReadBulletin" => object::answer_with(&self.bulletin()?),
                "FileReport" => object::answer_with(&self.file_report(serde_json::from_str(input)?).await?),
                _ => Err(object::unknown_operation(operation)),
            }
        });
        Ok(served.await?.into())
    }

    async fn alarm(&self) -> worker::Result<Response> {
        self.alarm.has_rung();
        let count_retry = "UPDATE definitions SET retries = retries + 1 WHERE NOT delivered";
        let counted = self.migrate().and_then(|()| self.db.run(count_retry, NONE));
        counted.map_err(|error| JsValue::from(error.to_string()))?;
        // A failure has been logged, and the next attempt is already set.
        let (_, woken) = join(self.push_to_shards(), self.wake_shards()).await;
        woken.map_err(|error| JsValue::from(error.0.detail))?;
        Response::empty()
    }
}

impl Catalog {
    fn migrate(&self) -> daybit_shard::Result<()> {
        let steps_from = |stored: u32| {
            MIGRATIONS[stored as usize..].concat().iter().try_for_each(|step| self.db.run(step, NONE))
        };
        self.db.migrate(MIGRATIONS.len() as u32, steps_from)
    }

    fn listing(&self) -> Result<Listing> {
        let mut listing = Listing::initial();
        for body in self.db.column::<String>("SELECT body FROM definitions", NONE)? {
            listing.insert(serde_json::from_str(&body)?);
        }
        Ok(listing)
    }

    /// Nothing comes between the listing that `decide` sees and the storing of what it returns.
    async fn store_and_push(
        &self,
        actor: &Actor,
        decide: impl FnOnce(&Listing) -> Result<Vec<Definition>>,
    ) -> Result<Listing> {
        let listing = self.db.transaction(|| {
            let listing = self.listing()?;
            self.store(actor, decide(&listing)?, listing)
        })?;
        self.push_to_shards().await?;
        Ok(listing)
    }

    fn store(&self, actor: &Actor, definitions: Vec<Definition>, mut listing: Listing) -> Result<Listing> {
        for definition in definitions {
            let (replaced, is_removal) =
                (listing.find(&definition), matches!(definition, Definition::Removed(..)));
            let deed = match &replaced {
                None if is_removal => continue,
                Some(old) if *old == definition => continue,
                None => "created",
                Some(_) if is_removal => "deleted",
                Some(_) => "changed",
            };
            listing.insert(definition.clone());
            listing.check_size()?;
            let (kind, name) = (definition.kind().name(), definition.name());
            let version: u32 =
                self.db.value("SELECT coalesce(max(version), 0) + 1 FROM definitions", NONE)?;
            self.db.run(
                "INSERT INTO definitions VALUES (?1, ?2, ?3, 0, 0, ?4, coalesce(?5, 0)) ON CONFLICT DO UPDATE
                 SET version = ?3, delivered = 0, retries = 0, body = ?4, born = coalesce(?5, born)",
                (kind, name, version, serde_json::to_string(&definition)?, is_removal.then_some(version)),
            )?;
            self.audit(actor, &format!("{kind}.{deed}"), name.as_str())?;
            log::info("definition_changed", json!({ "kind": kind, "name": name }));
        }
        Ok(listing)
    }

    async fn push_to_shards(&self) -> Result<()> {
        let mut push = Define(Vec::new());
        let undelivered = "SELECT version, born, body FROM definitions WHERE NOT delivered ORDER BY version";
        for (version, born, body) in self.db.rows::<(u32, u32, String)>(undelivered, NONE)? {
            push.0.push((Edition { version, born }, serde_json::from_str(&body)?));
        }
        let Some(&(Edition { version: latest, .. }, _)) = push.0.last() else { return Ok(()) };

        // Set first, so that the push goes on even if this object is evicted halfway.
        let retries: u32 = self.db.value("SELECT min(retries) FROM definitions WHERE NOT delivered", NONE)?;
        self.alarm.set_by(Some(now().instant + backoff::delay_ms(retries + 1, random::number()))).await?;
        let replies = join_all(ShardId::all().map(|shard| self.app.call(shard, &push))).await;
        replies.into_iter().collect::<Result<()>>()?;
        Ok(self
            .db
            .run("UPDATE definitions SET delivered = 1 WHERE NOT delivered AND version <= ?", (latest,))?)
    }
}
