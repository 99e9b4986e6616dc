//! What a view works on: one program, as the server had it when the view was opened.

use daybit_api::definitions::Program;
use daybit_api::stats::Dates;
use daybit_api::{Name, UserId};
use daybit_core::{Date, Rules};
use daybit_web::api::{Api, Reply};
use daybit_web::ui::remote;
use leptos::prelude::AnyView;

use crate::operator_api::StatsApi;

#[derive(Clone)]
pub struct Scope {
    pub api: Api,
    pub program: Name,
    pub rules: Rules,
    /// By the server's clock, in the program's zone.
    pub today: Date,
}

impl Scope {
    /// All programs, and the scope of the named one if it exists.
    pub async fn load(api: &Api, program: &Name) -> Reply<(Vec<Program>, Option<Self>)> {
        let programs = api.programs().await?.programs;
        let Some(Program { program, rules }) = programs.iter().find(|one| one.program == *program).cloned()
        else {
            return Ok((programs, None));
        };
        // Nobody can have the bare prefix as an id, and an unknown user lives by the program's own clock.
        let today = api.member(&program, &UserId::SIGN_UP_PREFIX.to_string()).summary().await?.today;
        Ok((programs, Some(Self { api: api.clone(), program, rules, today })))
    }

    /// For a screen whose ranges depend on the dates that the program's users are in.
    pub fn with_dates(self, screen: fn(Self, Dates) -> AnyView) -> AnyView {
        let stats = self.stats();
        remote(async move || stats.dates().await, move |&dates| screen(self.clone(), dates))
    }

    pub fn stats(&self) -> StatsApi {
        StatsApi { api: self.api.clone(), program: self.program.clone() }
    }
}
