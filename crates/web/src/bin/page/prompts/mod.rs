//! Confirmations, for whatever costs points or cannot be taken back.

mod access;
mod purchases;

use std::pin::Pin;

use daybit_web::api::Reply;
use daybit_web::tr;
use daybit_web::ui::{Button, Task, dialog, dialog_body, group, paragraph};
use leptos::prelude::*;

use crate::account::{Account, Prompt};
use crate::recovery_key::key_to_copy;

struct Question {
    title: String,
    sentences: Vec<String>,
    /// The label of the button that goes ahead, unless the rules would refuse.
    confirm: Option<String>,
}

/// The dialog. It closes with the account that asked.
pub fn prompts(account: Memo<Option<Account>>) -> AnyView {
    let content = move || {
        let account = account.get()?;
        let prompt = account.prompt.get()?;
        untrack(|| Some(draw(account, question(account, &prompt)?, prompt)))
    };
    dialog(content, move || account.get().into_iter().for_each(|account| account.prompt.set(None)))
}

fn question(account: Account, prompt: &Prompt) -> Option<Question> {
    let (snapshot, signed_up) = (account.snapshot(), account.user().signed_up());
    Some(match prompt {
        Prompt::MakeUp(dates) => purchases::make_up(&*snapshot?, dates)?,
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
        Prompt::MakeUp(dates) => Box::pin(account.make_up(dates)),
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

fn draw(account: Account, question: Question, prompt: Prompt) -> AnyView {
    // One id for every try from this dialog, so that a lost reply cannot buy twice.
    let (task, purchase) = (Task::default(), daybit_web::browser::random_id());
    let signs_out = matches!(prompt, Prompt::SignOut | Prompt::SignOutEverywhere);
    let unsaved_key = account.session.unsaved_recovery_key().filter(|_| signs_out);
    let class = if prompt == Prompt::DeleteAccount || unsaved_key.is_some() { "danger" } else { "primary" };
    let close = move || account.prompt.set(None);
    let confirm = move || {
        let (work, prompt) = (go_ahead(account, prompt.clone(), purchase.clone()), prompt.clone());
        task.run(async move {
            let said = work.await?;
            if account.prompt.get() == Some(prompt) {
                close();
            }
            Ok(said)
        });
    };
    let actions = match question.confirm {
        Some(label) => {
            vec![
                Button::new(tr!("common-cancel")).on_press(close),
                Button::new(label).class(class).on_press(confirm),
            ]
        }
        None => vec![Button::new(tr!("common-close")).on_press(close)],
    };
    let mut body: Vec<_> = question.sentences.into_iter().map(|sentence| paragraph("", sentence)).collect();
    if let Some(key) = unsaved_key {
        let warning = tr!("prompts-unsaved-key");
        body.extend([paragraph("error", warning), key_to_copy(key)]);
    }
    body.extend([task.status(), group("actions", actions)]);
    dialog_body(question.title, body)
}
