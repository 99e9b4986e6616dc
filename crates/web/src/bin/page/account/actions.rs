//! What a user can change, other than by checking in. Each ends with what to tell them, if anything.

use daybit_api::UserId;
use daybit_api::users::SettingsPatch;
use daybit_core::Date;
use daybit_web::api::Reply;
use daybit_web::{browser, tr};

use super::Account;

impl Account {
    pub async fn make_up(self, date: Date) -> Reply<String> {
        // A refusal means that the page's figures were out of date.
        let reply = self.member().make_up(date).await.inspect_err(|_| self.refresh())?;
        self.complete(reply);
        Ok(String::new())
    }

    /// Sending the same `purchase` id again buys nothing more.
    pub async fn buy_freeze(self, purchase: String) -> Reply<String> {
        self.accept(self.member().buy_freeze(&purchase).await.inspect_err(|_| self.refresh())?);
        Ok(String::new())
    }

    pub async fn set_badge(self, on: bool) -> Reply<String> {
        self.accept(self.member().set_badge(on).await?);
        Ok(if on {
            tr!("The badge is on.", "徽章已开启。")
        } else {
            tr!("The badge is off.", "徽章已关闭。")
        })
    }

    pub async fn save(self, patch: SettingsPatch) -> Reply<String> {
        self.api().user(UserId::ME).update(&patch).await?;
        self.load().await;
        Ok(tr!("Saved.", "已保存。"))
    }

    pub async fn export(self) -> Reply<String> {
        browser::download(
            "daybit-export.json",
            "application/json",
            &self.api().user(UserId::ME).export().await?,
        );
        Ok(tr!("Downloaded as daybit-export.json.", "已下载为 daybit-export.json。"))
    }
}
