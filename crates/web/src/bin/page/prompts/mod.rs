//! Dialogs, for whatever costs points, cannot be taken back, or needs more than a tap.

mod access;
mod day;
mod edits;
mod purchases;

use std::future::ready;

use daybit_web::api::Work;
use daybit_web::tr;
use daybit_web::ui::{Button, Task, dialog, dialog_body, form, group, paragraph};
use leptos::prelude::*;

use crate::account::{Account, Prompt};
use crate::recovery_key::key_to_copy;

struct Question {
    title: String,
    sentences: Vec<String>,
    /// The label of the button that goes ahead, unless the rules would refuse.
    confirm: Option<String>,
    /// They write to the [`Answers`].
    fields: Vec<AnyView>,
}

/// What is typed in a question's fields, in order.
type Answers = [RwSignal<String>; 2];

/// The dialog. It closes with the account that asked.
pub fn prompts(account: Memo<Option<Account>>) -> AnyView {
    let content = move || {
        let account = account.get()?;
        let prompt = account.prompt.get()?;
        untrack(|| content(account, prompt))
    };
    dialog(content, move || account.get().into_iter().for_each(|account| account.prompt.set(None)))
}

fn content(account: Account, prompt: Prompt) -> Option<AnyView> {
    let (snapshot, signed_up) = (account.snapshot(), account.user().signed_up());
    let answers = [RwSignal::new(String::new()), RwSignal::new(String::new())];
    let question = match &prompt {
        Prompt::Day(date) => return Some(day::day(account, *date)),
        Prompt::MakeUp(dates) => purchases::make_up(&*snapshot?, dates)?,
        Prompt::BuyFreeze => purchases::freeze(&*snapshot?),
        Prompt::Amount => edits::amount(&*snapshot?, answers),
        Prompt::Undo(_) => edits::undo(&*snapshot?),
        Prompt::Pause => edits::pause(&*snapshot?, answers),
        Prompt::EndPause(_) => edits::end_pause(),
        Prompt::NewRecoveryKey => access::new_recovery_key(),
        Prompt::SignOut => access::sign_out(signed_up),
        Prompt::SignOutEverywhere => access::sign_out_everywhere(signed_up),
        Prompt::DeleteAccount => access::delete_account(),
    };
    Some(draw(account, question, prompt, answers))
}

/// The error is a sentence, about what was typed.
fn go_ahead(account: Account, prompt: Prompt, answers: Answers, id: String) -> Result<Work, String> {
    let done = || Box::pin(ready(Ok(String::new())));
    Ok(match prompt {
        Prompt::Day(_) => done(),
        Prompt::MakeUp(dates) => Box::pin(account.make_up(dates)),
        Prompt::BuyFreeze => Box::pin(account.buy_freeze(id)),
        Prompt::Amount => {
            account.add_activity(edits::typed_amount(answers)?);
            done()
        }
        Prompt::Undo(date) => Box::pin(account.undo(date)),
        Prompt::Pause => Box::pin(account.pause(id, edits::typed_days(answers)?)),
        Prompt::EndPause(id) => Box::pin(account.end_pause(id)),
        Prompt::NewRecoveryKey => Box::pin(account.replace_recovery_key()),
        Prompt::SignOut => {
            account.sign_out();
            done()
        }
        Prompt::SignOutEverywhere => Box::pin(account.sign_out_everywhere()),
        Prompt::DeleteAccount => Box::pin(account.delete()),
    })
}

fn close_if_open(account: Account, prompt: &Prompt) {
    if account.prompt.get().as_ref() == Some(prompt) {
        account.prompt.set(None);
    }
}

fn draw(account: Account, question: Question, prompt: Prompt, answers: Answers) -> AnyView {
    // One id for every try from this dialog, so that a lost reply cannot buy or pause twice.
    let (task, id) = (Task::default(), daybit_web::browser::random_id());
    let signs_out = matches!(prompt, Prompt::SignOut | Prompt::SignOutEverywhere);
    let unsaved_key = account.session.unsaved_recovery_key().filter(|_| signs_out);
    let class = if prompt == Prompt::DeleteAccount || unsaved_key.is_some() { "danger" } else { "primary" };
    let close = move || account.prompt.set(None);
    let confirm = move || match (go_ahead(account, prompt.clone(), answers, id.clone()), prompt.clone()) {
        (Err(mistake), _) => task.refuse(mistake),
        (Ok(work), prompt) => task.run(async move {
            let said = work.await?;
            close_if_open(account, &prompt);
            Ok(said)
        }),
    };
    let actions = match question.confirm {
        Some(label) => {
            vec![Button::new(tr!("common-cancel")).on_press(close), Button::new(label).class(class).submit()]
        }
        None => vec![Button::new(tr!("common-close")).on_press(close)],
    };
    let mut body: Vec<_> = question.sentences.into_iter().map(|sentence| paragraph("", sentence)).collect();
    if let Some(key) = unsaved_key {
        let warning = tr!("prompts-unsaved-key");
        body.extend([paragraph("error", warning), key_to_copy(key)]);
    }
    body.extend(question.fields);
    body.extend([task.status(), group("actions", actions)]);
    dialog_body(question.title, vec![form(body, confirm)])
}
