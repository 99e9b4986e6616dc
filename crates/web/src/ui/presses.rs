//! The second tap of a double tap presses nothing but what the first one pressed.
//!
//! `styles/controls.css` does the other half: a button takes no press just after it has appeared.

use std::cell::RefCell;

use wasm_bindgen::JsCast;
use web_sys::{Element, MouseEvent};

use crate::browser::listen;

const DOUBLE_TAP_MS: f64 = 500.0;
const DOUBLE_TAP_PX: i32 = 24;

struct Press {
    at: f64,
    place: [i32; 2],
    /// What was pressed, and its text: after a redraw, the same element may be another button.
    control: Option<(Element, Option<String>)>,
}

thread_local! {
    static LAST: RefCell<Option<Press>> = const { RefCell::new(None) };
}

pub fn guard_presses() {
    listen("click", |event| {
        let event: MouseEvent = event.unchecked_into();
        // `detail` counts clicks, and is 0 for one that the keyboard made.
        if event.detail() == 0 {
            return;
        }
        let press = Press::of(&event);
        if LAST.with_borrow(|last| last.as_ref().is_some_and(|last| press.strays_from(last))) {
            event.prevent_default();
            event.stop_propagation();
        } else {
            LAST.set(Some(press));
        }
    });
}

/// Safari gives a button no focus when it is pressed, so this stands in for the focus.
pub(super) fn last_control() -> Option<Element> {
    LAST.with_borrow(|last| Some(last.as_ref()?.control.clone()?.0))
}

impl Press {
    fn of(event: &MouseEvent) -> Self {
        let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
        let control = target.and_then(|target| target.closest("button, a, td").ok()?);
        Self {
            at: event.time_stamp(),
            place: [event.client_x(), event.client_y()],
            control: control.map(|control| (control.clone(), control.text_content())),
        }
    }

    fn strays_from(&self, first: &Self) -> bool {
        let is_near = (0..2).all(|axis| (self.place[axis] - first.place[axis]).abs() <= DOUBLE_TAP_PX);
        let is_second = is_near && self.at - first.at < DOUBLE_TAP_MS;
        is_second && self.control.is_some() && self.control != first.control
    }
}
