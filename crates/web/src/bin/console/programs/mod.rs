//! Creating and editing programs.

mod changes;
mod cycle;
mod day_rules;
mod editor;
mod extras;
mod pauses;
mod preview;
mod prize;
mod prize_rules;
mod rewards;
mod sections;

use daybit_api::Name;
use daybit_api::definitions::Program;
use daybit_core::Rules;
use daybit_view::draft::Extra;
use daybit_view::mistake::{ID, Mistake, required};
use daybit_web::language::translated;
use daybit_web::tr;
use daybit_web::ui::{Button, Task, empty_state, form, group, hint, live, nothing, tag, text};
use leptos::prelude::*;

use self::changes::Changes;
use self::editor::Editor;
use self::pauses::Everyone;
use crate::conflict::conflict_dialog;
use crate::deletion::Deletion;
use crate::fields::{Input, fixed_field, show_mistake};
use crate::pauses::PausesCard;
use crate::route::Screen;
use crate::saving;
use crate::scope::Scope;
use crate::unsaved::Unsaved;

/// `listed` is kept up to date with what is saved.
pub fn edit(scope: Scope, listed: RwSignal<Vec<Program>>, unsaved: Unsaved) -> AnyView {
    let is_deleted = RwSignal::new(false);
    let on_deleted = {
        let program = scope.program.clone();
        Callback::new(move |()| {
            listed.write().retain(|one| one.program != program);
            is_deleted.set(true);
        })
    };
    live(move || match (is_deleted.get(), scope.clone()) {
        (true, scope) => translated(move || deleted(&scope.program, &listed.read())),
        (false, scope) => untrack(|| existing(scope, listed, unsaved, on_deleted)),
    })
}

fn deleted(program: &Name, left: &[Program]) -> AnyView {
    let next = left
        .first()
        .map_or_else(|| Screen::NewProgram.of(program), |first| Screen::Programs.of(&first.program));
    let go_on = Button::new(tr!("console-events-go-on")).on_press(move || next.open());
    let message =
        empty_state("check", tr!("console-programs-deleted", id = program.to_string()), vec![go_on]);
    tag("div").class("card").with("role", "alert").around(message)
}

fn existing(
    scope: Scope,
    listed: RwSignal<Vec<Program>>,
    unsaved: Unsaved,
    on_deleted: Callback<()>,
) -> AnyView {
    let pauses = PausesCard::new(Everyone::of(scope.clone()));
    let deletion = Deletion::new(scope.api.clone(), "programs", scope.program.clone(), on_deleted);
    let changes = Changes::new(&scope, listed);
    let (Changes { editor, conflict, task, .. }, has_changes) = (changes.clone(), changes.any());
    unsaved.watch(has_changes);
    translated(move || {
        let (saving, settling) = (changes.clone(), changes.clone());
        let reminder = live(move || match has_changes.get() {
            true => text("unsaved", tr!("console-programs-unsaved-changes")),
            false => nothing(),
        });
        let program = scope.program.clone();
        let id = move || fixed_field(tr!("console-programs-id-in-the-api"), program.to_string());
        let actions = vec![Button::primary(tr!("common-save")).submit(), reminder, task.status()];
        let deleting = match scope.rights.manages_programs() {
            true => deletion.draw(tr!("console-programs-delete"), tr!("console-programs-delete-warning")),
            false => nothing(),
        };
        vec![
            layout(editor, &scope, id, actions, move || saving.save()),
            group("halves", vec![pauses.draw(), deleting]),
            conflict_dialog(conflict, move |keep, theirs| settling.settle(keep, theirs)),
        ]
        .into_any()
    })
}

pub fn create(scope: Scope, unsaved: Unsaved) -> AnyView {
    let start = Rules { name: String::new(), time_zone: scope.rules.time_zone.clone(), ..Rules::daily() };
    let (editor, task) = (Editor::new(start.clone()), Task::default());
    editor.draft.write().user_access = None;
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
                match saving::create(&api, &format!("/programs/{program}"), &rules).await? {
                    None => refuse(Mistake::id_taken()),
                    Some(_) if id.is_disposed() => {}
                    Some(stored) if stored.is_live => {
                        unsaved.forget();
                        Screen::Programs.of(&program).open();
                    }
                    Some(_) => return Ok(tr!("console-saving-not-live")),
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
        layout(editor, &scope, id_field, actions, save)
    })
}

fn layout(
    editor: Editor,
    scope: &Scope,
    id: impl Fn() -> AnyView + Send + 'static,
    actions: Vec<AnyView>,
    save: impl Fn() + 'static,
) -> AnyView {
    let may_edit = scope.rights.manages_programs();
    let sections = live(move || {
        editor.replaced.track();
        let sections = untrack(|| {
            vec![
                sections::basics(editor, id()),
                extras::cards(editor, &[Extra::Schedule, Extra::Goal, Extra::LateEvents]),
                sections::for_users(editor),
                extras::cards(editor, &[Extra::Reminders, Extra::Pauses, Extra::UserEdits, Extra::Items]),
                rewards::rewards(editor),
                extras::cards(editor, &[Extra::Counting, Extra::Boosts]),
                sections::make_ups(editor),
                sections::freezes(editor),
                if may_edit { extras::adder(editor) } else { nothing() },
            ]
        });
        tag("fieldset").class("stack").with_if(!may_edit, "disabled", "").holding(sections)
    });
    let columns = group("program", vec![sections, preview::preview(editor, scope.today)]);
    if !may_edit {
        return vec![hint(tr!("console-programs-read-only")), columns].into_any();
    }
    form(vec![columns, group("actions save-bar", actions)], save)
}
