//! Asks before the operator leaves a form that has unsaved changes.

use daybit_web::browser::listen;
use daybit_web::tr;
use leptos::prelude::*;

#[derive(Clone, Copy)]
pub struct Unsaved {
    /// The signal is disposed of with its form, and then counts as no changes.
    has_changes: StoredValue<Option<Signal<bool>>>,
    /// Fires when the operator has chosen to stay.
    pub stayed: Trigger,
}

impl Unsaved {
    pub fn guard_tab() -> Self {
        let unsaved = Self { has_changes: StoredValue::new(None), stayed: Trigger::new() };
        listen("beforeunload", move |event| {
            if unsaved.any() {
                event.prevent_default();
            }
        });
        unsaved
    }

    pub fn watch(self, has_changes: Signal<bool>) {
        self.has_changes.set_value(Some(has_changes));
    }

    pub fn forget(self) {
        self.has_changes.set_value(None);
    }

    pub fn may_leave(self) -> bool {
        let question = tr!("console-unsaved-question");
        let leaves = !self.any() || window().confirm_with_message(&question).unwrap_or(true);
        if leaves {
            self.forget();
        } else {
            self.stayed.notify();
        }
        leaves
    }

    fn any(self) -> bool {
        self.has_changes.get_value().and_then(|changes| changes.try_get_untracked()).unwrap_or(false)
    }
}
