//! A choice between everything, now and later, and some things from a list.

use daybit_api::Name;
use daybit_api::definitions::Program;
use daybit_view::mistake::Mistake;
use daybit_web::tr;
use daybit_web::ui::{group, live, nothing};
use leptos::prelude::*;

use crate::fields::{Check, checkbox, mistake_in, named_group};

#[derive(Clone)]
pub struct Selection<T: Send + Sync + 'static> {
    field: &'static str,
    is_all: RwSignal<bool>,
    chosen: RwSignal<Vec<T>>,
}

impl<T: Clone + PartialEq + ToString + Send + Sync + 'static> Selection<T> {
    /// `None` is everything.
    pub fn new(field: &'static str, first: Option<Vec<T>>) -> Self {
        Self {
            field,
            is_all: RwSignal::new(first.is_none()),
            chosen: RwSignal::new(first.unwrap_or_default()),
        }
    }

    pub fn parse(&self) -> Result<Option<Vec<T>>, Mistake> {
        match self.chosen.get() {
            _ if self.is_all.get() => Ok(None),
            chosen if chosen.is_empty() => Err(Mistake::at(self.field)),
            chosen => Ok(Some(chosen)),
        }
    }

    /// `all` is the label of the box that chooses everything.
    pub fn draw(&self, all: String, mut options: Vec<T>, check: Check) -> AnyView {
        let Self { field, is_all, chosen } = *self;
        // What was chosen earlier may no longer be on offer, and must not go unseen.
        let gone: Vec<_> = chosen.get_untracked().into_iter().filter(|one| !options.contains(one)).collect();
        options.extend(gone);
        let option = move |option: &T| {
            let option = option.clone();
            checkbox(option.to_string(), chosen.read_untracked().contains(&option), move |on| {
                chosen.update(|chosen| {
                    chosen.retain(|other| *other != option);
                    chosen.extend(on.then(|| option.clone()));
                });
            })
        };
        let options = live(move || match is_all.get() {
            true => nothing(),
            false => group("options", options.iter().map(option).collect()),
        });
        let everything = checkbox(all.clone(), is_all.get_untracked(), move |on| is_all.set(on));
        named_group("selection", all, vec![everything, options, mistake_in(check, field)])
    }
}

impl Selection<Name> {
    pub fn draw_programs(&self, listed: &[Program], check: Check) -> AnyView {
        let ids = listed.iter().map(|listed| listed.program.clone()).collect();
        self.draw(tr!("console-selection-all-programs"), ids, check)
    }
}

/// `None` is all of them.
pub fn programs_in_words<'a>(programs: Option<impl IntoIterator<Item = &'a Name>>) -> String {
    programs.map_or_else(|| tr!("console-selection-all-programs"), in_words)
}

pub fn in_words(chosen: impl IntoIterator<Item: ToString>) -> String {
    Vec::from_iter(chosen.into_iter().map(|one| one.to_string())).join(&tr!("common-list-separator"))
}
