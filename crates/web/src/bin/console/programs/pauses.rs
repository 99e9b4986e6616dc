//! The pauses of a whole program.

use daybit_api::pauses::{PauseList, PauseView, TakePause};
use daybit_core::{Date, DateRange};
use daybit_web::api::{Call, Method, Reply, encode};
use daybit_web::tr;
use leptos::prelude::*;

use crate::pauses::{Paused, Words};
use crate::rights::Rights;
use crate::scope::Scope;

#[derive(Clone)]
pub struct Everyone {
    scope: Scope,
    listed: RwSignal<PauseList>,
}

impl Everyone {
    pub fn of(scope: Scope) -> Self {
        let listed = scope.rules.paused.iter().map(|(id, &days)| (id.as_str(), days, false)).collect();
        Self { scope, listed: RwSignal::new(listed) }
    }

    fn path(&self, id: &str) -> String {
        format!("/programs/{}/pauses/{}", self.scope.program, encode(id))
    }

    async fn change(&self, call: Call<PauseList>) -> Reply<()> {
        self.listed.set(call.insist().await?);
        Ok(())
    }
}

impl Paused for Everyone {
    const TAKES_NOTES: bool = false;

    fn rights(&self) -> &Rights {
        &self.scope.rights
    }

    fn may_change(&self) -> bool {
        self.rights().manages_programs()
    }

    fn words(&self) -> Words {
        Words {
            title: tr!("console-pauses-for-everyone"),
            meaning: tr!("console-pauses-for-everyone-hint"),
            action: tr!("console-pauses-pause-everyone"),
        }
    }

    fn today(&self) -> Date {
        self.scope.today
    }

    fn listed(&self) -> Vec<PauseView> {
        self.listed.get().pauses
    }

    async fn pause(&self, id: &str, TakePause { from, to, .. }: TakePause) -> Reply<()> {
        self.change(self.scope.api.send(Method::PUT, &self.path(id), &DateRange::new(from, to))).await
    }

    async fn end(&self, id: &str) -> Reply<()> {
        self.change(self.scope.api.call(Method::DELETE, &self.path(id))).await
    }
}
