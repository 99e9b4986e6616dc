//! Finding a user: by their exact id, or by the start of an id or a display name.

use daybit_api::limits::MAX_ID_BYTES;
use daybit_api::{Name, UserId};
use daybit_web::tr;
use daybit_web::ui::{Button, Task, card, field, form, group, hint, nothing, remote};
use leptos::prelude::*;

use crate::operator_api::OperatorApi;
use crate::remembered::{recall, remember};
use crate::route::Route;
use crate::scope::Scope;
use crate::user_list::{PAGE_SIZE, user_list};

#[derive(Clone)]
pub struct Search {
    program: Name,
    may_search: bool,
    /// The user in the address.
    user: Option<UserId>,
    typed: RwSignal<String>,
    /// What the matches on screen start with. Setting it loads the screen again, even to the same value.
    pub searched: RwSignal<Option<String>>,
}

impl Search {
    pub fn new(scope: &Scope, user: Option<UserId>) -> Self {
        let (program, may_search) = (scope.program.clone(), scope.rights.searches_users());
        let searched = recall::<String>().filter(|_| may_search && user.is_none());
        let typed = user.as_ref().map(UserId::to_string).or_else(|| searched.clone()).unwrap_or_default();
        Self { program, may_search, user, typed: RwSignal::new(typed), searched: RwSignal::new(searched) }
    }

    pub fn form(&self) -> AnyView {
        let (Self { program, may_search, user, typed, searched }, task) = (self.clone(), Task::default());
        let look_up = move || match typed.get().parse() {
            Ok(wanted) if user.as_ref() == Some(&wanted) => {
                task.forget();
                searched.set(None);
            }
            Ok(wanted) => Route::to_user(&program, &wanted).open(),
            Err(_) => task.refuse(tr!("console-users-bad-id", most = MAX_ID_BYTES)),
        };
        let search = move || {
            let start = typed.read().trim().to_owned();
            task.forget();
            remember(&start);
            searched.set(Some(start));
        };
        let label = if may_search { tr!("console-users-id-or-name") } else { tr!("console-users-id") };
        let controls = vec![
            field(label, "text", typed),
            Button::primary(tr!("console-users-look-up")).submit(),
            if may_search { Button::new(tr!("console-users-search")).on_press(search) } else { nothing() },
        ];
        form(vec![group("search", controls), task.status()], look_up)
    }
}

pub fn matches(scope: &Scope, start: String) -> AnyView {
    let title = match start.as_str() {
        "" => tr!("console-users-everybody"),
        start => tr!("console-users-starting-with", start),
    };
    let (api, program) = (scope.api.clone(), scope.program.clone());
    let load = async move |cursor| api.search_users(&start, PAGE_SIZE, cursor).await;
    let load_first = load.clone();
    let found = remote(
        async move || load_first(None).await,
        move |first| match first.users.len() {
            0 => hint(tr!("console-users-no-matches")),
            _ => user_list(program.clone(), first.clone(), load.clone()),
        },
    );
    card(title, vec![found])
}
