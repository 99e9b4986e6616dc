//! Confirmations, for whatever costs points or cannot be taken back.

mod access;
mod purchases;

use std::pin::Pin;

use daybit_core::Date;
use daybit_web::api::Reply;
use daybit_web::tr;
use daybit_web::ui::{Button, Task, dialog, dialog_body, group, paragraph};
use leptos::prelude::*;

use crate::account::Account;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Prompt {
    MakeUp(Date),
    BuyFreeze,
    NewRecoveryKey,
    SignOut,
    SignOutEverywhere,
    DeleteAccount,
}

struct Question {
    title: String,
    sentences: Vec<String>,
    /// The label of the button that goes ahead, unless the rules would refuse.
    confirm: Option<String>,
}

#[component]
pub fn Prompts(account: Account) -> impl IntoView {
    let content = move || {
        let prompt = account.prompt.get()?;
        untrack(|| Some(draw(account, prompt, question(account, prompt)?)))
    };
    dialog(content, move || account.prompt.set(None))
}

fn question(account: Account, prompt: Prompt) -> Option<Question> {
    let snapshot = account.snapshot();
    let signed_up = snapshot.as_ref().is_none_or(|snapshot| snapshot.profile.user.signed_up());
    Some(match prompt {
        Prompt::MakeUp(date) => purchases::make_up(&*snapshot?, date),
        Prompt::BuyFreeze => purchases::freeze(&*snapshot?),
        Prompt::NewRecoveryKey => access::new_recovery_key(),
        Prompt::SignOut => access::sign_out(signed_up),
        Prompt::SignOutEverywhere => access::sign_out_everywhere(signed_up),
        Prompt::DeleteAccount => access::delete_account(),
    })
}

fn go_ahead(
    account: Account,
    prompt: Prompt,
    purchase: String,
) -> Pin<Box<dyn Future<Output = Reply<String>>>> {
    match prompt {
        Prompt::MakeUp(date) => Box::pin(account.make_up(date)),
        Prompt::BuyFreeze => Box::pin(account.buy_freeze(purchase)),
        Prompt::NewRecoveryKey => Box::pin(account.replace_recovery_key()),
        Prompt::SignOut => Box::pin(async move {
            account.sign_out();
            Ok(String::new())
        }),
        Prompt::SignOutEverywhere => Box::pin(account.sign_out_everywhere()),
        Prompt::DeleteAccount => Box::pin(account.delete()),
    }
}

fn draw(account: Account, prompt: Prompt, question: Question) -> AnyView {
    // One id for every try from this dialog, so that a lost reply cannot buy twice.
    let (task, purchase) = (Task::default(), daybit_web::browser::random_id());
    let close = move || {
        if account.prompt.get() == Some(prompt) {
            account.prompt.set(None);
        }
    };
    let confirm = move || {
        let work = go_ahead(account, prompt, purchase.clone());
        task.run(async move { work.await.inspect(|_| close()) });
    };
    let class = if prompt == Prompt::DeleteAccount { "danger" } else { "primary" };
    let actions = match question.confirm {
        Some(label) => {
            vec![
                Button::new(tr!("Cancel", "取消")).on_press(close),
                Button::new(label).class(class).on_press(confirm),
            ]
        }
        None => vec![Button::new(tr!("Close", "关闭")).on_press(close)],
    };
    let mut body: Vec<_> = question.sentences.into_iter().map(|sentence| paragraph("", sentence)).collect();
    body.extend([task.status(), group("actions", actions)]);
    dialog_body(question.title, body)
}
