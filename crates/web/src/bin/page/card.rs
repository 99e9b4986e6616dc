//! The check-in card, for another site's iframe. It has no way to the settings.

use daybit_api::Name;
use daybit_web::ui::{Button, empty_state, live, tag};
use daybit_web::{browser, tr};
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::account::Account;
use crate::host;
use crate::prompts::prompts;
use crate::session::{Session, State, take_link_token};
use crate::today::{skeleton, today};

pub fn start() -> AnyView {
    let (session, link) = (Session::of_card(), take_link_token());
    let Ok(program) = host::option("program").map_or(Ok(Name::daily()), |name| name.parse()) else {
        return empty_state("alert", tr!("card-no-such-program"), Vec::new());
    };
    let take = move |token: &str| {
        session.open_link(token);
        if session.token().is_none() {
            drop(host::ask_for_token());
        }
    };
    link.inspect(|token| take(token));
    host::on_token(take);

    let account = Account::of_whoever_is_signed_in(session, Some(program));
    let content = live(move || {
        let account = account.get();
        untrack(|| account.map_or_else(|| without_token(session), today))
    });
    let title = tag("h1").class("unseen").saying("Daybit".to_owned());
    tag("main").class("embed").holding(vec![title, content, prompts(account)])
}

fn without_token(session: Session) -> AnyView {
    let is_overdue = RwSignal::new(false);
    let wait = move || {
        spawn_local(async move {
            browser::sleep(host::PATIENCE_MS).await;
            is_overdue.set(true);
        });
    };
    let retry = move || {
        host::may_ask_again();
        drop(host::ask_for_token());
        is_overdue.set(false);
        wait();
    };
    wait();
    live(move || {
        if !is_overdue.get() && matches!(session.state(), State::SignedOut(_)) {
            return skeleton();
        }
        let message = tr!("card-no-token");
        empty_state("alert", message, vec![Button::new(tr!("common-try-again")).on_press(retry)])
    })
}
