//! The main view: the streak, the button, the calendar and the rewards.

mod button;
mod cycle;
mod hero;
mod notices;
pub mod outcome;
mod rewards;
pub mod standing;

use std::sync::Arc;

use daybit_web::calendar::{MonthCalendar, YearMap};
use daybit_web::tr;
use daybit_web::ui::{failed, group, keyed, live, spinner};
use leptos::prelude::*;

pub use button::button;
pub use hero::streak;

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
    let record = Signal::derive(move || account.record(account.snapshot().as_ref().unwrap_or(&first)));
    let on_choose = Callback::new(move |date| {
        let Some(snapshot) = account.snapshot() else { return };
        if snapshot.rules.user_edits || snapshot.rules.goal.is_some() {
            account.prompt.set(Some(Prompt::Day(date)));
        } else if snapshot.has_make_up_for(record.get().look(date)) {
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

/// Stands in while the view loads. It is built with `view!` so that Leptos replaces it whole: elements that were
/// updated in place would be seen to move.
pub fn skeleton() -> AnyView {
    let cards = vec![group("card", vec![spinner()]), group("card", Vec::new())];
    view! { <div class="today skeleton" aria-busy="true">{cards}</div> }.into_any()
}
