//! The edits of an existing program, from the form to the server.

use daybit_api::Name;
use daybit_api::definitions::Program;
use daybit_core::Rules;
use daybit_web::api::{Api, Reply};
use daybit_web::tr;
use daybit_web::ui::Task;
use leptos::prelude::*;

use super::editor::Editor;
use crate::conflict::Keep;
use crate::fields::show_mistake;
use crate::saving::{self, Conflict};
use crate::scope::Scope;

#[derive(Clone)]
pub struct Changes {
    api: Api,
    program: Name,
    listed: RwSignal<Vec<Program>>,
    /// The rules that the form's edits start from.
    saved: RwSignal<Rules>,
    pub editor: Editor,
    pub conflict: RwSignal<Option<Conflict<Rules>>>,
    pub task: Task,
}

impl Changes {
    /// `listed` is kept up to date with what is saved.
    pub fn new(scope: &Scope, listed: RwSignal<Vec<Program>>) -> Self {
        Self {
            api: scope.api.clone(),
            program: scope.program.clone(),
            listed,
            saved: RwSignal::new(scope.rules.clone()),
            editor: Editor::new(scope.rules.clone()),
            conflict: RwSignal::new(None),
            task: Task::default(),
        }
    }

    pub fn any(&self) -> Signal<bool> {
        let Self { editor, saved, .. } = *self;
        Signal::derive(move || editor.rules() != Ok(saved.get()))
    }

    pub fn save(&self) {
        match self.editor.rules() {
            Ok(rules) => self.task.run(self.clone().send(self.saved.get(), rules)),
            Err(_) => show_mistake(),
        }
    }

    pub fn settle(&self, keep: Keep, theirs: Rules) {
        let Ok(mine) = self.editor.rules() else { return show_mistake() };
        let Some(joined) = keep.join(&self.saved.get(), &mine, &theirs) else { return };
        self.editor.show(joined);
        self.list(&theirs);
        self.saved.set(theirs);
        if keep == Keep::Mine {
            self.save();
        }
    }

    async fn send(self, before: Rules, rules: Rules) -> Reply<String> {
        let path = format!("/programs/{}", self.program);
        let stored = match saving::change(&self.api, &path, &before, &rules).await? {
            Ok(stored) => stored,
            Err(conflict) => {
                self.conflict.set(Some(conflict));
                return Ok(String::new());
            }
        };
        self.list(&stored.rules);
        // The reply also has what others changed meanwhile. That is shown only if nothing has been typed since.
        let shows_stored =
            stored.rules != rules && !self.saved.is_disposed() && self.editor.rules().as_ref() == Ok(&rules);
        if shows_stored {
            self.editor.show(stored.rules.clone());
        }
        self.editor.draft.update(|draft| draft.fix_ids_saved_in(&stored.rules));
        self.saved.set(if shows_stored { stored.rules.clone() } else { rules });
        Ok(stored.message(tr!("console-programs-saved")))
    }

    fn list(&self, rules: &Rules) {
        self.listed.update(|all| {
            all.iter_mut()
                .filter(|one| one.program == self.program)
                .for_each(|one| one.rules = rules.clone());
        });
    }
}
