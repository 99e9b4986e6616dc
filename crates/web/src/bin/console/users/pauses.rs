//! The pauses of the user on screen.

use daybit_api::check_ins::Summary;
use daybit_api::pauses::{PauseView, TakePause};
use daybit_core::Date;
use daybit_web::api::{Method, Reply};
use daybit_web::tr;
use leptos::prelude::*;

use super::file::File;
use crate::pauses::{Paused, Words};
use crate::rights::Rights;

impl Paused for File {
    const TAKES_NOTES: bool = true;

    fn rights(&self) -> &Rights {
        &self.scope.rights
    }

    fn may_change(&self) -> bool {
        self.rights().assists_users()
    }

    fn words(&self) -> Words {
        Words {
            title: tr!("console-pauses-of-user"),
            meaning: tr!("console-pauses-of-user-hint"),
            action: tr!("console-pauses-pause-user"),
        }
    }

    fn today(&self) -> Date {
        self.snapshot.read().summary.today
    }

    fn listed(&self) -> Vec<PauseView> {
        self.snapshot.read().pauses.clone()
    }

    async fn pause(&self, id: &str, pause: TakePause) -> Reply<()> {
        self.change(self.member().0.send::<Summary>(Method::PUT, &format!("/pauses/{id}"), &pause)).await
    }

    async fn end(&self, id: &str) -> Reply<()> {
        self.change(self.member().end_pause(id)).await
    }
}
