//! Says whose account the tab shows, and when that has changed.

use daybit_web::tr;
use daybit_web::ui::{Button, group, icon, live, nothing, notice, text};
use leptos::prelude::*;

use crate::account::Account;
use crate::session::Session;

pub fn label(account: Account) -> AnyView {
    group(
        "whose",
        vec![icon("person"), text("unseen", tr!("whose-signed-in-as")), text("name", name(account))],
    )
}

pub fn change(account: Account) -> AnyView {
    let session = account.session;
    live(move || {
        if session.is_beside_owner() {
            let message = tr!("whose-beside-owner");
            notice("key", message, vec![back_to_owner(session)])
        } else if session.was_switched.get() {
            let name = name(account);
            let message = tr!("whose-switched", name);
            let dismiss = Button::new(tr!("whose-dismiss")).class("quiet");
            notice("person", message, vec![dismiss.on_press(move || session.was_switched.set(false))])
        } else {
            nothing()
        }
    })
}

pub fn back_to_owner(session: Session) -> AnyView {
    Button::new(tr!("whose-back-to-my-account")).on_press(move || session.open_device_account())
}

fn name(account: Account) -> String {
    let (user, chosen) =
        (account.user(), account.snapshot().and_then(|snapshot| snapshot.profile.display_name.clone()));
    // The id that sign-up makes is long and random, and its start is enough to tell two apart.
    let id = || user.as_str().chars().take(if user.signed_up() { 5 } else { usize::MAX }).collect();
    chosen.unwrap_or_else(id)
}
