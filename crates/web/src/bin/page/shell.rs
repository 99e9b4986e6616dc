//! The page around the views: header, navigation and the choice of program.

use daybit_web::browser::listen;
use daybit_web::language::{LanguageSwitch, translated};
use daybit_web::ledger::Ledger;
use daybit_web::ui::{card, group, icon, keyed, live, nothing, tabs, tag, text};
use daybit_web::{format, points, tr};
use leptos::prelude::*;

use crate::account::Account;
use crate::leaders::leaders;
use crate::overview::overview;
use crate::prompts::prompts;
use crate::recovery_key::recovery_key;
use crate::route::Route;
use crate::session::{Session, take_link_token};
use crate::settings::settings;
use crate::timelines::timelines;
use crate::today::today;
use crate::welcome::welcome;
use crate::whose;

pub fn start() -> AnyView {
    let session = Session::of_page();
    let account = Account::of_whoever_is_signed_in(session, None);
    let asked = RwSignal::new(Route::current());
    listen("storage", move |_| session.follow_other_tabs());
    listen("hashchange", move |_| {
        if let Some(token) = take_link_token() {
            session.open_link(&token);
        }
        // Back, and any other way to another view, leaves a dialog's question unanswered.
        if let Some(account) = account.get() {
            account.prompt.set(None);
        }
        asked.set(Route::current());
        window().scroll_to_with_x_and_y(0.0, 0.0);
    });

    let bar = translated(move || {
        live(move || {
            let Some(account) = account.get() else { return nothing() };
            vec![navigation(account, asked.get()), whose::label(account)].into_any()
        })
    });
    let content = live(move || {
        let account = account.get();
        untrack(|| account.map_or_else(|| welcome(session), |account| views(account, asked)))
    });
    let title = tag("h1").holding(vec![icon("flame"), text("", "Daybit".to_owned())]);
    let header = tag("header").holding(vec![title, bar, LanguageSwitch().into_any()]);
    group("shell", vec![header, tag("main").around(content), prompts(account)])
}

/// The views that have something in them for this user.
fn offered(account: Account) -> Vec<Route> {
    let has_programs = account.programs.read().as_ref().is_none_or(|programs| !programs.is_empty());
    let has_content = |route: &Route| match route {
        Route::Today | Route::Program | Route::History | Route::Leaderboard => has_programs,
        Route::Timelines => account.has_timelines.get(),
        Route::Settings => true,
    };
    Route::LINKED.into_iter().filter(has_content).collect()
}

fn shown(account: Account, asked: Route) -> Route {
    let offered = offered(account);
    match if offered.contains(&asked.link()) { asked } else { offered[0] } {
        Route::Today if account.programs.read().as_ref().is_none_or(|programs| programs.len() < 2) => {
            Route::Program
        }
        route => route,
    }
}

fn navigation(account: Account, asked: Route) -> AnyView {
    let current = shown(account, asked).link();
    let link = |route: Route| {
        let label = vec![icon(route.icon()), text("", route.title())];
        tag("a")
            .with("href", route.fragment())
            .with_if(route == current, "aria-current", "page")
            .holding(label)
    };
    let links: Vec<_> = offered(account).into_iter().map(link).collect();
    tag("nav").holding(links)
}

fn views(account: Account, asked: RwSignal<Route>) -> AnyView {
    let route = move || shown(account, asked.get());
    let current = keyed(
        move || route().fragment().to_owned(),
        move || {
            let content = match route() {
                Route::Today => {
                    translated(move || vec![recovery_key(account.session), overview(account)].into_any())
                }
                Route::Program => {
                    translated(move || vec![recovery_key(account.session), today(account)].into_any())
                }
                Route::History => translated(move || history(account)),
                Route::Leaderboard => leaders(account),
                Route::Timelines => timelines(account),
                Route::Settings => settings(account),
            };
            let programs = if matches!(route(), Route::Today | Route::Timelines) {
                nothing()
            } else {
                translated(move || program_tabs(account))
            };
            group(
                if route().link() == Route::Today { "sections" } else { "sections narrow" },
                vec![programs, content],
            )
        },
    );
    vec![translated(move || whose::change(account)), current].into_any()
}

fn history(account: Account) -> AnyView {
    let ledger = keyed(
        move || format!("{} {} {}", account.program.get(), points::name(), account.snapshot().is_some()),
        move || view! { <Ledger member=account.member() /> }.into_any(),
    );
    card(Route::History.title(), vec![ledger])
}

fn program_tabs(account: Account) -> AnyView {
    live(move || {
        let (programs, current) = (account.programs.get().unwrap_or_default(), account.program.get());
        if programs.len() < 2 {
            return nothing();
        }
        let names = programs.iter().map(|program| format::program_name(&program.rules)).collect();
        let chosen = programs.iter().position(|program| program.program == current).unwrap_or(0);
        tabs(tr!("common-program"), names, chosen, move |index| account.show(programs[index].program.clone()))
    })
}
