//! The parts that the console's dialogs share.

use daybit_web::api::Reply;
use daybit_web::tr;
use daybit_web::ui::{Button, Task, copy_field, dialog, dialog_body, group, hint, paragraph};
use leptos::prelude::*;

/// What a screen's dialog is asking, if it is open.
pub type Asked<P> = RwSignal<Option<P>>;

pub fn prompt_dialog<P: Clone + Send + Sync + 'static>(
    asked: Asked<P>,
    draw: impl Fn(P) -> AnyView + Send + 'static,
) -> AnyView {
    dialog(move || asked.get().map(|prompt| untrack(|| draw(prompt))), move || asked.set(None))
}

/// The outcome of `task`, and a button that cancels beside the one that acts.
pub fn answers<P: Send + Sync + 'static>(asked: Asked<P>, task: Task, action: AnyView) -> AnyView {
    let cancel = Button::new(tr!("common-cancel")).on_press(move || asked.set(None));
    vec![task.status(), group("actions", vec![cancel, action])].into_any()
}

/// Asks before deleting `subject`. Closing the dialog after a success is left to `delete`.
pub fn deletion_prompt<P: Send + Sync + 'static>(
    asked: Asked<P>,
    question: String,
    subject: String,
    warnings: Vec<AnyView>,
    delete: impl AsyncFn() -> Reply<()> + Clone + 'static,
) -> AnyView {
    let task = Task::default();
    let button = Button::new(tr!("common-delete-for-good")).class("danger").on_press(move || {
        let delete = delete.clone();
        task.run(async move { delete().await.map(|()| String::new()) });
    });
    dialog_body(question, vec![paragraph("id", subject), warnings.into_any(), answers(asked, task, button)])
}

/// Shows a secret that the console does not show again.
pub fn secret_prompt<P: Send + Sync + 'static>(
    asked: Asked<P>,
    title: String,
    secret: String,
    advice: String,
) -> AnyView {
    let done = Button::primary(tr!("console-prompts-done")).on_press(move || asked.set(None));
    let secret = copy_field(tr!("console-prompts-secret"), secret);
    dialog_body(title, vec![secret, hint(advice), group("actions", vec![done])])
}
