//! What stands in for the file of an id that nobody has. Any write would create a user, so none is offered.

use daybit_web::tr;
use daybit_web::ui::{Button, group, hint, nothing, paragraph};
use leptos::prelude::*;

use super::file::{Existence, File};
use super::search::matches;

pub fn unknown(file: &File) -> AnyView {
    let (id, existence) = (file.user.as_str(), file.existence);
    let words = vec![
        view! { <h2 class="id exact">{id.to_owned()}</h2> }.into_any(),
        paragraph("", tr!("console-users-nobody")),
        hint(if id == id.trim() {
            tr!("console-users-ids-are-exact")
        } else {
            tr!("console-users-stray-space")
        }),
    ];
    // An id of the kind that sign-up makes cannot be created by an operator.
    let create = match file.user.signed_up() || !file.scope.rights.assists_users() {
        true => nothing(),
        false => Button::new(tr!("console-users-create"))
            .icon("plus")
            .on_press(move || existence.set(Existence::Known)),
    };
    let heading = group("card", vec![group("toolbar", vec![group("words", words), create])]);
    let similar = if file.scope.rights.searches_users() {
        matches(&file.scope, id.trim().to_owned())
    } else {
        nothing()
    };
    vec![heading, similar].into_any()
}
