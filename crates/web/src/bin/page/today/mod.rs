//! The main view: the streak, the button, the calendar and the rewards.

mod hero;
mod notices;
mod rewards;

use daybit_web::calendar::{Look, MonthCalendar, YearMap};
use daybit_web::tr;
use daybit_web::ui::{failed, group, live, spinner};
use leptos::prelude::*;

use crate::account::Account;
use crate::host;
use crate::prompts::Prompt;

#[component]
pub fn Today(account: Account) -> impl IntoView {
    let loaded = Memo::new(move |_| account.snapshot().is_some());
    live(move || match (loaded.get(), untrack(|| account.snapshot())) {
        (true, Some(first)) => untrack(|| {
            // Between programs there is no snapshot, for the moment until this view is removed.
            let record = Signal::derive(move || {
                account.snapshot().as_ref().unwrap_or(&first).record(account.pending_days())
            });
            let on_choose = Callback::new(move |date| {
                let has_make_ups =
                    account.snapshot().is_some_and(|snapshot| snapshot.rules.make_ups.is_some());
                if has_make_ups && matches!(record.get().look(date), Look::Missed | Look::Excused) {
                    account.prompt.set(Some(Prompt::MakeUp(date)));
                }
            });
            let offer = tr!("can be made up", "可补签");
            let month = view! { <MonthCalendar record on_choose offer /> }.into_any();
            let mut parts = vec![hero::hero(account), month, rewards::rewards(account)];
            if !host::is_embedded() {
                parts.push(view! { <YearMap record /> }.into_any());
            }
            vec![notices::notices(account), group("today", parts)].into_any()
        }),
        _ => match account.trouble.get() {
            Some(failure) => group("card", vec![failed(&failure, move || account.retry())]),
            None => skeleton(),
        },
    })
}

/// It is a different element from what replaces it, so that nothing on screen is seen to move.
fn skeleton() -> AnyView {
    let cards = vec![group("card", vec![spinner()]), group("card", Vec::new())];
    view! { <div class="today skeleton" aria-busy="true">{cards}</div> }.into_any()
}
