//! What the console shows without a key.

use daybit_web::language::translated;
use daybit_web::tr;
use daybit_web::ui::{Button, Task, field, form, group, hint, icon, live, nothing, notice};
use leptos::prelude::*;

use crate::session::Session;

pub fn sign_in(session: Session) -> AnyView {
    let (key, wrong, task) = (RwSignal::new(String::new()), RwSignal::new(false), Task::default());
    translated(move || draw(session, key, wrong, task))
}

fn draw(session: Session, key: RwSignal<String>, wrong: RwSignal<bool>, task: Task) -> AnyView {
    let submit = move || {
        wrong.set(false);
        match key.get().trim().to_owned() {
            key if key.is_empty() => task.refuse(tr!("console-sign-in-no-key")),
            key => task.run(async move {
                wrong.set(!session.sign_in(key).await?);
                Ok(String::new())
            }),
        }
    };
    let refusal = live(move || {
        let message = match (wrong.get(), session.was_refused.get()) {
            (true, _) => tr!("console-sign-in-wrong-key"),
            (_, true) => tr!("console-sign-in-key-refused"),
            _ => return nothing(),
        };
        notice("alert", message, Vec::new())
    });
    let fields = vec![
        field(tr!("console-sign-in-api-key"), "password", key),
        refusal,
        Button::primary(tr!("common-sign-in")).submit(),
        task.status(),
    ];
    let parts = vec![
        icon("key"),
        view! { <h1>{tr!("console-sign-in-title")}</h1> }.into_any(),
        hint(tr!("console-sign-in-hint")),
        form(fields, submit),
    ];
    group("card sign-in", parts)
}
