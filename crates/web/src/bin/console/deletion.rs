//! The card that deletes a program or a timeline, once its id has been typed.

use daybit_api::Name;
use daybit_api::definitions::ConfirmDeletion;
use daybit_view::mistake::Mistake;
use daybit_web::api::{Api, Method};
use daybit_web::tr;
use daybit_web::ui::{Button, Task, form, group, hint, live, tag};
use leptos::prelude::*;

use crate::fields::{Input, named_group, unless_mistaken};

const FIELD: &str = "confirm";

#[derive(Clone)]
pub struct Deletion {
    api: Api,
    /// `programs` or `timelines`.
    collection: &'static str,
    name: Name,
    on_deleted: Callback<()>,
    is_open: RwSignal<bool>,
    typed: RwSignal<String>,
    mistake: RwSignal<Option<Mistake>>,
    task: Task,
}

impl Deletion {
    pub fn new(api: Api, collection: &'static str, name: Name, on_deleted: Callback<()>) -> Self {
        let (is_open, typed, mistake) =
            (RwSignal::new(false), RwSignal::new(String::new()), RwSignal::new(None));
        Self { api, collection, name, on_deleted, is_open, typed, mistake, task: Task::default() }
    }

    pub fn draw(&self, title: String, warning: String) -> AnyView {
        let (this, is_open) = (self.clone(), self.is_open);
        let asking = live(move || match is_open.get() {
            true => untrack(|| this.form()),
            false => {
                let open = Button::new(tr!("console-prompts-delete")).class("danger");
                group("actions", vec![open.on_press(move || is_open.set(true))])
            }
        });
        let parts = vec![tag("h2").saying(title.clone()), hint(warning), asking, self.task.status()];
        named_group("card", title, parts)
    }

    fn form(&self) -> AnyView {
        let (Self { is_open, typed, mistake, .. }, this) = (self.clone(), self.clone());
        let input = Input::text(tr!("console-prompts-type-the-id", id = self.name.to_string()), &typed.get());
        let cancel = Button::new(tr!("common-cancel")).on_press(move || {
            typed.set(String::new());
            mistake.set(None);
            is_open.set(false);
        });
        let parts = vec![
            input.checked(mistake.into(), FIELD).on_input(move |id| typed.set(id)),
            group(
                "actions",
                vec![Button::new(tr!("common-delete-for-good")).class("danger").submit(), cancel],
            ),
        ];
        form(parts, move || this.submit())
    }

    fn submit(&self) {
        let Self { api, collection, name, on_deleted, typed, mistake, task, .. } = self.clone();
        let confirmed =
            (typed.read().trim() == name.as_str()).then_some(name).ok_or_else(|| Mistake::at(FIELD));
        let Some(name) = unless_mistaken(mistake, confirmed) else { return };
        let path = format!("/{collection}/{name}");
        task.run(async move {
            api.send::<()>(Method::DELETE, &path, &ConfirmDeletion { confirm: name }).insist().text().await?;
            on_deleted.try_run(());
            Ok(String::new())
        });
    }
}
