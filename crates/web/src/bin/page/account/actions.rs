//! What a user can change, other than days. Each ends with what to tell them, if anything.

use daybit_api::UserId;
use daybit_api::check_ins::Summary;
use daybit_api::users::{Profile, SettingsPatch};
use daybit_web::api::{Call, Reply};
use daybit_web::{browser, format, tr};
use leptos::prelude::*;

use super::Account;

impl Account {
    /// Makes a write that is safe to repeat, and shows the summary that it replies with.
    pub(super) async fn change(self, write: Call<Summary>) -> Reply<()> {
        // A refusal means that the page's figures were out of date.
        self.take_in_summary(write.insist().await.inspect_err(|_| self.refresh())?);
        Ok(())
    }

    /// Sending the same `purchase` id again buys nothing more.
    pub async fn buy_freeze(self, purchase: String) -> Reply<String> {
        self.change(self.member().buy_freeze(&purchase)).await?;
        Ok(String::new())
    }

    pub async fn set_badge(self, on: bool) -> Reply<String> {
        self.take_in_summary(self.member().set_badge(on).insist().await?);
        Ok(if on { tr!("account-the-badge-is-on") } else { tr!("account-the-badge-is-off") })
    }

    pub async fn save(self, patch: &SettingsPatch) -> Reply<Profile> {
        let profile = self.api().user(UserId::ME).update(patch).insist().await?;
        self.load().await;
        Ok(profile)
    }

    /// "Saved". After a change of time zone or of the day's start, it also says which day it is and when that ends.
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
