//! What KV should hold, by the tables as they are now.

use daybit_api::{Name, UserId};
use daybit_core::{History, Member};
use serde_bytes::ByteBuf;

use super::Store;
use crate::badge::Badge;
use crate::error::{Error, Result};
use crate::published::{FORMAT, Key, Published};

type Row = (i64, String, ByteBuf, Option<String>, Option<String>);

impl Store {
    /// `None` for a key that KV should not have.
    pub fn copy_for(&self, key: &str) -> Result<Option<String>> {
        match key.parse().map_err(Error::unavailable)? {
            Key::Masks(program, user) => self.masks_of(&program, &user),
            Key::Badge(secret) => {
                let owner = "SELECT program, id FROM members JOIN users ON number = user WHERE badge = ?";
                Ok(self
                    .db
                    .row(owner, (secret,))?
                    .map(|(program, user)| Key::Masks(program, user).to_string()))
            }
        }
    }

    fn masks_of(&self, program: &Name, user: &UserId) -> Result<Option<String>> {
        let row: Option<Row> = self.db.row(
            "SELECT revision, epoch, months, badge, iif(badge IS NULL, NULL, state)
             FROM users JOIN members ON user = number WHERE id = ? AND program = ?",
            (user, program),
        )?;
        let Some((revision, epoch, months, secret, state)) = row else { return Ok(None) };
        let months = History::from_bytes(&months);
        // Only a badge needs the rest of the member.
        let member = state.as_deref().map(serde_json::from_str::<Member>).transpose()?;
        let calendar = self.transact(|tx| tx.program(program))?.0.rules.calendar();
        let badge = member
            .zip(secret)
            .map(|(member, secret)| Badge::of(&member.with_history(months.clone()), &calendar, &secret));
        Ok(Some(serde_json::to_string(&Published { format: FORMAT, revision, epoch, months, badge })?))
    }
}
