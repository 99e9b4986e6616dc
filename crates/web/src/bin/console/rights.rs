//! What the key in use may do, as docs/keys.md has it. The server decides; this keeps what it would refuse off the screen.

use daybit_api::keys::{OwnKey, Role};

use crate::route::Screen;

#[derive(Clone, PartialEq)]
pub struct Rights {
    pub key: OwnKey,
}

impl Rights {
    pub fn opens(&self, screen: Screen) -> bool {
        use Screen::*;
        match screen {
            Users | Programs => true,
            Overview | Retention | Segments | Leaderboard | Events => self.reads_many_users(),
            Timelines => self.reads_many_users() && self.sees_everything(),
            NewProgram => self.manages_programs(),
            Webhooks | Keys | Audit => self.manages_deployment(),
        }
    }

    /// A key that is limited to some programs sees no timeline either.
    pub fn sees_everything(&self) -> bool {
        self.key.programs.is_none()
    }

    pub fn searches_users(&self) -> bool {
        self.reads_many_users() && self.sees_everything()
    }

    /// Whether it may repair days, pause users and make grants.
    pub fn assists_users(&self) -> bool {
        self.key.role != Role::Read
    }

    pub fn needs_note(&self) -> bool {
        self.key.role == Role::Support
    }

    /// Whether it may undo days, take from a balance and set tags.
    pub fn changes_users(&self) -> bool {
        matches!(self.key.role, Role::Admin | Role::Backend)
    }

    pub fn deletes_users(&self) -> bool {
        self.changes_users() && self.sees_everything()
    }

    pub fn manages_programs(&self) -> bool {
        self.key.role == Role::Admin
    }

    pub fn manages_deployment(&self) -> bool {
        self.manages_programs() && self.sees_everything()
    }

    fn reads_many_users(&self) -> bool {
        self.key.role != Role::Support
    }
}
