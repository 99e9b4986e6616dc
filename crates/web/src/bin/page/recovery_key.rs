//! A new recovery key, shown until the user says that they have it.

use daybit_web::ui::{Button, card, copy_field, group, hint, live, nothing};
use daybit_web::{browser, tr};
use leptos::prelude::*;

use crate::session::Session;

pub fn recovery_key(session: Session) -> AnyView {
    live(move || {
        let Some(key) = session.unsaved_recovery_key() else { return nothing() };
        let why = tr!("recovery-key-hint");
        let shown = key_to_copy(key.clone());
        let download =
            move || browser::download("daybit-recovery-key.txt", "text/plain", &format!("{key}\n"));
        let actions = vec![
            Button::new(tr!("recovery-key-download")).icon("download").on_press(download),
            Button::new(tr!("recovery-key-saved")).on_press(move || session.confirm_recovery_key()),
        ];
        card(tr!("recovery-key-title"), vec![hint(why), shown, group("actions", actions)])
    })
}

pub fn key_to_copy(key: String) -> AnyView {
    copy_field(tr!("recovery-key-label"), key)
}
