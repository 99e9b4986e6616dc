//! A new recovery key, shown until the user says that they have it.

use daybit_web::ui::{Button, card, copy_field, group, hint, live, nothing};
use daybit_web::{browser, tr};
use leptos::prelude::*;

use crate::account::Account;

#[component]
pub fn RecoveryKey(account: Account) -> impl IntoView {
    live(move || {
        let Some(key) = account.recovery_key.get() else { return nothing() };
        let why = tr!(
            "It is the only way to sign in on another device, or after signing out. It is not shown again.",
            "换设备或退出后，只能用它登录。它不会再次显示。"
        );
        let shown = copy_field(tr!("Your recovery key", "你的恢复密钥"), key.clone());
        let download =
            move || browser::download("daybit-recovery-key.txt", "text/plain", &format!("{key}\n"));
        let actions = vec![
            Button::new(tr!("Download", "下载")).icon("download").on_press(download),
            Button::new(tr!("I have saved it", "我已保存")).on_press(move || account.recovery_key.set(None)),
        ];
        card(
            tr!("Save your recovery key", "请保存恢复密钥"),
            vec![hint(why), shown, group("actions", actions)],
        )
    })
}
