//! Several programs side by side, each with its streak, its last seven days and its button.

use daybit_api::definitions::Program;
use daybit_web::calendar::last_seven_days;
use daybit_web::ui::{Button, live, nothing, notice, paragraph, spinner, tag};
use daybit_web::{format, tr};
use leptos::prelude::*;

use crate::account::{Account, Snapshot};
use crate::route::Route;
use crate::today::{button, outcome, standing, streak};

pub fn overview(account: Account) -> AnyView {
    account.follow_all_programs(true);
    on_cleanup(move || account.follow_all_programs(false));
    live(move || {
        let (programs, trouble) = (account.programs.get().unwrap_or_default(), account.trouble.get());
        let is_loading =
            trouble.is_none() && programs.iter().any(|it| account.snapshot_of(&it.program).is_none());
        let cards = programs.iter().map(|program| card(account, program, is_loading)).collect();
        let retry = || Button::new(tr!("common-try-again")).on_press(move || account.retry());
        vec![
            tag("div").class("overview").with_if(is_loading, "aria-busy", "true").holding(cards),
            trouble.map_or_else(nothing, |failure| notice("alert", failure.message(), vec![retry()])),
        ]
        .into_any()
    })
}

fn card(account: Account, Program { program, rules }: &Program, is_loading: bool) -> AnyView {
    let (name, opened) = (format::program_name(rules), program.clone());
    let open = Button::new(name.clone()).class("quiet").icon("right").on_press(move || {
        account.show(opened.clone());
        Route::Program.open();
    });
    let mut parts = vec![tag("h2").around(open)];
    match account.snapshot_of(program) {
        Some(snapshot) => parts.extend([
            streak(account, &snapshot),
            last_seven_days(&account.record(&snapshot)),
            button(account, &snapshot),
            tag("div").class("outcome").with("role", "status").around(last_line(account, &snapshot)),
        ]),
        None if is_loading => parts.push(spinner()),
        None => {}
    }
    tag("section").class("card program").with("aria-label", &name).holding(parts)
}

/// How the last tap went or, without one, how today stands.
fn last_line(account: Account, snapshot: &Snapshot) -> AnyView {
    let facts = || {
        let mut facts = standing::in_words(&snapshot.summary);
        if let Some(goal) = standing::goal_in_words(account, snapshot) {
            facts.insert(0, goal);
        }
        if account.late_tap(snapshot).is_some() {
            facts = vec![tr!("overview-late-tap")];
        } else if facts.is_empty() {
            facts.push(tr!("overview-best", days = format::days(snapshot.summary.streak.longest)));
        }
        // More would not fit on one line.
        facts.truncate(2);
        paragraph("hint", facts.join(" · "))
    };
    outcome::in_words(account, snapshot).unwrap_or_else(facts)
}
