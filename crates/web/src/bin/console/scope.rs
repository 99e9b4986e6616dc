//! What a view works on: one program, as the server had it when the view was opened.

use daybit_api::definitions::Program;
use daybit_api::stats::Dates;
use daybit_api::{Name, UserId};
use daybit_core::{Date, DayClock, Rules};
use daybit_web::api::{Api, Reply};
use daybit_web::ui::remote;
use daybit_web::{browser, zone};
use leptos::prelude::AnyView;

use crate::operator_api::StatsApi;
use crate::rights::Rights;

#[derive(Clone)]
pub struct Scope {
    pub api: Api,
    pub rights: Rights,
    pub program: Name,
    pub rules: Rules,
    /// By the server's clock, in the program's zone.
    pub today: Date,
}

impl Scope {
    /// All programs, and the scope of the named one. If that does not exist, it has the default rules.
    pub async fn load(api: &Api, rights: &Rights, program: &Name) -> Reply<(Vec<Program>, Self)> {
        let programs = api.programs().await?.programs;
        let rules = programs.iter().find(|one| one.program == *program).map(|one| one.rules.clone());
        let today = match rules {
            // The summary of a user who does not exist has the program's own date, and nobody can have this id.
            Some(_) => api.member(program, &UserId::SIGN_UP_PREFIX.to_string()).summary().await?.today,
            None => DayClock::midnight("UTC").date_at(browser::device_time(), zone::offset),
        };
        let (api, rights, program) = (api.clone(), rights.clone(), program.clone());
        Ok((programs, Self { api, rights, program, rules: rules.unwrap_or_default(), today }))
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
