//! Ties form controls to a draft.

use daybit_core::Rules;
use daybit_view::draft::Draft;
use daybit_view::mistake::Mistake;
use daybit_web::ui::{group, live, nothing};
use leptos::prelude::*;

use crate::fields::{Check, Input, checkbox};

/// Finds one value in a draft.
type Place<T> = fn(&mut Draft) -> &mut T;

#[derive(Clone, Copy)]
pub struct Editor {
    pub draft: RwSignal<Draft>,
    /// The rules that the draft makes, worked out once for all the fields that check it.
    parsed: Memo<Result<Rules, Mistake>>,
    /// Controls read the draft only as they are drawn, and so are drawn again when this fires.
    pub replaced: Trigger,
}

impl Editor {
    pub fn new(rules: Rules) -> Self {
        let draft = RwSignal::new(Draft::of(rules));
        Self { draft, parsed: Memo::new(move |_| draft.read().rules()), replaced: Trigger::new() }
    }

    pub fn show(self, rules: Rules) {
        self.draft.set(Draft::of(rules));
        self.replaced.notify();
    }

    pub fn rules(self) -> Result<Rules, Mistake> {
        self.parsed.get()
    }

    pub fn check(self) -> Check {
        Signal::derive(move || self.parsed.read().as_ref().err().cloned())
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

    /// Drawn again only when what `pick` takes from the draft changes, so that typing keeps its place.
    pub fn following<T: PartialEq + Clone + Send + Sync + 'static>(
        self,
        pick: impl Fn(&Draft) -> T + Send + Sync + 'static,
        draw: impl Fn(&T) -> AnyView + Send + 'static,
    ) -> AnyView {
        let picked = Memo::new(move |_| pick(&self.draft.read()));
        live(move || {
            let picked = picked.get();
            untrack(|| draw(&picked))
        })
    }

    pub fn rows(
        self,
        count: impl Fn(&Draft) -> usize + Send + Sync + 'static,
        row: impl Fn(Self, usize) -> AnyView + Send + 'static,
    ) -> AnyView {
        self.following(count, move |&count| (0..count).map(|at| row(self, at)).collect::<Vec<_>>().into_any())
    }

    /// A card for a part of the rules that can be switched off.
    pub fn part(self, title: String, is_on: Place<bool>, fields: fn(Self) -> Vec<AnyView>) -> AnyView {
        let fields = self.following(
            move |draft| *is_on(&mut draft.clone()),
            move |&is_on| if is_on { fields(self).into_any() } else { nothing() },
        );
        group("card", vec![view! { <h2>{self.checkbox(title, is_on)}</h2> }.into_any(), fields])
    }
}
