//! What a user can change, other than days. Each ends with what to tell them, if anything.

use daybit_api::UserId;
use daybit_api::users::{Profile, SettingsPatch};
use daybit_web::api::Reply;
use daybit_web::{browser, format, tr};
use leptos::prelude::*;

use super::Account;

impl Account {
    /// Sending the same `purchase` id again buys nothing more.
    pub async fn buy_freeze(self, purchase: String) -> Reply<String> {
        // A refusal means that the page's figures were out of date.
        self.accept(self.member().buy_freeze(&purchase).insist().await.inspect_err(|_| self.refresh())?);
        Ok(String::new())
    }

    pub async fn set_badge(self, on: bool) -> Reply<String> {
        self.accept(self.member().set_badge(on).insist().await?);
        Ok(if on { tr!("account-the-badge-is-on") } else { tr!("account-the-badge-is-off") })
    }

    pub async fn save(self, patch: &SettingsPatch) -> Reply<Profile> {
        let profile = self.api().user(UserId::ME).update(patch).insist().await?;
        self.load().await;
        Ok(profile)
    }

    /// After a change of clock, it says what has become of today.
    pub fn saved_in_words(self, saved: &Profile) -> String {
        let known = self.snapshot().filter(|_| self.trouble.get().is_none());
        let Some((effective, snapshot)) = saved.takes_effect_at.zip(known) else {
            return tr!("common-saved");
        };
        let summary = &snapshot.summary;
        let moment = |at| format::moment(at, &summary.time_zone);
        let (today, end) = (format::date(summary.today), moment(summary.day_ends_at));
        if effective > summary.now {
            let from = moment(effective);
            tr!("account-saved", today, end, from)
        } else {
            tr!("account-saved-today", today, end)
        }
    }

    pub async fn export(self) -> Reply<String> {
        browser::download(
            "daybit-export.json",
            "application/json",
            &self.api().user(UserId::ME).export().await?,
        );
        Ok(tr!("account-downloaded-daybit-export-json"))
    }
}
