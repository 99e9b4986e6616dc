//! Deleting a program or a timeline. It leaves the definitions at once, and the job `purge` does the rest.

use std::rc::Rc;

use daybit_api::Name;

use super::Transaction;
use crate::definitions::Kind;
use crate::jobs::Backlog;
use crate::sql::NONE;
use crate::{Error, Result};

impl Transaction<'_> {
    /// Ends the definition of this name, if there is one. The next has this `born`.
    pub(super) fn remove(&mut self, kind: Kind, name: &Name, born: u32) -> Result<()> {
        match kind {
            Kind::Program => self.remove_program(name),
            Kind::Timeline => self.remove_timeline(name, born),
            Kind::Webhook => self.remove_webhook(name),
        }
    }

    /// One that no program of this shard has ever had.
    pub(super) fn new_program_id(&self) -> Result<u32> {
        let floor = self.db.value("SELECT program_floor FROM shard", NONE)?;
        Ok(self.programs().map(|program| program.id).fold(floor, u32::max) + 1)
    }

    /// What a timeline's rows are stored under, which no earlier timeline of its name had.
    pub(super) fn stored_name(&self, timeline: &Name) -> String {
        match self.memory.definitions.timelines_born.get(timeline) {
            None | Some(0) => timeline.to_string(),
            Some(born) => format!("{timeline}/{born}"),
        }
    }

    fn remove_program(&mut self, name: &Name) -> Result<()> {
        let Some(program) = Rc::make_mut(&mut self.memory.definitions).programs.remove(name) else {
            return Ok(());
        };
        // Format 1's tables know a program only by its name.
        if self.is_upgrading() {
            return Err(Error::WaitsFor(Backlog::UpgradeOfMembers));
        }
        self.db.run("UPDATE shard SET program_floor = max(program_floor, ?)", (program.id,))?;
        self.purge_later(name.as_str(), Some(program.id))
    }

    fn remove_timeline(&mut self, name: &Name, born: u32) -> Result<()> {
        let stored_name = self.stored_name(name);
        let definitions = Rc::make_mut(&mut self.memory.definitions);
        definitions.timelines_born.insert(name.clone(), born);
        if definitions.timelines.remove(name).is_some() {
            self.purge_later(&stored_name, None)
        } else {
            Ok(())
        }
    }
}
