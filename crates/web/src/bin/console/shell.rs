//! The console around its screens: the menu, the title and the choice of program.

use daybit_api::definitions::Program;
use daybit_web::api::Api;
use daybit_web::browser::listen;
use daybit_web::language::{LanguageSwitch, translated};
use daybit_web::ui::{Button, empty_state, group, icon, live, nothing, remote, select, spinner, text};
use daybit_web::{format, prize, tr};
use leptos::prelude::*;

use crate::operator_api::OperatorApi;
use crate::rights::Rights;
use crate::route::{Route, Screen};
use crate::scope::Scope;
use crate::session::Session;
use crate::unsaved::Unsaved;
use crate::{
    events, keys, leaders, overview, programs, retention, segments, sign_in, timelines, users, webhooks,
};

pub fn start() -> AnyView {
    let (session, route) = (Session::of_tab(), RwSignal::new(Route::current()));
    let unsaved = Unsaved::guard_tab();
    listen("hashchange", move |_| follow_address(route, unsaved));
    live(move || {
        let api = session.api();
        let (signed_in, rights) = (api.is_some(), RwSignal::new(None));
        let content = untrack(|| match api {
            Some(api) => {
                let asking = api.clone();
                remote(
                    async move || Ok(Rights { key: asking.own_key().await? }),
                    move |known| {
                        rights.set(Some(known.clone()));
                        workspace(api.clone(), known.clone(), route, unsaved)
                    },
                )
            }
            None => sign_in::sign_in(session),
        });
        let header = translated(move || header(session, signed_in.then_some(route), rights));
        let class = if signed_in { "console" } else { "console signed-out" };
        group(class, vec![header, view! { <main>{content}</main> }.into_any()])
    })
}

fn follow_address(route: RwSignal<Route>, unsaved: Unsaved) {
    let (shown, wanted) = (route.get_untracked(), Route::current());
    if wanted == shown {
        return;
    } else if !unsaved.may_leave() {
        return shown.open();
    }
    route.set(wanted);
    window().scroll_to_with_x_and_y(0.0, 0.0);
}

/// Without a route there is no menu.
fn header(session: Session, route: Option<RwSignal<Route>>, rights: RwSignal<Option<Rights>>) -> AnyView {
    document().set_title(&tr!("console-shell-title"));
    let name = vec![icon("flame"), text("", "Daybit".to_owned()), text("hint", tr!("console-shell-console"))];
    let menu = route.map_or_else(nothing, |route| {
        live(move || rights.get().map_or_else(nothing, |rights| menu(&route.get(), &rights)))
    });
    let mut actions = vec![LanguageSwitch().into_any()];
    if route.is_some() {
        let sign_out = Button::new(tr!("common-sign-out")).class("quiet");
        actions.push(sign_out.on_press(move || session.sign_out()));
    }
    view! { <header>{vec![group("brand", name), menu, group("actions", actions)]}</header> }.into_any()
}

fn menu(route: &Route, rights: &Rights) -> AnyView {
    let link = |screen: Screen| {
        let current = (screen == route.screen.section()).then_some("page");
        let label = vec![icon(screen.icon()), text("", screen.title())];
        view! { <a href=screen.of(&route.program).fragment() aria-current=current>{label}</a> }.into_any()
    };
    let links: Vec<_> =
        Screen::IN_MENU.into_iter().filter(|&screen| rights.opens(screen)).map(link).collect();
    let whose = rights.key.name.clone().map_or_else(nothing, |name| {
        group(
            "whose-key",
            vec![icon("key"), text("name", name), text("hint", keys::role_name(rights.key.role))],
        )
    });
    vec![view! { <nav>{links}</nav> }.into_any(), whose].into_any()
}

