//! Selecting along a strip. A finger that only scrolls past it selects nothing.

use daybit_core::Date;
use leptos::prelude::*;
use web_sys::{Element, PointerEvent};

use super::{Selection, Slots};

/// How far sideways a pointer moves before it is taken to be dragging.
const SLACK_PX: i32 = 8;

#[derive(Clone, Copy)]
pub struct Drag {
    selection: RwSignal<Option<Selection>>,
    grip: StoredValue<Option<Grip>>,
}

#[derive(Clone, Copy)]
struct Grip {
    x: i32,
    is_dragging: bool,
    /// Put back if the browser takes the gesture for scrolling after all.
    before: Option<Selection>,
}

impl Drag {
    pub fn new(selection: RwSignal<Option<Selection>>) -> Self {
        Self { selection, grip: StoredValue::new(None) }
    }

    /// Takes each pointer event of the strip of `date`.
    pub fn follow(self, event: &PointerEvent, date: Date, slots: Slots) {
        let (strip, x) = (event_target::<Element>(event), event.offset_x());
        let select = |from| {
            let [anchor, head] = [from, x].map(|x| slots.at(x, strip.client_width()));
            self.selection.set(Some(Selection { date, anchor, head }));
        };
        self.grip.set_value(match (&*event.type_(), self.grip.get_value()) {
            ("pointerdown", _) if event.button() == 0 => {
                _ = strip.set_pointer_capture(event.pointer_id());
                Some(Grip { x, is_dragging: false, before: self.selection.get() })
            }
            ("pointermove", Some(grip)) if grip.is_dragging || (x - grip.x).abs() > SLACK_PX => {
                select(grip.x);
                Some(Grip { is_dragging: true, ..grip })
            }
            ("pointerup", Some(grip)) => {
                select(grip.x);
                None
            }
            ("pointercancel", Some(grip)) => {
                self.selection.set(grip.before);
                None
            }
            (_, grip) => grip,
        });
    }
}
