//! What KV should hold, by the tables as they are now.

use daybit_api::{Name, UserId};
use daybit_core::time::MINUTE_MS;
use daybit_core::{History, Instant};

use super::{Publish, StoredMember, Transaction};
use crate::Result;
use crate::published::{Badge, FORMAT, Key, PublishMode, Published, Reach};
use crate::sql::Hex;

/// How long changes are published at once after a read has found the copy behind. Were it a day, someone who
/// reads once and checks in daily would cost a KV write for each check-in.
const WANTED_MS: i64 = 60 * MINUTE_MS;

impl Transaction<'_> {
    /// `None` for a key that KV should not have.
    pub(crate) fn copy_for(&mut self, key: &Key) -> Result<Option<String>> {
        Ok(match key {
            Key::Masks(program, user) => {
                self.masks_of(program, user)?.as_ref().map(serde_json::to_string).transpose()?
            }
            Key::Badge(secret) => self
                .badge_owner(secret)?
                .map(|(user, program)| Key::Masks(program.name.clone(), user.id).to_string()),
        })
    }

    pub(crate) fn badge_of(&self, stored: &StoredMember) -> Option<Badge> {
        let secret = stored.badge.as_deref()?;
        Some(Badge::of(&stored.member, &stored.program.rules.calendar(), secret, self.now.zone_offset))
    }

    /// How soon a change to this member goes to KV.
    pub(super) fn urgency(&self, stored: &StoredMember) -> Publish {
        let is_wanted = stored.is_wanted_at(self.now.instant);
        if self.publish_mode == PublishMode::Always || is_wanted { Publish::Now } else { Publish::Later }
    }

    /// Has the copy published, after a read for this revision that KV could not answer.
    pub(crate) fn note_demand(
        &mut self,
        stored: &StoredMember,
        revision: u64,
        copy_reached_it: bool,
    ) -> Result<()> {
        let Some(id) = stored.id.filter(|_| self.urgency(stored) == Publish::Later) else { return Ok(()) };
        let past_revision = stored.history_revision();
        let until = if revision == 0 || revision > past_revision as u64 {
            self.now.instant + WANTED_MS
        } else if !copy_reached_it && stored.wanted_until.is_none_or(|until| until.epoch_ms() < past_revision)
        {
            // A reader of past months needs one write, and none of the changes that follow.
            Instant::from_epoch_ms(past_revision).max(self.now.instant)
        } else {
            return Ok(());
        };
        self.db.run("UPDATE members SET wanted_until = ? WHERE id = ?", (until, id))?;
        self.notify_publisher(id, Publish::Now, self.now.instant)
    }

    fn masks_of(&mut self, program: &Name, user: &UserId) -> Result<Option<Published>> {
        let Ok(program) = self.program(program) else { return Ok(None) };
        let copy = |revision, epoch, months| Published {
            format: FORMAT,
            born: program.born,
            revision,
            epoch,
            months,
            picture: None,
            on_demand: None,
        };
        if self.publish_mode == PublishMode::Always {
            // Only a badge needs the rest of the member.
            let query = "SELECT revision, epoch, hex(months) FROM users JOIN members NOT INDEXED ON members.id = ? + number
                         WHERE users.id = ? AND badge IS NULL";
            if let Some((revision, epoch, Hex(months))) = self.db.row(query, (program.member(0), user))? {
                return Ok(Some(copy(revision, epoch, History::from_bytes(&months))));
            }
        }
        let Some(user) = self.find_user(user)? else { return Ok(None) };
        let Some(stored) = self.find_member(&user, &program)? else { return Ok(None) };
        let reach =
            Reach { current_until: stored.current_until(), open_month: stored.member.today().month() };
        Ok(Some(Published {
            picture: self.badge_of(&stored),
            on_demand: (self.publish_mode == PublishMode::OnDemand).then_some(reach),
            ..copy(stored.revision, user.epoch, stored.member.history().clone())
        }))
    }
}