/// Each screen makes its state and only then calls `translated`, so a change of language loses no typing.
fn workspace(api: Api, rights: Rights, route: RwSignal<Route>, unsaved: Unsaved) -> AnyView {
    let (listed, refresh) = (RwSignal::new(Vec::new()), Trigger::new());
    let creates = rights.opens(Screen::NewProgram);
    let screen = live(move || {
        refresh.track();
        let (api, rights, route) = (api.clone(), rights.clone(), route.get());
        let program = route.program.clone();
        remote(
            async move || Scope::load(&api, &rights, &program).await,
            move |(programs, scope)| {
                listed.set(programs.clone());
                let (landing, is_listed) = (
                    route.landing(&scope.rights, programs),
                    programs.iter().any(|one| one.program == route.program),
                );
                if landing != route {
                    landing.open_instead();
                    spinner()
                } else if !scope.rights.opens(route.screen) {
                    translated(|| empty_state("key", tr!("console-shell-not-allowed"), Vec::new()))
                } else if route.screen.is_about_a_program() && !is_listed {
                    translated(move || no_such_program(listed.read().is_empty()))
                } else {
                    screen(scope.clone(), &route, listed, unsaved)
                }
            },
        )
    });
    let title_bar = translated(move || {
        live(move || {
            // The choice of program goes back to the one that is still shown.
            unsaved.stayed.track();
            title_bar(route.get(), listed.get(), refresh, creates)
        })
    });
    vec![title_bar, screen].into_any()
}

fn screen(scope: Scope, route: &Route, listed: RwSignal<Vec<Program>>, unsaved: Unsaved) -> AnyView {
    prize::use_labels_of(&scope.rules);
    match route.screen {
        Screen::Overview => scope.with_dates(overview::overview),
        Screen::Retention => scope.with_dates(retention::retention),
        Screen::Segments => scope.with_dates(segments::segments),
        Screen::Users => users::users(scope, route.user.clone()),
        Screen::Leaderboard => leaders::leaders(scope),
        Screen::Programs => programs::edit(scope, listed, unsaved),
        Screen::NewProgram => programs::create(scope, unsaved),
        Screen::Timelines => timelines::timelines(scope, unsaved),
        Screen::Events => events::events(scope),
        Screen::Webhooks => webhooks::webhooks(scope.api, listed.get_untracked()),
        Screen::Keys => keys::keys(scope, listed.get_untracked()),
        Screen::Audit => keys::audit(scope.api),
    }
}

fn no_such_program(has_none: bool) -> AnyView {
    let message =
        if has_none { tr!("console-shell-no-programs") } else { tr!("console-shell-no-such-program") };
    empty_state("calendar", message, Vec::new())
}

fn title_bar(route: Route, programs: Vec<Program>, refresh: Trigger, creates: bool) -> AnyView {
    let title = view! { <h1>{route.screen.title()}</h1> }.into_any();
    let new_program = Screen::NewProgram.of(&route.program);
    let action = match route.screen {
        Screen::NewProgram | Screen::Timelines | Screen::Events => nothing(),
        Screen::Programs if !creates => nothing(),
        Screen::Programs => {
            Button::new(Screen::NewProgram.title()).icon("plus").on_press(move || new_program.open())
        }
        _ => Button::icon_only("refresh", tr!("console-shell-refresh")).on_press(move || refresh.notify()),
    };
    let has_choice = !programs.is_empty() && route.screen.is_about_a_program();
    let choice = if has_choice { program_choice(route, &programs) } else { nothing() };
    group("title-bar", vec![title, group("actions", vec![choice, action])])
}

fn program_choice(route: Route, programs: &[Program]) -> AnyView {
    let named = |Program { program, rules }: &Program| {
        let name = format::program_name(rules);
        // Two programs may have one name, but not one id.
        let is_shared = programs.iter().filter(|other| other.rules.name == rules.name).count() > 1;
        (program.clone(), if is_shared { format!("{name} ({program})") } else { name })
    };
    let (mut ids, mut names): (Vec<_>, Vec<_>) = programs.iter().map(named).unzip();
    let chosen = ids.iter().position(|id| *id == route.program).unwrap_or_else(|| {
        ids.push(route.program.clone());
        names.push(route.program.to_string());
        ids.len() - 1
    });
    select(tr!("common-program"), names, chosen, move |index| {
        Route { program: ids[index].clone(), ..route.clone() }.open();
    })
}
