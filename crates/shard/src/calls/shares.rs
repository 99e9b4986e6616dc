//! A shard's share of a set of users that is counted, and listed in pages.

use daybit_api::UserId;
use serde::{Deserialize, Serialize};

use super::Transaction;
use crate::Result;

/// By default it lists nobody.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct SharePage {
    /// Lists users with a higher number than this.
    pub after: u32,
    pub limit: u32,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Share {
    pub count: u32,
    /// How many of `count` come after the page's `after`.
    pub remaining: u32,
    pub users: Vec<UserId>,
    pub last_listed: Option<u32>,
}

impl Share {
    /// Takes users' numbers, which rise from each to the next and from call to call.
    pub(super) fn add(
        &mut self,
        tx: &Transaction,
        page: SharePage,
        numbers: impl Iterator<Item = u32>,
    ) -> Result<()> {
        let (room, mut listed) = (page.limit as usize - self.users.len(), Vec::new());
        for number in numbers {
            self.count += 1;
            if number > page.after {
                self.remaining += 1;
                listed.extend((listed.len() < room).then_some(number));
            }
        }
        if let Some(&last) = listed.last() {
            self.users.extend(tx.user_ids(&listed)?);
            self.last_listed = Some(last);
        }
        Ok(())
    }
}
