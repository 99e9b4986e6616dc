//! The check-in card, for another site's iframe. It has no way to the settings.

use daybit_api::Name;
use daybit_web::tr;
use daybit_web::ui::empty_state;
use leptos::prelude::*;

use crate::account::Account;
use crate::host;
use crate::prompts::Prompts;
use crate::session::Session;
use crate::today::Today;

pub fn start() -> AnyView {
    let session = Session::of_card();
    let Ok(program) = host::option("program").map_or(Ok(Name::daily()), |name| name.parse()) else {
        return empty_state("alert", tr!("There is no such program.", "没有这个签到活动。"), Vec::new());
    };
    let account = Account::open(session, Some(program));
    host::on_token(move |token| account.use_token(token));

    let title = view! { <h1 class="unseen">"Daybit"</h1> }.into_any();
    let parts = vec![title, view! { <Today account /> }.into_any(), view! { <Prompts account /> }.into_any()];
    view! { <main class="embed">{parts}</main> }.into_any()
}
