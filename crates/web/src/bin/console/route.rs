//! Where the operator is. It lives in the address's fragment, so a static host needs no rewrite rules.

use daybit_api::definitions::Program;
use daybit_api::{Name, UserId};
use daybit_web::api::encode;
use daybit_web::tr;
use leptos::prelude::window;
use web_sys::UrlSearchParams;

use crate::rights::Rights;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Screen {
    Overview,
    Retention,
    Segments,
    Users,
    Leaderboard,
    Programs,
    NewProgram,
    Timelines,
    Events,
    Webhooks,
    Keys,
    Audit,
}

impl Screen {
    pub const IN_MENU: [Self; 10] = [
        Self::Overview,
        Self::Retention,
        Self::Segments,
        Self::Users,
        Self::Leaderboard,
        Self::Programs,
        Self::Timelines,
        Self::Events,
        Self::Webhooks,
        Self::Keys,
    ];

    pub fn title(self) -> String {
        match self {
            Self::Overview => tr!("console-route-overview"),
            Self::Retention => tr!("console-route-retention"),
            Self::Segments => tr!("console-route-segments"),
            Self::Users => tr!("console-route-users"),
            Self::Leaderboard => tr!("console-route-leaderboard"),
            Self::Programs => tr!("console-route-programs"),
            Self::NewProgram => tr!("console-route-new-program"),
            Self::Timelines => tr!("console-route-timelines"),
            Self::Events => tr!("console-route-events"),
            Self::Webhooks => tr!("console-route-webhooks"),
            Self::Keys => tr!("console-route-keys"),
            Self::Audit => tr!("console-route-audit"),
        }
    }

    pub fn icon(self) -> &'static str {
        match self {
            Self::Overview => "bars",
            Self::Retention => "cohorts",
            Self::Segments => "overlap",
            Self::Users => "person",
            Self::Leaderboard => "trophy",
            Self::Programs | Self::NewProgram => "calendar",
            Self::Timelines => "strips",
            Self::Events => "pulse",
            Self::Webhooks => "send",
            Self::Keys | Self::Audit => "key",
        }
    }

    /// The entry of the menu that this screen belongs to.
    pub fn section(self) -> Self {
        match self {
            Self::NewProgram => Self::Programs,
            Self::Audit => Self::Keys,
            _ => self,
        }
    }

    pub fn is_about_a_program(self) -> bool {
        !matches!(self, Self::NewProgram | Self::Timelines | Self::Webhooks | Self::Keys | Self::Audit)
    }

    pub fn of(self, program: &Name) -> Route {
        Route { screen: self, program: program.clone(), user: None }
    }

    fn path(self) -> &'static str {
        match self {
            Self::Overview => "#/",
            Self::Retention => "#/retention",
            Self::Segments => "#/segments",
            Self::Users => "#/users",
            Self::Leaderboard => "#/leaderboard",
            Self::Programs => "#/programs",
            Self::NewProgram => "#/programs/new",
            Self::Timelines => "#/timelines",
            Self::Events => "#/events",
            Self::Webhooks => "#/webhooks",
            Self::Keys => "#/keys",
            Self::Audit => "#/audit",
        }
    }
}

#[derive(Clone, PartialEq)]
pub struct Route {
    pub screen: Screen,
    pub program: Name,
    pub user: Option<UserId>,
}

impl Route {
    pub fn current() -> Self {
        let fragment = window().location().hash().unwrap_or_default();
        let (path, query) = fragment.split_once('?').unwrap_or((&fragment, ""));
        let parameter = |name| UrlSearchParams::new_with_str(query).ok()?.get(name);
        let mut screens = Screen::IN_MENU.into_iter().chain([Screen::NewProgram, Screen::Audit]);
        Self {
            screen: screens.find(|screen| screen.path() == path).unwrap_or(Screen::Overview),
            program: parameter("program").and_then(|name| name.parse().ok()).unwrap_or_else(Name::daily),
            user: parameter("user").and_then(|id| id.parse().ok()),
        }
    }

    pub fn to_user(program: &Name, user: &UserId) -> Self {
        Self { user: Some(user.clone()), ..Screen::Users.of(program) }
    }

    pub fn fragment(&self) -> String {
        let user = self.user.as_ref().map(|user| format!("&user={}", encode(user.as_str())));
        format!("{}?program={}{}", self.screen.path(), self.program, user.unwrap_or_default())
    }

    /// Where to go instead: a key may have no overview, and the default program may be gone or out of its sight.
    pub fn landing(&self, rights: &Rights, programs: &[Program]) -> Self {
        let is_named = window().location().hash().is_ok_and(|fragment| fragment.contains("program="));
        let stays = is_named || programs.iter().any(|listed| listed.program == self.program);
        let program = programs.first().filter(|_| !stays).map_or(&self.program, |first| &first.program);
        let lacks_home = self.screen == Screen::Overview && !rights.opens(self.screen);
        let screen = if lacks_home { Screen::Users } else { self.screen };
        Self { screen, program: program.clone(), user: self.user.clone() }
    }

    /// Back does not lead to the address that it replaces.
    pub fn open_instead(&self) {
        _ = window().location().replace(&self.fragment());
    }

    pub fn open(&self) {
        _ = window().location().set_hash(&self.fragment());
    }
}
