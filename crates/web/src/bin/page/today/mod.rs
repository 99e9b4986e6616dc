//! The main view: the streak, the button, the calendar and the rewards.

mod hero;
mod notices;
mod rewards;

use std::sync::Arc;

use daybit_web::calendar::{Look, MonthCalendar, YearMap};
use daybit_web::tr;
use daybit_web::ui::{failed, group, keyed, live, spinner};
use leptos::prelude::*;

use crate::account::{Account, Prompt, Snapshot};
use crate::host;

pub fn today(account: Account) -> AnyView {
    keyed(
        move || account.snapshot().is_some().to_string(),
        move || match account.snapshot() {
            Some(first) => loaded(account, first),
            None => live(move || match account.trouble.get() {
                Some(failure) => group("card", vec![failed(&failure, move || account.retry())]),
                None => skeleton(),
            }),
        },
    )
}

fn loaded(account: Account, first: Arc<Snapshot>) -> AnyView {
    // Between programs there is no snapshot, for the moment until this view is removed.
    let record =
        Signal::derive(move || account.snapshot().as_ref().unwrap_or(&first).record(account.pending_days()));
    let on_choose = Callback::new(move |date| {
        let has_make_ups = account.snapshot().is_some_and(|it| it.can_write() && it.rules.make_ups.is_some());
        if has_make_ups && matches!(record.get().look(date), Look::Missed | Look::Excused) {
            account.prompt.set(Some(Prompt::MakeUp(vec![date])));
        }
    });
    let offer = tr!("calendar-can-be-made-up");
    let month = view! { <MonthCalendar record on_choose offer /> }.into_any();
    // Notices come and go, so they stand below the button, which must not move under a finger.
    let mut parts = vec![hero::hero(account), notices::notices(account), month, rewards::rewards(account)];
    if !host::is_embedded() {
        parts.push(view! { <YearMap record /> }.into_any());
    }
    group("today", parts)
}

/// It is a different element from what replaces it, so that nothing on screen is seen to move.
pub fn skeleton() -> AnyView {
    let cards = vec![group("card", vec![spinner()]), group("card", Vec::new())];
    view! { <div class="today skeleton" aria-busy="true">{cards}</div> }.into_any()
}
