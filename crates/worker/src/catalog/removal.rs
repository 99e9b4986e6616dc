//! Deleting a program or a timeline. Its row stays, so that a later one of the same name is not mistaken for it.

use daybit_api::Name;
use daybit_shard::definitions::Kind;

use super::{Actor, Catalog, Definition};
use crate::app::App;
use crate::error::Result;
use crate::http::IfMatch;

impl App {
    /// Succeeds only once every shard has forgotten it.
    pub async fn remove_definition(
        &self,
        actor: Actor,
        kind: Kind,
        name: &Name,
        if_match: IfMatch,
    ) -> Result<()> {
        self.change_catalog("Remove", &(actor, kind, name, if_match)).await
    }
}

impl Catalog {
    pub(super) async fn remove(
        &self,
        (actor, kind, name, if_match): (Actor, Kind, Name, IfMatch),
    ) -> Result<()> {
        let has_row = "SELECT EXISTS (SELECT 1 FROM definitions WHERE kind = ? AND name = ?)";
        let was_defined: bool = self.db.value(has_row, (kind.name(), &name))?;
        let removal = Definition::Removed(kind, name.clone());
        let removed = self.store_and_push(&actor, |listing| {
            match kind {
                // A repeat, which may still have shards to tell.
                _ if was_defined && listing.find(&removal).is_none() => {}
                Kind::Program => if_match.check(Some(listing.program(&name)?))?,
                _ => if_match.check(Some(listing.timeline(&name)?))?,
            }
            Ok(vec![removal])
        });
        removed.await.map(drop)
    }
}
