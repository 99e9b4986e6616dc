//! The form that creates or changes a timeline.

use daybit_api::Name;
use daybit_api::definitions::Timeline;
use daybit_core::UserAccess;
use daybit_core::timeline::TimelineRules;
use daybit_view::mistake::{ID, Mistake, required};
use daybit_web::api::{Api, Reply};
use daybit_web::ui::{Button, Task, card, form, group, hint, live, nothing, notice};
use daybit_web::{format, tr};
use leptos::prelude::*;

use crate::conflict::{Keep, conflict_dialog};
use crate::fields::{Input, access_choice, choice, unless_mistaken, zone_choice};
use crate::saving::{self, Conflict};

#[derive(Clone, PartialEq)]
struct Typed {
    id: String,
    slot_minutes: u32,
    keep_days: String,
    time_zone: String,
    user_access: UserAccess,
}

impl Typed {
    /// The timeline as it is saved, or the defaults for a new one.
    fn saved(listed: &[Timeline], name: Option<Name>) -> Self {
        let id = name.map(|name| name.to_string()).unwrap_or_default();
        let rules = rules_of(listed, &id).unwrap_or_else(TimelineRules::for_new_timeline);
        Self::of(id, rules)
    }

    fn of(
        id: String,
        TimelineRules { slot_minutes, keep_days, time_zone, user_access }: TimelineRules,
    ) -> Self {
        Self { id, slot_minutes, keep_days: keep_days.to_string(), time_zone, user_access }
    }

    fn parse(&self) -> Result<Timeline, Mistake> {
        let timeline = required(&self.id, ID)?;
        let keep_days = required(&self.keep_days, "keep_days")?;
        let rules = TimelineRules {
            slot_minutes: self.slot_minutes,
            keep_days,
            time_zone: self.time_zone.clone(),
            user_access: self.user_access,
        };
        rules.validate()?;
        Ok(Timeline { timeline, rules })
    }
}

#[derive(Clone)]
pub struct DefinitionForm {
    api: Api,
    listed: RwSignal<Vec<Timeline>>,
    chosen: RwSignal<Option<Name>>,
    is_new: bool,
    typed: RwSignal<Typed>,
    /// Fires when `typed` was changed other than by typing.
    replaced: Trigger,
    mistake: RwSignal<Option<Mistake>>,
    conflict: RwSignal<Option<Conflict<TimelineRules>>>,
    task: Task,
}

impl DefinitionForm {
    /// For the chosen timeline, or for a new one if none is.
    pub fn new(api: Api, listed: RwSignal<Vec<Timeline>>, chosen: RwSignal<Option<Name>>) -> Self {
        let is_new = chosen.read().is_none();
        let typed = RwSignal::new(Typed::saved(&listed.read(), chosen.get()));
        Self {
            api,
            listed,
            chosen,
            is_new,
            typed,
            replaced: Trigger::new(),
            mistake: RwSignal::new(None),
            conflict: RwSignal::new(None),
            task: Task::default(),
        }
    }

    pub fn has_changes(&self) -> Signal<bool> {
        let Self { typed, listed, chosen, .. } = *self;
        Signal::derive(move || {
            let (typed, saved) = (typed.get(), Typed::saved(&listed.read(), chosen.get()));
            // A saved "07" comes back as "7".
            typed != saved && (typed.parse().is_err() || typed.parse() != saved.parse())
        })
    }

    pub fn draw(&self) -> AnyView {
        let this = self.clone();
        let fields = live(move || {
            this.replaced.track();
            untrack(|| this.fields())
        });
        let (title, action) = match self.is_new {
            true => (tr!("console-timelines-new-timeline"), tr!("console-timelines-create-the-timeline")),
            false => (self.typed.get_untracked().id, tr!("common-save")),
        };
        let parts = vec![
            fields,
            hint(tr!("console-timelines-zone-hint")),
            if self.is_new { nothing() } else { self.loss_warning() },
            group("actions", vec![Button::primary(action).submit(), self.task.status()]),
        ];
        let (saving, settling) = (self.clone(), self.clone());
        let conflict = conflict_dialog(self.conflict, move |keep, theirs| settling.settle(keep, theirs));
        card(title, vec![form(parts, move || saving.submit()), conflict])
    }

