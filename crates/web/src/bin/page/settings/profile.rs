//! The time zone, the day's start and the display name.

use daybit_api::UserId;
use daybit_api::limits::MAX_DISPLAY_NAME_CHARS;
use daybit_api::users::{Profile, SettingsPatch};
use daybit_core::text;
use daybit_web::api::Reply;
use daybit_web::language::translated;
use daybit_web::ui::{Button, Task, field, form, group, hint, live, remote, select, tag};
use daybit_web::{tr, zone};
use leptos::prelude::*;

use crate::account::Account;
use crate::route::Route;

pub fn profile(account: Account) -> AnyView {
    let fields = remote(
        async move || account.api().user(UserId::ME).profile().await,
        move |saved| {
            let form = Form::new(account, saved);
            translated(move || live(move || form.draw()))
        },
    );
    group("card", vec![translated(|| tag("h2").saying(Route::Settings.title())), fields])
}

/// `None` for no name. The error is a sentence.
pub fn checked_name(typed: &str) -> Result<Option<String>, String> {
    let (name, most) = (typed.trim(), MAX_DISPLAY_NAME_CHARS);
    if name.is_empty() {
        Ok(None)
    } else if name.chars().count() > most {
        Err(tr!("settings-name-too-long", most))
    } else if text::is_blank(name) || name.contains(text::is_control) {
        Err(tr!("settings-name-blank"))
    } else {
        Ok(Some(name.to_owned()))
    }
}

#[derive(Clone, PartialEq)]
struct Values {
    time_zone: Option<String>,
    day_start: String,
    name: String,
}

impl Values {
    fn of(profile: &Profile) -> Self {
        Self {
            time_zone: profile.time_zone.clone(),
            day_start: profile.day_starts_at.to_string(),
            name: profile.display_name.clone().unwrap_or_default(),
        }
    }

    /// Only what the user changed, since another device may have changed the rest. The error is a sentence.
    fn changes_since(&self, saved: &Self) -> Result<SettingsPatch, String> {
        let mut patch = SettingsPatch::default();
        if self.time_zone != saved.time_zone {
            patch.time_zone = Some(self.time_zone.clone());
        }
        if self.day_start != saved.day_start {
            let unset = |_| tr!("settings-no-day-start");
            patch.day_starts_at = Some(Some(self.day_start.parse().map_err(unset)?));
        }
        if self.name != saved.name {
            patch.display_name = Some(checked_name(&self.name)?);
        }
        Ok(patch)
    }
}

#[derive(Clone, Copy)]
struct Form {
    account: Account,
    saved: RwSignal<Values>,
    time_zone: RwSignal<Option<String>>,
    day_start: RwSignal<String>,
    name: RwSignal<String>,
    task: Task,
}

impl Form {
    fn new(account: Account, profile: &Profile) -> Self {
        let saved = Values::of(profile);
        Self {
            account,
            time_zone: RwSignal::new(saved.time_zone.clone()),
            day_start: RwSignal::new(saved.day_start.clone()),
            name: RwSignal::new(saved.name.clone()),
            saved: RwSignal::new(saved),
            task: Task::default(),
        }
    }

    /// `None` once the user has left the view.
    fn typed(self) -> Option<Values> {
        let time_zone = self.time_zone.try_get()?;
        Some(Values { time_zone, day_start: self.day_start.get(), name: self.name.get() })
    }

    fn submit(self) {
        let Some(typed) = self.typed() else { return };
        match typed.changes_since(&self.saved.get()) {
            Ok(patch) => self.task.run(self.save(typed, patch)),
            Err(message) => self.task.refuse(message),
        }
    }

    async fn save(self, sent: Values, patch: SettingsPatch) -> Reply<String> {
        let profile = self.account.save(&patch).await?;
        if self.typed().as_ref() != Some(&sent) {
            self.saved.set(sent);
            return Ok(String::new());
        }
        let saved = Values::of(&profile);
        self.time_zone.set(saved.time_zone.clone());
        self.day_start.set(saved.day_start.clone());
        self.name.set(saved.name.clone());
        self.saved.set(saved);
        Ok(self.account.saved_in_words(&profile))
    }

    fn draw(self) -> AnyView {
        self.saved.track();
        let day_start = field(tr!("settings-day-start"), "time", self.day_start);
        let parts = vec![
            group("fields", vec![zone_select(self.time_zone), day_start]),
            hint(tr!("settings-day-start-hint")),
            field(tr!("common-display-name"), "text", self.name),
            hint(tr!("settings-name-hint")),
            group("actions", vec![Button::primary(tr!("common-save")).submit(), self.task.status()]),
        ];
        view! { <div on:input=move |_| self.task.forget()>{form(parts, move || self.submit())}</div> }
            .into_any()
    }
}

fn zone_select(chosen: RwSignal<Option<String>>) -> AnyView {
    let current = untrack(|| chosen.get());
    let mut zones: Vec<_> = zone::names().into_iter().map(Some).collect();
    // No zone, or one that this browser lists under another name.
    if !zones.contains(&current) {
        zones.insert(0, current.clone());
    }
    let name = |zone: &Option<String>| zone.clone().unwrap_or_else(|| tr!("settings-program-zone"));
    let (names, index) = (zones.iter().map(name).collect(), zones.iter().position(|zone| *zone == current));
    select(tr!("common-time-zone"), names, index.unwrap_or(0), move |index| chosen.set(zones[index].clone()))
}
