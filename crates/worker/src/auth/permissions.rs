//! What a route may need, and who has it. docs/keys.md has the same table in words.

use daybit_api::keys::Role::{self, Admin, Backend, Read, Support};

pub trait Permission {
    const RULE: Rule;
}

#[derive(Clone, Copy)]
pub struct Rule {
    pub roles: &'static [Role],
    pub tokens: Tokens,
    pub reach: Reach,
}

/// Which users' tokens have a permission, for their own user.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tokens {
    None,
    /// All but those that are read-only.
    Writing,
    All,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// The route keeps to the caller's programs.
    Programs,
    /// It reaches past any one program, so a caller who is limited to some does not have it.
    Everything,
}

macro_rules! permissions {
    ($($(#[$doc:meta])* $name:ident: [$($role:ident),+], $tokens:ident, $reach:ident;)+) => {$(
        $(#[$doc])*
        pub enum $name {}

        impl Permission for $name {
            const RULE: Rule = Rule { roles: &[$($role),+], tokens: Tokens::$tokens, reach: Reach::$reach };
        }
    )+};
}

permissions! {
    /// The key itself, and the deployment's health.
    AnyKey: [Admin, Backend, Support, Read], None, Programs;
    ReadRules: [Admin, Backend, Support, Read], All, Programs;

    ReadUser: [Admin, Backend, Support, Read], All, Programs;
    ExportUser: [Admin, Backend, Read], All, Programs;
    /// What users do for themselves.
    ActAsUser: [Admin, Backend], Writing, Programs;
    /// Deleting a user, or replacing the key that opens all of their data.
    OwnUser: [Admin, Backend], Writing, Everything;
    /// Repairs and grants. See [`super::Caller::check_note`].
    AssistUser: [Admin, Backend, Support], None, Programs;
    /// Pausing a user. Where the rules allow it, users may pause themselves.
    PauseUser: [Admin, Backend, Support], Writing, Programs;
    /// What an app does for its users, and they cannot.
    ManageUsers: [Admin, Backend], None, Programs;

    /// Many users at once: statistics, segments and the feed.
    ReadUsers: [Admin, Backend, Read], None, Programs;
    /// It finds the users of every program.
    SearchUsers: [Admin, Backend, Read], None, Everything;
    ReadLeaderboard: [Admin, Backend, Read], All, Programs;

    /// A program's rules, and what else applies to all of its users.
    ManageProgram: [Admin], None, Programs;
    /// Timelines, webhooks, keys, the audit list, backup and restore.
    ManageDeployment: [Admin], None, Everything;
}
