//! The controls that put a question together.

use daybit_api::stats::Dates;
use daybit_core::Weekday;
use daybit_web::tr;
use daybit_web::ui::{Button, card, group, hint, live, nothing, text};
use leptos::prelude::*;

use super::condition::{Condition, Kind, Term};
use super::question::{Join, Part, Question};
use super::ready_made::{ReadyMade, new_condition};
use crate::fields::{Input, choice, named_group};
use crate::remembered::{recall, remember};

/// Deeper groups would leave a phone no room for their conditions.
const MOST_GROUPS_WITHIN: usize = 3;

#[derive(Clone, Copy)]
pub struct Builder {
    pub question: RwSignal<Question>,
    /// Only this redraws the rows, since a redraw would clear a half-typed date.
    reshaped: Trigger,
    dates: Dates,
    week_starts_on: Weekday,
}

impl Builder {
    pub fn new(dates: Dates, week_starts_on: Weekday) -> Self {
        let question =
            RwSignal::new(recall().unwrap_or_else(|| ReadyMade::Lapsed.question(dates, week_starts_on)));
        Effect::new(move || remember(&*question.read()));
        Self { question, reshaped: Trigger::new(), dates, week_starts_on }
    }

    pub fn ready_made(self) -> AnyView {
        let button = |ready: ReadyMade| {
            let question = move || ready.question(self.dates, self.week_starts_on);
            view! {
                <button
                    type="button"
                    class="button question"
                    aria-pressed=move || if *self.question.read() == question() { "true" } else { "false" }
                    on:click=move |_| self.reshape(|current| *current = question())
                >
                    {vec![text("", ready.title()), text("hint", ready.meaning())]}
                </button>
            }
            .into_any()
        };
        named_group("tiles", tr!("console-segments-ready-made-questions"), ReadyMade::ALL.map(button).into())
    }

    pub fn conditions(self) -> AnyView {
        let rows = live(move || {
            self.reshaped.track();
            group("conditions", self.group(&[], &self.question.get_untracked(), nothing()))
        });
        card(tr!("console-segments-conditions"), vec![rows, hint(tr!("console-segments-hint"))])
    }

    fn group(self, path: &[usize], Question { join, parts }: &Question, remove: AnyView) -> Vec<AnyView> {
        let joins = [
            (Join::And, tr!("console-segments-and")),
            (Join::Or, tr!("console-segments-or")),
            (Join::Nor, tr!("console-segments-nor")),
            (Join::Xor, tr!("console-segments-xor")),
        ];
        let own = path.to_vec();
        let join = choice(tr!("console-segments-users-who-meet"), joins, join, move |join| {
            self.question.write().group_at(&own).into_iter().for_each(|group| group.join = join);
        });
        let mut views = vec![group("join", vec![join, remove])];
        views.extend(
            parts
                .iter()
                .enumerate()
                .map(|(at, part)| self.part([path, &[at]].concat(), part, parts.len() > 1)),
        );
        views.push(self.additions(path));
        views
    }

    fn additions(self, path: &[usize]) -> AnyView {
        let add = |label, part: Part| {
            let path = path.to_vec();
            Button::new(label).class("quiet").icon("plus").on_press(move || {
                self.reshape(|question| {
                    question.group_at(&path).into_iter().for_each(|group| group.parts.push(part.clone()))
                });
            })
        };
        let condition = new_condition(Term::Ever, true, self.dates);
        let mut buttons =
            vec![add(tr!("console-segments-add-a-condition"), Part::Condition(condition.clone()))];
        if path.len() < MOST_GROUPS_WITHIN {
            buttons.push(add(
                tr!("console-segments-add-a-group"),
                Part::Group(Question::of(Join::Or, vec![condition])),
            ));
        }
        group("actions", buttons)
    }

    fn part(self, path: Vec<usize>, part: &Part, removable: bool) -> AnyView {
        let number = path.iter().map(|at| (at + 1).to_string()).collect::<Vec<_>>().join(".");
        let own = path.clone();
        let remove = Button::icon_only("close", tr!("common-remove"))
            .disabled(!removable)
            .on_press(move || self.reshape(|question| drop(question.remove(&own))));
        match part {
            Part::Group(inner) => named_group(
                "conditions inner",
                tr!("console-segments-group", number),
                self.group(&path, inner, remove),
            ),
            Part::Condition(condition) => named_group(
                "condition",
                tr!("console-segments-condition", number),
                self.row(path, condition, remove),
            ),
        }
    }

    fn row(self, path: Vec<usize>, condition: &Condition, remove: AnyView) -> Vec<AnyView> {
        let bind = |input: Input, place: fn(&mut Condition) -> &mut String| {
            let path = path.clone();
            input.on_input(move |typed| {
                if let Some(condition) = self.question.write().condition_at(&path) {
                    *place(condition) = typed;
                }
            })
        };
        let values = match condition.kind.term {
            Term::DoneToday | Term::AtRisk => Vec::new(),
            Term::Streak | Term::Away => {
                vec![bind(Input::text(tr!("console-segments-days"), &condition.days), |it| &mut it.days)]
            }
            Term::Tag => {
                vec![bind(Input::text(tr!("console-segments-tag"), &condition.tag), |it| &mut it.tag)]
            }
            Term::Ever | Term::Always => vec![
                bind(Input::date(tr!("console-segments-from"), &condition.dates.from), |it| {
                    &mut it.dates.from
                }),
                bind(Input::date(tr!("console-segments-to"), &condition.dates.to), |it| &mut it.dates.to),
            ],
        };
        let kinds = Kind::all().map(|kind| (kind, kind.name()));
        let kind = choice(tr!("console-segments-who"), kinds, &condition.kind, move |kind| {
            self.reshape(|question| question.condition_at(&path).into_iter().for_each(|it| it.kind = kind));
        });
        vec![kind, group("values", values), remove]
    }

    fn reshape(self, change: impl FnOnce(&mut Question)) {
        self.question.update(change);
        self.reshaped.notify();
    }
}
