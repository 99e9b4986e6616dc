//! The form that grants or takes points.
//!
//! Its id changes only after a success, so sending it again after a lost reply cannot pay twice.

use daybit_api::check_ins::Adjustment;
use daybit_api::limits::MAX_NOTE_CHARS;
use daybit_api::{Code, Reference};
use daybit_core::Items;
use daybit_core::member::MAX_BALANCE;
use daybit_web::api::Reply;
use daybit_web::ui::{Button, Task, card, form, group, hint, live};
use daybit_web::{browser, format, tr};
use leptos::prelude::*;

use super::file::File;
use crate::fields::{Input, show_mistake};
use crate::mistake::{Mistake, Reason};

#[derive(Clone)]
struct Typed {
    points: String,
    note: String,
    id: String,
}

impl Typed {
    fn blank() -> Self {
        Self { points: String::new(), note: String::new(), id: format!("console-{}", browser::random_id()) }
    }

    fn parse(&self) -> Result<(Reference, Adjustment), Mistake> {
        let points = self.points.trim().replace('−', "-").parse().ok();
        let points = points.filter(|points| *points != 0 && (-MAX_BALANCE..=MAX_BALANCE).contains(points));
        let points = points.ok_or_else(|| Mistake::at("grant.points"))?;
        let note = self.note.trim();
        if note.chars().count() > MAX_NOTE_CHARS {
            return Err(Mistake::at("grant.note"));
        }
        let id = self.id.trim().parse().map_err(|_| Mistake::at("grant.id"))?;
        Ok((
            id,
            Adjustment {
                points: Some(points),
                items: Items::default(),
                freezes: None,
                note: (!note.is_empty()).then(|| note.to_owned()),
            },
        ))
    }
}

#[derive(Clone, Copy)]
pub struct PointsForm {
    typed: RwSignal<Typed>,
    /// The id that the form was given after its last success.
    next_id: StoredValue<Option<String>>,
    cleared: Trigger,
    mistake: RwSignal<Option<Mistake>>,
    task: Task,
}

impl PointsForm {
    pub fn new() -> Self {
        let (typed, mistake) = (RwSignal::new(Typed::blank()), RwSignal::new(None));
        Self {
            typed,
            next_id: StoredValue::new(None),
            cleared: Trigger::new(),
            mistake,
            task: Task::default(),
        }
    }

    pub fn draw(self, file: File) -> AnyView {
        let Self { typed, task, .. } = self;
        let check = self.mistake.into();
        let fields = live(move || {
            self.cleared.track();
            let Typed { points, note, id } = typed.get_untracked();
            let fields = vec![
                Input::text(tr!("console-users-points"), &points)
                    .placeholder(tr!("console-users-points-example"))
                    .checked(check, "grant.points")
                    .on_input(move |points| typed.write().points = points),
                Input::text(tr!("console-users-note"), &note)
                    .checked(check, "grant.note")
                    .on_input(move |note| typed.write().note = note),
                Input::text(tr!("console-users-grant-id"), &id)
                    .checked(check, "grant.id")
                    .on_input(move |id| typed.write().id = id),
            ];
            fields.into_any()
        });
        let submit = move || {
            if self.has_just_succeeded() {
                return;
            }
            task.forget();
            let parsed = typed.read().parse();
            self.mistake.set(parsed.clone().err());
            match parsed {
                Ok((id, adjustment)) => task.run(self.send(file.clone(), id, adjustment)),
                Err(_) => show_mistake(),
            }
        };
        let parts = vec![
            fields,
            hint(tr!("console-users-grant-id-hint")),
            group(
                "actions",
                vec![Button::primary(tr!("console-users-grant-points")).submit(), task.status()],
            ),
        ];
        card(tr!("console-users-adjust-the-balance"), vec![form(parts, submit)])
    }

    /// The second click of a double click finds the form as the first one's success left it.
    fn has_just_succeeded(self) -> bool {
        let Typed { points, note, id } = self.typed.get();
        points.is_empty() && note.is_empty() && self.next_id.get_value() == Some(id)
    }

    async fn send(self, file: File, id: Reference, adjustment: Adjustment) -> Reply<String> {
        if file.has_vanished().await? {
            return Ok(String::new());
        }
        let balance = match file.adjust_points(&id, &adjustment).await {
            Err(failure) if failure.code() == Some(Code::IdReused) => {
                self.mistake.set(Some(Mistake::new("grant.id", Reason::GrantIdTaken)));
                return file.reload().await.map(|()| String::new());
            }
            reply => format::points(reply?),
        };
        let blank = Typed::blank();
        self.next_id.try_set_value(Some(blank.id.clone()));
        self.typed.set(blank);
        self.cleared.notify();
        let amount = format::signed(adjustment.points.unwrap_or(0));
        Ok(tr!("console-users-adjusted", amount, balance))
    }
}
