//! A batch's users and members, read in two statements instead of two for each user.

use std::cell::RefCell;
use std::collections::BTreeMap;

use daybit_api::UserId;

use super::members::MemberRow;
use super::{MemberId, Program, Transaction, User};
use crate::Result;

/// Each row is handed out once. Nothing changes a row that it has not loaded, so what is still here is current.
#[derive(Default)]
pub(super) struct ReadAhead {
    /// `None` for a user who is not stored.
    pub users: RefCell<BTreeMap<UserId, Option<User>>>,
    pub members: BTreeMap<MemberId, MemberRow>,
}

impl Transaction<'_> {
    pub(crate) fn read_ahead<'a>(
        &mut self,
        program: &Program,
        ids: impl Iterator<Item = &'a UserId>,
    ) -> Result<()> {
        let ids: Vec<_> = ids.collect();
        let found = self.find_users(&ids)?;
        let members = self.member_rows(program, found.iter().filter_map(|user| user.number))?;
        let mut users: BTreeMap<_, _> = ids.into_iter().map(|id| (id.clone(), None)).collect();
        users.extend(found.into_iter().map(|user| (user.id.clone(), Some(user))));
        self.read_ahead = ReadAhead { users: users.into(), members };
        Ok(())
    }
}
