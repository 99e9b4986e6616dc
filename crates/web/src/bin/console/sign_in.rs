//! What the console shows without a key.

use daybit_web::tr;
use daybit_web::ui::{Button, Task, field, form, group, hint, icon, live, nothing, notice};
use leptos::prelude::*;

use crate::session::Session;

pub fn sign_in(session: Session) -> AnyView {
    let (key, wrong, task) = (RwSignal::new(String::new()), RwSignal::new(false), Task::default());
    let submit = move || {
        wrong.set(false);
        match key.get().trim().to_owned() {
            key if key.is_empty() => task.refuse(tr!("Paste the API key first.", "请先粘贴 API 密钥。")),
            key => task.run(async move {
                wrong.set(!session.sign_in(key).await?);
                Ok(String::new())
            }),
        }
    };
    let refusal = live(move || {
        let message = match (wrong.get(), session.was_refused.get()) {
            (true, _) => tr!("That is not this deployment's API key.", "这不是此部署的 API 密钥。"),
            (_, true) => tr!("The server no longer accepts that key.", "服务器已不再接受该密钥。"),
            _ => return nothing(),
        };
        notice("alert", message, Vec::new())
    });
    let fields = vec![
        field(tr!("API key", "API 密钥"), "password", key),
        refusal,
        Button::primary(tr!("Sign in", "登录")).submit(),
        task.status(),
    ];
    let parts = vec![
        icon("key"),
        view! { <h1>{tr!("Sign in to the console", "登录控制台")}</h1> }.into_any(),
        hint(tr!(
            "Use the secret API_KEY. It is kept for this tab only.",
            "请使用机密变量 API_KEY。密钥只保存在当前标签页。"
        )),
        form(fields, submit),
    ];
    group("card sign-in", parts)
}
