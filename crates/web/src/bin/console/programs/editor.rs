//! Ties form controls to a draft.

use daybit_core::Rules;
use daybit_web::ui::{group, live, nothing};
use leptos::prelude::*;

use super::draft::Draft;
use crate::fields::{Check, Input, checkbox};
use crate::mistake::Mistake;

/// Finds one value in a draft.
type Place<T> = fn(&mut Draft) -> &mut T;

#[derive(Clone, Copy)]
pub struct Editor {
    pub draft: RwSignal<Draft>,
    /// Controls read the draft only as they are drawn, and so are drawn again when this fires.
    pub replaced: Trigger,
}

impl Editor {
    pub fn new(rules: Rules) -> Self {
        Self { draft: RwSignal::new(Draft::of(rules)), replaced: Trigger::new() }
    }

    pub fn show(self, rules: Rules) {
        self.draft.set(Draft::of(rules));
        self.replaced.notify();
    }

    pub fn rules(self) -> Result<Rules, Mistake> {
        self.draft.read().rules()
    }

    pub fn check(self) -> Check {
        Signal::derive(move || self.rules().err())
    }

    /// `input` makes the control from its first value, and `field` is its path in the rules.
    pub fn bind(
        self,
        field: &'static str,
        place: Place<String>,
        input: impl FnOnce(&str) -> Input,
    ) -> AnyView {
        input(place(&mut self.draft.get_untracked()))
            .checked(self.check(), field)
            .on_input(move |typed| *place(&mut self.draft.write()) = typed)
    }

    pub fn checkbox(self, label: String, place: Place<bool>) -> AnyView {
        checkbox(label, *place(&mut self.draft.get_untracked()), move |on| {
            *place(&mut self.draft.write()) = on
        })
    }

    /// A card for a part of the rules that can be switched off.
    pub fn part(self, title: String, is_on: Place<bool>, fields: fn(Self) -> Vec<AnyView>) -> AnyView {
        let shown = Memo::new(move |_| *is_on(&mut self.draft.get()));
        let fields = live(move || if shown.get() { untrack(|| fields(self).into_any()) } else { nothing() });
        group("card", vec![view! { <h2>{self.checkbox(title, is_on)}</h2> }.into_any(), fields])
    }
}
