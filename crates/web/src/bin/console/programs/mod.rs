//! Creating and editing programs.

mod draft;
mod editor;
mod preview;
mod rewards;
mod sections;

use daybit_api::Name;
use daybit_api::definitions::Program;
use daybit_core::{Date, Rules};
use daybit_web::language::translated;
use daybit_web::tr;
use daybit_web::ui::{Button, Task, form, group, live, nothing, text};
use leptos::prelude::*;

use self::editor::Editor;
use crate::fields::{Input, show_mistake};
use crate::mistake::{ID, Mistake, required};
use crate::operator_api::OperatorApi;
use crate::route::Screen;
use crate::scope::Scope;
use crate::unsaved::Unsaved;

/// `listed` is kept up to date with what is saved.
pub fn edit(scope: Scope, listed: RwSignal<Vec<Program>>, unsaved: Unsaved) -> AnyView {
    let (editor, task) = (Editor::new(scope.rules.clone()), Task::default());
    let saved = RwSignal::new(scope.rules.clone());
    let has_changes = Signal::derive(move || editor.rules() != Ok(saved.get()));
    unsaved.watch(has_changes);
    translated(move || {
        let (api, program) = (scope.api.clone(), scope.program.clone());
        let save = move || {
            let Ok(rules) = editor.rules() else { return show_mistake() };
            let (api, program, before) = (api.clone(), program.clone(), saved.get());
            task.run(async move {
                let stored = api.change_program(&program, &before, &rules).await?;
                listed.update(|all| {
                    all.iter_mut()
                        .filter(|one| one.program == program)
                        .for_each(|one| one.rules = stored.clone());
                });
                // The reply also has what others changed meanwhile. Newer typing goes before showing that.
                let shows_stored =
                    stored != rules && !saved.is_disposed() && editor.rules().as_ref() == Ok(&rules);
                if shows_stored {
                    editor.show(stored.clone());
                }
                saved.set(if shows_stored { stored } else { rules });
                Ok(tr!("console-programs-saved"))
            });
        };
        let reminder = live(move || match has_changes.get() {
            true => text("unsaved", tr!("console-programs-unsaved-changes")),
            false => nothing(),
        });
        let program = scope.program.clone();
        let id = move || {
            group(
                "field",
                vec![
                    text("label", tr!("console-programs-id-in-the-api")),
                    text("id fixed", program.to_string()),
                ],
            )
        };
        let actions = vec![Button::primary(tr!("common-save")).submit(), reminder, task.status()];
        layout(editor, scope.today, id, actions, save)
    })
}

pub fn create(scope: Scope, unsaved: Unsaved) -> AnyView {
    let start = Rules { name: String::new(), time_zone: scope.rules.time_zone.clone(), ..Rules::daily() };
    let (editor, task) = (Editor::new(start.clone()), Task::default());
    let (id, id_mistake) = (RwSignal::new(String::new()), RwSignal::new(None));
    unsaved.watch(Signal::derive(move || !id.read().is_empty() || editor.rules().as_ref() != Ok(&start)));
    translated(move || {
        let api = scope.api.clone();
        let save = move || {
            let Ok(mut rules) = editor.rules() else { return show_mistake() };
            let refuse = move |mistake| {
                id_mistake.set(Some(mistake));
                show_mistake();
            };
            let (api, program): (_, Name) = match required(&id.get(), ID) {
                Ok(program) => (api.clone(), program),
                Err(mistake) => return refuse(mistake),
            };
            if rules.name.is_empty() {
                rules.name = program.to_string();
            }
            task.run(async move {
                // A PUT would replace it. One with these very rules is this form's own earlier try.
                let existing = api.programs().await?.programs;
                if existing.iter().any(|one| one.program == program && one.rules != rules) {
                    refuse(Mistake::id_taken());
                } else {
                    api.define_program(&program, &rules).await?;
                    if !id.is_disposed() {
                        unsaved.forget();
                        Screen::Programs.of(&program).open();
                    }
                }
                Ok(String::new())
            });
        };
        let check = Signal::derive(move || id_mistake.get().filter(|_| editor.rules().is_ok()));
        let id_field = move || {
            Input::text(tr!("console-programs-id-in-the-api"), &id.get())
                .placeholder("spring-festival".to_owned())
                .checked(check, ID)
                .on_input(move |typed| {
                    id.set(typed);
                    id_mistake.set(None);
                })
        };
        let actions =
            vec![Button::primary(tr!("console-programs-create-the-program")).submit(), task.status()];
        layout(editor, scope.today, id_field, actions, save)
    })
}

fn layout(
    editor: Editor,
    today: Date,
    id: impl Fn() -> AnyView + Send + 'static,
    actions: Vec<AnyView>,
    save: impl Fn() + 'static,
) -> AnyView {
    let sections = live(move || {
        editor.replaced.track();
        let sections = untrack(|| {
            vec![
                sections::basics(editor, id()),
                sections::for_users(editor),
                rewards::rewards(editor),
                sections::make_ups(editor),
                sections::freezes(editor),
            ]
        });
        group("stack", sections)
    });
    let columns = group("program", vec![sections, preview::preview(editor, today)]);
    form(vec![columns, group("actions save-bar", actions)], save)
}
