//! The live leaderboard, with ids.

use daybit_web::language::translated;
use daybit_web::leaderboard::Rankings;
use daybit_web::tr;
use daybit_web::ui::{group, hint};
use leptos::prelude::*;

use crate::route::Route;
use crate::scope::Scope;

pub fn leaders(scope: Scope) -> AnyView {
    translated(move || {
        let (api, program, linked) = (scope.api.clone(), scope.program.clone(), scope.program.clone());
        let address_of = Some(Callback::new(move |user| Route::to_user(&linked, &user).fragment()));
        let note = tr!("console-leaders-hint");
        group("card narrow", vec![hint(note), view! { <Rankings api program address_of /> }.into_any()])
    })
}
