//! The page's views. They live in the address's fragment, so a static host needs no rewrite rules.

use daybit_web::tr;
use leptos::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Route {
    Today,
    History,
    Leaderboard,
    Timelines,
    Settings,
}

impl Route {
    pub const ALL: [Self; 5] =
        [Self::Today, Self::History, Self::Leaderboard, Self::Timelines, Self::Settings];

    pub fn current() -> Self {
        let fragment = window().location().hash().unwrap_or_default();
        Self::ALL.into_iter().find(|route| route.fragment() == fragment).unwrap_or(Self::Today)
    }

    pub fn open(self) {
        if self != Self::current() {
            _ = window().location().set_hash(self.fragment());
        }
    }

    pub fn fragment(self) -> &'static str {
        match self {
            Self::Today => "#/",
            Self::History => "#/history",
            Self::Leaderboard => "#/leaderboard",
            Self::Timelines => "#/timelines",
            Self::Settings => "#/settings",
        }
    }

    pub fn title(self) -> String {
        match self {
            Self::Today => tr!("route-today"),
            Self::History => tr!("route-history"),
            Self::Leaderboard => tr!("route-leaderboard"),
            Self::Timelines => tr!("route-timelines"),
            Self::Settings => tr!("route-settings"),
        }
    }

    pub fn icon(self) -> &'static str {
        match self {
            Self::Today => "calendar",
            Self::History => "history",
            Self::Leaderboard => "trophy",
            Self::Timelines => "strips",
            Self::Settings => "settings",
        }
    }
}
