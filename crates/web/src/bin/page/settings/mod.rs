//! The user's settings, reminders, badge and account.

mod badge;
mod profile;
mod reminders;

use daybit_web::language::translated;
use daybit_web::tr;
use daybit_web::ui::{Button, Task, card, group, hint};
use leptos::prelude::*;

pub use profile::checked_name;

use crate::account::{Account, Prompt};
use crate::recovery_key::recovery_key;

pub fn settings(account: Account) -> AnyView {
    let rest = move || vec![badge::badge(account), recovery_key(account.session), access(account)].into_any();
    vec![profile::profile(account), reminders::reminders(account), translated(rest)].into_any()
}

fn access(account: Account) -> AnyView {
    let (exporting, user) = (Task::default(), account.user());
    let mut buttons = vec![
        Button::new(tr!("settings-export")).on_press(move || exporting.run(account.export())),
        account.asks(Button::new(tr!("common-sign-out")), Prompt::SignOut),
        account.asks(Button::new(tr!("settings-sign-out-everywhere")), Prompt::SignOutEverywhere),
    ];
    // An app's user has no key, and is deleted by the app.
    if user.signed_up() {
        buttons
            .insert(1, account.asks(Button::new(tr!("settings-new-recovery-key")), Prompt::NewRecoveryKey));
        buttons
            .push(account.asks(Button::new(tr!("settings-delete")).class("danger"), Prompt::DeleteAccount));
    }
    let user = user.as_str();
    let whose = hint(tr!("settings-user-id", user));
    card(tr!("settings-account"), vec![whose, group("choices", buttons), exporting.status()])
}
