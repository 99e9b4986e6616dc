//! The user's settings, badge and account.

mod badge;
mod profile;

use daybit_web::tr;
use daybit_web::ui::{Button, Task, card, group, live};
use leptos::prelude::*;

pub use profile::checked_name;

use crate::account::Account;
use crate::prompts::Prompt;
use crate::recovery_key::RecoveryKey;

#[component]
pub fn Settings(account: Account) -> impl IntoView {
    vec![
        profile::profile(account),
        badge::badge(account),
        view! { <RecoveryKey account /> }.into_any(),
        access(account),
    ]
}

fn access(account: Account) -> AnyView {
    let exporting = Task::default();
    let ask = move |button: Button, prompt| button.on_press(move || account.prompt.set(Some(prompt)));
    let buttons = live(move || {
        let export = Button::new(tr!("Export my data", "导出我的数据"));
        let mut buttons = vec![
            export.on_press(move || exporting.run(account.export())),
            ask(Button::new(tr!("Sign out", "退出登录")), Prompt::SignOut),
            ask(Button::new(tr!("Sign out everywhere", "在所有设备上退出")), Prompt::SignOutEverywhere),
        ];
        // An app's user has no key, and is deleted by the app.
        if account.snapshot().is_some_and(|snapshot| snapshot.profile.user.signed_up()) {
            buttons
                .insert(1, ask(Button::new(tr!("New recovery key", "更换恢复密钥")), Prompt::NewRecoveryKey));
            buttons.push(ask(
                Button::new(tr!("Delete my account", "删除我的账号")).class("danger"),
                Prompt::DeleteAccount,
            ));
        }
        buttons.into_any()
    });
    card(tr!("Account", "账号"), vec![group("choices", vec![buttons]), exporting.status()])
}