    fn fields(&self) -> AnyView {
        let (typed, first, check) = (self.typed, self.typed.get_untracked(), self.mistake.into());
        let is_allowed = |&slot_minutes: &u32| {
            TimelineRules { slot_minutes, ..TimelineRules::default() }.validate().is_ok()
        };
        let widths = (1..=60).filter(is_allowed).map(|minutes| (minutes, format::duration(minutes)));
        let id = self.is_new.then(|| {
            Input::text(tr!("console-timelines-id-in-the-api"), &first.id)
                .placeholder("front-door".to_owned())
                .checked(check, ID)
                .on_input(move |id| typed.write().id = id)
        });
        let fields = id.into_iter().chain([
            choice(tr!("console-timelines-slot-width"), widths, &first.slot_minutes, move |width| {
                typed.write().slot_minutes = width
            }),
            Input::text(tr!("console-timelines-days-to-keep"), &first.keep_days)
                .checked(check, "keep_days")
                .on_input(move |days| typed.write().keep_days = days),
            zone_choice(tr!("common-time-zone"), &first.time_zone, move |zone| {
                typed.write().time_zone = zone
            }),
            access_choice(tr!("console-timelines-access-write"), first.user_access, move |access| {
                typed.write().user_access = access
            }),
        ]);
        group("pairs", fields.collect())
    }

    fn loss_warning(&self) -> AnyView {
        let Self { typed, listed, .. } = *self;
        live(move || {
            let kept = rules_of(&listed.read(), &typed.read().id).map_or(0, |rules| rules.keep_days);
            let fewer = typed
                .read()
                .parse()
                .ok()
                .map(|timeline| timeline.rules.keep_days)
                .filter(|&days| days < kept);
            fewer.map(format::days).map_or_else(nothing, |days| {
                let message = tr!("console-timelines-loss-warning", days);
                notice("alert", message, Vec::new())
            })
        })
    }

    fn submit(&self) {
        let parsed = self.typed.read().parse();
        let Some(timeline) = unless_mistaken(self.mistake, parsed) else { return };
        self.task.run(self.clone().save(timeline));
    }

    fn settle(&self, keep: Keep, theirs: TimelineRules) {
        let Ok(Timeline { timeline, rules: mine }) = self.typed.read().parse() else { return };
        let before = rules_of(&self.listed.read(), timeline.as_str());
        let Some(joined) = before.and_then(|before| keep.join(&before, &mine, &theirs)) else { return };
        self.list(&timeline, theirs);
        self.show(&timeline, joined);
        if keep == Keep::Mine {
            self.submit();
        }
    }

    async fn save(self, Timeline { timeline, rules }: Timeline) -> Reply<String> {
        let (sent, path) = (self.typed.get_untracked(), format!("/timelines/{timeline}"));
        let before = rules_of(&self.listed.read_untracked(), timeline.as_str());
        let stored = match before.filter(|_| !self.is_new) {
            Some(before) => saving::change(&self.api, &path, &before, &rules)
                .await?
                .map_err(|conflict| self.conflict.set(Some(conflict))),
            None => saving::create(&self.api, &path, &rules)
                .await?
                .ok_or_else(|| self.mistake.set(Some(Mistake::id_taken()))),
        };
        let Ok(stored) = stored else { return Ok(String::new()) };
        // The reply also has what others changed meanwhile. That is shown only if nothing has been typed since.
        let shows_stored = stored.rules != rules && self.typed.try_get_untracked() == Some(sent);
        self.list(&timeline, if shows_stored { stored.rules.clone() } else { rules });
        if self.is_new && stored.is_live && !self.typed.is_disposed() {
            self.chosen.set(Some(timeline));
        } else if shows_stored {
            self.show(&timeline, stored.rules.clone());
        }
        Ok(stored.message(tr!("common-saved")))
    }

    fn list(&self, timeline: &Name, rules: TimelineRules) {
        self.listed.update(|listed| {
            listed.retain(|other| other.timeline != *timeline);
            listed.push(Timeline { timeline: timeline.clone(), rules });
            listed.sort_by(|one, other| one.timeline.cmp(&other.timeline));
        });
    }

    fn show(&self, timeline: &Name, rules: TimelineRules) {
        self.typed.set(Typed::of(timeline.to_string(), rules));
        self.replaced.notify();
    }
}

fn rules_of(listed: &[Timeline], id: &str) -> Option<TimelineRules> {
    listed.iter().find(|timeline| timeline.timeline.as_str() == id).map(|timeline| timeline.rules.clone())
}
