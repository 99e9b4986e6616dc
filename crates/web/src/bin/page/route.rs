//! The page's views. They live in the address's fragment, so a static host needs no rewrite rules.

use daybit_web::tr;
use leptos::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Route {
    /// The overview or, with one program, that program.
    Today,
    /// One of several programs.
    Program,
    History,
    Leaderboard,
    Timelines,
    Settings,
}

impl Route {
    /// The views that the navigation links to.
    pub const LINKED: [Self; 5] =
        [Self::Today, Self::History, Self::Leaderboard, Self::Timelines, Self::Settings];

    pub fn current() -> Self {
        let fragment = window().location().hash().unwrap_or_default();
        Self::LINKED
            .into_iter()
            .chain([Self::Program])
            .find(|route| route.fragment() == fragment)
            .unwrap_or(Self::Today)
    }

    /// The entry of the navigation that this view belongs to.
    pub fn link(self) -> Self {
        if self == Self::Program { Self::Today } else { self }
    }

    pub fn open(self) {
        if self != Self::current() {
            _ = window().location().set_hash(self.fragment());
        }
    }

    pub fn fragment(self) -> &'static str {
        match self {
            Self::Today => "#/",
            Self::Program => "#/program",
            Self::History => "#/history",
            Self::Leaderboard => "#/leaderboard",
            Self::Timelines => "#/timelines",
            Self::Settings => "#/settings",
        }
    }

    pub fn title(self) -> String {
        match self {
            Self::Today | Self::Program => tr!("route-today"),
            Self::History => tr!("route-history"),
            Self::Leaderboard => tr!("route-leaderboard"),
            Self::Timelines => tr!("route-timelines"),
            Self::Settings => tr!("route-settings"),
        }
    }

    pub fn icon(self) -> &'static str {
        match self {
            Self::Today | Self::Program => "calendar",
            Self::History => "history",
            Self::Leaderboard => "trophy",
            Self::Timelines => "strips",
            Self::Settings => "settings",
        }
    }
}
