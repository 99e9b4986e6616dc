//! What a visitor sees before signing in.

use daybit_web::api::Api;
use daybit_web::tr;
use daybit_web::ui::{Button, Task, card, field, form, group, hint, icon, paragraph, remote};
use leptos::prelude::*;

use crate::account::Account;

#[component]
pub fn Welcome(account: Account) -> impl IntoView {
    remote(
        async || Api::anonymous().deployment().await,
        move |deployment| group("welcome", vec![pitch(account, deployment.open_signup), sign_in(account)]),
    )
}

fn pitch(account: Account, open_signup: bool) -> AnyView {
    let sample_day = |look| {
        group(look, vec![group("mark", (look == "checked-in").then(|| icon("check")).into_iter().collect())])
    };
    let week = ["checked-in", "checked-in", "checked-in", "checked-in", "checked-in", "open", "missed"];
    let lead = tr!(
        "Check in once a day, watch your streak grow, and see your year fill up.",
        "每天签到一次，看着连续天数增长，把一整年慢慢点亮。"
    );
    let mut parts = vec![
        group("sample-week", week.map(sample_day).into()),
        view! { <h2>{tr!("One tap a day", "每天，轻点一下")}</h2> }.into_any(),
        paragraph("lead", lead),
    ];
    if open_signup {
        let task = Task::default();
        parts.extend([
            Button::primary(tr!("Get started", "开始使用")).on_press(move || task.run(account.sign_up())),
            task.status(),
            hint(tr!("No email and no password.", "无需邮箱，无需密码。")),
        ]);
    } else {
        parts.push(hint(tr!(
            "Sign-up is closed here. Open this page from the app that you use it with.",
            "这里未开放注册。请从你使用的应用中打开此页面。"
        )));
    }
    group("pitch", parts)
}

fn sign_in(account: Account) -> AnyView {
    let (key, task) = (RwSignal::new(String::new()), Task::default());
    let fields = vec![
        field(tr!("Recovery key", "恢复密钥"), "text", key),
        Button::new(tr!("Sign in", "登录")).submit(),
        task.status(),
    ];
    let submit = move || match key.get().trim() {
        "" => task.refuse(tr!("Paste your recovery key first.", "请先粘贴恢复密钥。")),
        key => task.run(account.sign_in(key.to_owned())),
    };
    card(tr!("Been here before?", "已经有账号？"), vec![form(fields, submit)])
}
