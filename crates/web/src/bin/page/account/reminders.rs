//! Turning reminders on and off. The time is the user's, on all their devices; the subscription is this browser's.

use daybit_api::users::SettingsPatch;
use daybit_core::DayStart;
use daybit_core::member::RemindAt;
use daybit_web::api::{Api, Failure, Reply};
use daybit_web::tr;
use leptos::prelude::*;

use super::Account;
use crate::{host, push};

impl Account {
    /// `permission` is the browser's answer, which the press itself had to ask for.
    pub async fn remind_at(self, time: DayStart, permission: impl Future<Output = bool>) -> Reply<String> {
        if !permission.await {
            return Err(Failure::Browser(tr!("reminders-blocked")));
        }
        let token = self.token.get_value();
        if !push::is_for(&token.user) {
            let key = Api::anonymous().push_key().await?.key;
            if !push::subscribe(&token.user, &key).await {
                return Err(Failure::Browser(tr!("reminders-no-service")));
            }
            push::send(self.api(), &token).await.inspect_err(|_| push::forget(&token))?;
        }
        self.set_remind_at(RemindAt::Time(time)).await?;
        Ok(tr!("common-saved"))
    }

    pub async fn stop_reminders(self) -> Reply<String> {
        self.set_remind_at(RemindAt::Off).await?;
        push::forget(&self.token.get_value());
        self.gets_pushes.set(false);
        Ok(String::new())
    }

    pub(super) async fn renew_pushes(self) {
        let token = self.token.get_value();
        if !host::is_embedded() && push::is_for(&token.user) {
            // The next load tries again.
            _ = push::send(self.api(), &token).await;
            self.gets_pushes.set(push::is_for(&token.user));
        }
    }

    async fn set_remind_at(self, remind_at: RemindAt) -> Reply<()> {
        self.save(&SettingsPatch { remind_at: Some(Some(remind_at)), ..SettingsPatch::default() }).await?;
        self.gets_pushes.set(push::is_for(&self.user()));
        Ok(())
    }
}
