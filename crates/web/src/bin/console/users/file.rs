//! What the console holds about the user on screen, and the changes that it can make.

use daybit_api::check_ins::{Adjustment, AdjustmentReply, Summary};
use daybit_api::pauses::PauseView;
use daybit_api::users::Profile;
use daybit_api::{Reference, UserId};
use daybit_core::{Date, DateRange, History};
use daybit_web::api::{Call, MemberApi, Reply};
use daybit_web::calendar::Record;
use futures::future::try_join3;
use leptos::prelude::*;

use crate::operator_api::OperatorMemberApi;
use crate::scope::Scope;

#[derive(Clone)]
pub struct Snapshot {
    pub profile: Profile,
    pub summary: Summary,
    pub pauses: Vec<PauseView>,
    history: History,
}

impl Snapshot {
    pub async fn load(scope: &Scope, user: &UserId) -> Reply<Self> {
        let (account, member) =
            (scope.api.user(user.as_str()), scope.api.member(&scope.program, user.as_str()));
        let (profile, summary, paused) =
            try_join3(account.profile(), member.summary(), member.pauses()).await?;
        // Revision 0 would accept any copy in KV, even that of a user who has just been deleted.
        let history = match summary.revision {
            0 => History::default(),
            revision => member.history(revision).await?.months,
        };
        Ok(Self { profile, summary, pauses: paused.pauses, history })
    }
}

/// What the dialog asks.
#[derive(Clone, Copy, PartialEq)]
pub enum Prompt {
    Day(Date),
    Tags,
    Delete,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Existence {
    /// Nobody has the id.
    Unknown,
    /// The user exists, or the operator has chosen to create them.
    Known,
    Deleted,
}

#[derive(Clone)]
pub struct File {
    pub scope: Scope,
    pub user: UserId,
    pub snapshot: RwSignal<Snapshot>,
    pub prompt: RwSignal<Option<Prompt>>,
    pub existence: RwSignal<Existence>,
}

impl File {
    pub fn new(scope: Scope, user: UserId, snapshot: Snapshot) -> Self {
        let existence =
            RwSignal::new(if snapshot.profile.unknown { Existence::Unknown } else { Existence::Known });
        Self { scope, user, snapshot: RwSignal::new(snapshot), prompt: RwSignal::new(None), existence }
    }

    pub fn member(&self) -> MemberApi {
        self.scope.api.member(&self.scope.program, self.user.as_str())
    }

    pub fn record(&self) -> Record {
        let Snapshot { summary, history, pauses, .. } = self.snapshot.get();
        let mut record = Record::new(&summary, &self.scope.rules, history);
        let to_come = pauses.iter().filter(|pause| pause.to > summary.today);
        record.pauses.extend(to_come.map(|pause| DateRange::new(pause.from, pause.to)));
        record
    }

    /// Sends the write unless the user has been deleted, and then shows what came of it.
    pub async fn change<T>(&self, write: Call<T>) -> Reply<()> {
        if self.has_vanished().await? {
            return Ok(());
        }
        write.text().await?;
        self.reload().await
    }

    pub async fn adjust(&self, id: &Reference, adjustment: &Adjustment) -> Reply<AdjustmentReply> {
        let reply = self.member().adjust(id, adjustment).await?;
        self.reload().await?;
        Ok(reply)
    }

    pub async fn delete(&self) -> Reply<()> {
        self.scope.api.user(self.user.as_str()).delete().await?;
        self.existence.set(Existence::Deleted);
        Ok(())
    }

    /// Whether the user was deleted since the file was opened, so that a write would create them again.
    pub async fn has_vanished(&self) -> Reply<bool> {
        let was_known = self.snapshot.try_read_untracked().is_none_or(|shown| !shown.profile.unknown);
        let has_vanished = was_known && self.scope.api.user(self.user.as_str()).profile().await?.unknown;
        if has_vanished {
            self.existence.set(Existence::Deleted);
        }
        Ok(has_vanished)
    }

    pub async fn reload(&self) -> Reply<()> {
        let loaded = Snapshot::load(&self.scope, &self.user).await?;
        self.snapshot.update(|shown| {
            // Two changes may be under way, and the earlier one's reply may come last.
            if loaded.summary.revision >= shown.summary.revision {
                *shown = loaded;
            }
        });
        Ok(())
    }
}
