//! The leaderboard, which a user joins by choosing a name.

use daybit_api::users::SettingsPatch;
use daybit_web::leaderboard::Rankings;
use daybit_web::tr;
use daybit_web::ui::{Button, Task, card, field, form, group, hint, live, nothing};
use leptos::prelude::*;

use crate::account::Account;
use crate::route::Route;
use crate::settings::checked_name;

#[component]
pub fn Leaders(account: Account) -> impl IntoView {
    let rankings = live(move || {
        let (api, program) = (account.api(), account.program.get());
        view! { <Rankings api program /> }.into_any()
    });
    vec![membership(account), card(Route::Leaderboard.title(), vec![rankings])]
}

fn membership(account: Account) -> AnyView {
    let (name, task) = (RwSignal::new(String::new()), Task::default());
    let rename = move |name: Option<String>| {
        task.run(async move {
            account.save(SettingsPatch { display_name: Some(name), ..SettingsPatch::default() }).await?;
            Ok(tr!("Saved. The board shows it within 10 minutes.", "已保存。排行榜会在 10 分钟内更新。"))
        });
    };
    let join = move || match checked_name(&name.get()) {
        Ok(None) => task.refuse(tr!("Type a name first.", "请先输入昵称。")),
        Ok(name) => rename(name),
        Err(message) => task.refuse(message),
    };
    let choice =
        live(move || match account.snapshot().map(|snapshot| snapshot.profile.display_name.clone()) {
            None => nothing(),
            Some(Some(name)) => {
                let leave =
                    Button::new(tr!("Leave the leaderboard", "退出排行榜")).on_press(move || rename(None));
                vec![
                    hint(tr!("Others see you as {name}.", "其他人看到的你是：{name}")),
                    group("actions", vec![leave]),
                ]
                .into_any()
            }
            Some(None) => {
                let parts = vec![
                    hint(tr!(
                        "You appear only if you choose a display name.",
                        "只有设置了昵称，你才会出现在榜上。"
                    )),
                    field(tr!("Display name", "昵称"), "text", name),
                    group(
                        "actions",
                        vec![Button::primary(tr!("Join the leaderboard", "加入排行榜")).submit()],
                    ),
                ];
                form(parts, join)
            }
        });
    group("card", vec![choice, task.status()])
}
