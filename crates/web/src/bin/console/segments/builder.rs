//! The controls that put a question together.

use daybit_core::{Date, Weekday};
use daybit_web::tr;
use daybit_web::ui::{Button, card, group, hint, live, text};
use leptos::prelude::*;

use super::question::{Condition, Join, Presence, Question, ReadyMade};
use crate::fields::{Input, choice, named_group};
use crate::range::days_through;
use crate::remembered::{recall, remember};

#[derive(Clone, Copy)]
pub struct Builder {
    pub question: RwSignal<Question>,
    /// Only this redraws the rows, since a redraw would clear a half-typed date.
    reshaped: Trigger,
    today: Date,
    week_starts_on: Weekday,
}

impl Builder {
    pub fn new(today: Date, week_starts_on: Weekday) -> Self {
        let question =
            RwSignal::new(recall().unwrap_or_else(|| ReadyMade::Lapsed.question(today, week_starts_on)));
        Effect::new(move || remember(&*question.read()));
        Self { question, reshaped: Trigger::new(), today, week_starts_on }
    }

    pub fn ready_made(self) -> AnyView {
        let button = |ready: ReadyMade| {
            let question = move || ready.question(self.today, self.week_starts_on);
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
            let Question { join, conditions } = self.question.get_untracked();
            let joins = [
                (Join::And, tr!("console-segments-and")),
                (Join::Or, tr!("console-segments-or")),
                (Join::Xor, tr!("console-segments-xor")),
            ];
            let join = choice(tr!("console-segments-users-who-meet"), joins, &join, move |join| {
                self.question.write().join = join
            });
            let add = Button::new(tr!("console-segments-add-a-condition")).icon("plus").on_press(move || {
                let added = Condition::new(Presence::Ever, days_through(self.today, 7));
                self.reshape(|question| question.conditions.push(added));
            });
            let rows = conditions
                .iter()
                .enumerate()
                .map(|(at, condition)| self.row(at, condition, conditions.len() > 1));
            vec![group("toolbar", vec![join, add]), group("conditions", rows.collect())].into_any()
        });
        let note = tr!("console-segments-hint");
        card(tr!("console-segments-conditions"), vec![rows, hint(note)])
    }

    fn row(self, at: usize, condition: &Condition, removable: bool) -> AnyView {
        let presences = [
            (Presence::Ever, tr!("console-segments-came-on-any-day")),
            (Presence::Always, tr!("console-segments-came-on-every-day")),
            (Presence::Never, tr!("console-segments-did-not-come")),
            (Presence::NotAlways, tr!("console-segments-missed-a-day")),
        ];
        let remove = Button::icon_only("cross", tr!("common-remove")).disabled(!removable);
        let parts = vec![
            choice(tr!("console-segments-who"), presences, &condition.presence, move |presence| {
                self.change(at, |condition| condition.presence = presence);
            }),
            Input::date(tr!("console-segments-from"), &condition.days.from)
                .on_input(move |from| self.change(at, |condition| condition.days.from = from)),
            Input::date(tr!("console-segments-to"), &condition.days.to)
                .on_input(move |to| self.change(at, |condition| condition.days.to = to)),
            remove.on_press(move || self.reshape(|question| drop(question.conditions.remove(at)))),
        ];
        let number = at + 1;
        named_group("condition", tr!("console-segments-condition", number), parts)
    }

    fn change(self, at: usize, change: impl FnOnce(&mut Condition)) {
        self.question.write().conditions.get_mut(at).map(change);
    }

    fn reshape(self, change: impl FnOnce(&mut Question)) {
        self.question.update(change);
        self.reshaped.notify();
    }
}
