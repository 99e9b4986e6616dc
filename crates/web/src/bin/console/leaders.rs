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
        let note = tr!(
            "The top 100, live. Users see only those who chose a display name, and no ids.",
            "实时前 100 名。用户只能看到设置了昵称的人，且看不到用户 ID。"
        );
        group("card narrow", vec![hint(note), view! { <Rankings api program address_of /> }.into_any()])
    })
}
