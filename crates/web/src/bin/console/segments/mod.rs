//! Sets of users, chosen by how they stand now and by the days on which they came.

mod builder;
mod condition;
mod matches;
mod question;
mod ready_made;

use daybit_api::stats::Dates;
use daybit_web::language::translated;
use daybit_web::tr;
use daybit_web::ui::{card, live, notice};
use leptos::prelude::*;

use self::builder::Builder;
use crate::scope::Scope;

pub fn segments(scope: Scope, dates: Dates) -> AnyView {
    let builder = Builder::new(dates, scope.rules.week_starts_on);
    let query = Memo::new(move |_| builder.question.read().query());
    translated(move || {
        let scope = scope.clone();
        let matches = live(move || match query.get() {
            Ok(query) => matches::matches(&scope, query),
            Err(unaskable) => notice("alert", unaskable.message(), Vec::new()),
        });
        let result = card(tr!("console-segments-who-matches"), vec![matches]);
        vec![builder.ready_made(), builder.conditions(), result].into_any()
    })
}
