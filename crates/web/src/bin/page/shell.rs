//! The page around the views: header, navigation and the choice of program.

use daybit_web::browser::listen;
use daybit_web::language::{LanguageSwitch, translated};
use daybit_web::ledger::Ledger;
use daybit_web::ui::{Button, card, group, icon, live, nothing, notice, tabs, text};
use daybit_web::{format, tr};
use leptos::prelude::*;

use crate::account::Account;
use crate::leaders::Leaders;
use crate::prompts::Prompts;
use crate::recovery_key::RecoveryKey;
use crate::route::Route;
use crate::session::{self, Farewell, Session};
use crate::settings::Settings;
use crate::timelines::Timelines;
use crate::today::Today;
use crate::welcome::Welcome;

pub fn start() -> AnyView {
    let farewell = Farewell::take();
    let account = Account::open(Session::of_page(), None);
    let route = RwSignal::new(Route::current());
    listen("hashchange", move |_| {
        if session::link_token().is_some() {
            return session::reload();
        }
        route.set(Route::current());
        window().scroll_to_with_x_and_y(0.0, 0.0);
    });
    translated(move || shell(account, route, farewell))
}

fn shell(account: Account, route: RwSignal<Route>, farewell: Option<Farewell>) -> AnyView {
    let signed_in = Memo::new(move |_| account.session().token.is_some());
    let navigation = live(move || if signed_in.get() { navigation(route.get()) } else { nothing() });
    // A farewell is about the page as it was loaded, and is stale after a sign-in.
    let was_signed_in = signed_in.get();
    let content = live(move || {
        let farewell = farewell.filter(|_| signed_in.get() == was_signed_in);
        let farewell =
            farewell.map_or_else(nothing, |farewell| notice("alert", farewell.message(), Vec::new()));
        let content =
            if signed_in.get() { views(account, route) } else { view! { <Welcome account /> }.into_any() };
        vec![farewell, content].into_any()
    });
    let title = view! { <h1>{vec![icon("flame"), text("", "Daybit".to_owned())]}</h1> }.into_any();
    let header = view! { <header>{vec![title, navigation, LanguageSwitch().into_any()]}</header> }.into_any();
    group(
        "shell",
        vec![header, view! { <main>{content}</main> }.into_any(), view! { <Prompts account /> }.into_any()],
    )
}

fn navigation(current: Route) -> AnyView {
    let link = |route: Route| {
        let label = vec![icon(route.icon()), text("", route.title())];
        view! { <a href=route.fragment() aria-current=(route == current).then_some("page")>{label}</a> }
            .into_any()
    };
    view! { <nav>{Vec::from(Route::ALL.map(link))}</nav> }.into_any()
}

fn views(account: Account, route: RwSignal<Route>) -> AnyView {
    let current = live(move || {
        let route = route.get();
        let (class, content) = untrack(|| match route {
            Route::Today => {
                let parts = vec![
                    view! { <RecoveryKey account /> }.into_any(),
                    view! { <Today account /> }.into_any(),
                ];
                ("sections", parts.into_any())
            }
            Route::History => ("sections narrow", history(account)),
            Route::Leaderboard => ("sections narrow", view! { <Leaders account /> }.into_any()),
            Route::Timelines => ("sections narrow", view! { <Timelines account /> }.into_any()),
            Route::Settings => ("sections narrow", view! { <Settings account /> }.into_any()),
        });
        let programs = if route == Route::Timelines { nothing() } else { program_tabs(account) };
        group(class, vec![programs, content])
    });
    vec![untrack(|| visit_notice(account)), current].into_any()
}

fn history(account: Account) -> AnyView {
    let ledger = live(move || {
        let member = account.member();
        view! { <Ledger member /> }.into_any()
    });
    card(Route::History.title(), vec![ledger])
}

fn program_tabs(account: Account) -> AnyView {
    live(move || {
        let (programs, current) = (account.programs.get(), account.program.get());
        if programs.len() < 2 {
            return nothing();
        }
        let names = programs.iter().map(|program| format::program_name(&program.rules)).collect();
        let chosen = programs.iter().position(|program| program.program == current).unwrap_or(0);
        tabs(tr!("Program", "签到活动"), names, chosen, move |index| {
            account.show(programs[index].program.clone())
        })
    })
}

fn visit_notice(account: Account) -> AnyView {
    if !account.session().is_visit() {
        return nothing();
    }
    let message = tr!(
        "A link opened another account in this tab. Your own is still signed in.",
        "链接在此标签页中打开了另一个账号。你自己的账号仍保持登录。"
    );
    let back = Button::new(tr!("Back to my account", "回到我的账号")).on_press(move || account.sign_out());
    notice("key", message, vec![back])
}
