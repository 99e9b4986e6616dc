//! The core's [`Member`], with what the shard keeps beside it.

mod load;
mod save;
mod standing;

use std::rc::Rc;

use daybit_core::{History, Instant, Member, Month};

pub(super) use load::MemberRow;

use super::{Program, User};
use crate::published::Key;
use crate::sql::{FromValue, ToValue, Value};

/// One user in one program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct MemberId(pub i64);

impl MemberId {
    /// Gives the user's number in SQL, as `id & USER_BITS`.
    pub const USER_BITS: u32 = u32::MAX;

    pub const fn new(program: u32, user: u32) -> Self {
        Self((program as i64) << u32::BITS | user as i64)
    }

    pub fn program(self) -> u32 {
        (self.0 >> u32::BITS) as u32
    }

    pub fn user(self) -> u32 {
        self.0 as u32
    }
}

impl ToValue for MemberId {
    fn to_value(&self) -> Value<'_> {
        Value::Integer(self.0)
    }
}

impl FromValue for MemberId {
    fn from_value(value: Value<'static>) -> Option<Self> {
        i64::from_value(value).map(Self)
    }
}

pub struct StoredMember {
    /// `None` until the member is stored.
    pub id: Option<MemberId>,
    pub program: Rc<Program>,
    pub member: Member,
    /// 0 until the member is stored.
    pub revision: i64,
    pub badge: Option<String>,
    pub badge_changed_at: Option<Instant>,
    pub(super) wanted_until: Option<Instant>,
    pub(crate) newest_row: Option<i64>,
    pub(super) oldest_row: Option<i64>,
    /// The newest row that is more than a reminder.
    changed_row: Option<i64>,
    saved: Saved,
}

/// What the tables were last told.
struct Saved {
    history: History,
    badge: Option<String>,
    /// That of the member's today.
    month: Month,
    month_revision: i64,
    past_revision: i64,
}

impl StoredMember {
    /// One that the shard does not hold yet.
    pub fn new(program: Rc<Program>, member: Member) -> Self {
        let month = member.today().month();
        let saved =
            Saved { history: History::default(), badge: None, month, month_revision: 0, past_revision: 0 };
        Self {
            id: None,
            program,
            member,
            revision: 0,
            badge: None,
            badge_changed_at: None,
            wanted_until: None,
            newest_row: None,
            oldest_row: None,
            changed_row: None,
            saved,
        }
    }

    /// The revision at which a month before this one last changed, or 0 if none ever did.
    pub fn history_revision(&self) -> i64 {
        let Saved { month, month_revision, past_revision, .. } = self.saved;
        if self.member.today().month() > month { past_revision.max(month_revision) } else { past_revision }
    }

    /// Until when changes are published at once, even on demand.
    pub(super) fn current_until(&self) -> Option<Instant> {
        if self.badge.is_some() { Some(Instant::NEVER) } else { self.wanted_until }
    }

    pub(super) fn is_wanted_at(&self, now: Instant) -> bool {
        self.current_until().is_some_and(|until| now < until)
    }

    /// Rest days and paused days change the history, and make no entry.
    fn has_changed(&self) -> bool {
        self.member.has_new_entries() || *self.member.history() != self.saved.history
    }

    fn masks_key(&self, user: &User) -> Key {
        Key::Masks(self.program.name.clone(), user.id.clone())
    }
}
