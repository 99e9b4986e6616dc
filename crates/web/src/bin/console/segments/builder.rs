//! The controls that put a question together.

use daybit_core::{Date, Weekday};
use daybit_web::tr;
use daybit_web::ui::{Button, card, group, hint, live, text};
use leptos::prelude::*;

use super::question::{Condition, Join, Presence, Question, ReadyMade};
use crate::fields::{Input, choice, named_group};
use crate::range::days_through;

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
        let question = RwSignal::new(ReadyMade::Lapsed.question(today, week_starts_on));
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
        named_group("tiles", tr!("Ready-made questions", "常用问题"), ReadyMade::ALL.map(button).into())
    }

    pub fn conditions(self) -> AnyView {
        let rows = live(move || {
            self.reshaped.track();
            let Question { join, conditions } = self.question.get_untracked();
            let joins = [
                (Join::And, tr!("All conditions (and)", "全部条件（与）")),
                (Join::Or, tr!("Any condition (or)", "任一条件（或）")),
                (Join::Xor, tr!("An odd number of them (xor)", "奇数个条件（异或）")),
            ];
            let join = choice(tr!("Users who meet", "用户需满足"), joins, &join, move |join| {
                self.question.write().join = join
            });
            let add = Button::new(tr!("Add a condition", "添加条件")).icon("plus").on_press(move || {
                let added = Condition::new(Presence::Ever, days_through(self.today, 7));
                self.reshape(|question| question.conditions.push(added));
            });
            let rows = conditions
                .iter()
                .enumerate()
                .map(|(at, condition)| self.row(at, condition, conditions.len() > 1));
            vec![group("toolbar", vec![join, add]), group("conditions", rows.collect())].into_any()
        });
        let note = tr!(
            "Make-ups do not count as coming. Those who did not come are taken from all who have a done day.",
            "补签不算作来过。“没来”的范围是所有签到或补签过的用户。"
        );
        card(tr!("Conditions", "条件"), vec![rows, hint(note)])
    }

    fn row(self, at: usize, condition: &Condition, removable: bool) -> AnyView {
        let presences = [
            (Presence::Ever, tr!("Came on any day", "任意一天来过")),
            (Presence::Always, tr!("Came on every day", "每天都来")),
            (Presence::Never, tr!("Did not come", "一天都没来")),
            (Presence::NotAlways, tr!("Missed at least one day", "至少缺席一天")),
        ];
        let remove = Button::icon_only("cross", tr!("Remove", "移除")).disabled(!removable);
        let parts = vec![
            choice(tr!("Who", "行为"), presences, &condition.presence, move |presence| {
                self.change(at, |condition| condition.presence = presence);
            }),
            Input::date(tr!("From", "开始"), &condition.days.from)
                .on_input(move |from| self.change(at, |condition| condition.days.from = from)),
            Input::date(tr!("To", "结束"), &condition.days.to)
                .on_input(move |to| self.change(at, |condition| condition.days.to = to)),
            remove.on_press(move || self.reshape(|question| drop(question.conditions.remove(at)))),
        ];
        let number = at + 1;
        named_group("condition", tr!("Condition {number}", "条件 {number}"), parts)
    }

    fn change(self, at: usize, change: impl FnOnce(&mut Condition)) {
        self.question.write().conditions.get_mut(at).map(change);
    }

    fn reshape(self, change: impl FnOnce(&mut Question)) {
        self.question.update(change);
        self.reshaped.notify();
    }
}
