//! The selected range as form fields: the keyboard's way to what dragging does.

use daybit_core::Date;
use daybit_web::format::Formatter;
use daybit_web::timeline::{Selection, Slots, Times};
use daybit_web::tr;
use daybit_web::ui::{Button, group, live, nothing, select};
use leptos::prelude::*;

use super::editor::Editor;

pub fn range_form(editor: Editor) -> AnyView {
    let fields = live(move || {
        editor.range().map_or_else(nothing, |(selected, slots)| fields(editor, selected, slots))
    });
    let actions = vec![
        Button::new(tr!("timelines-mark-range")).on_press(move || editor.set_range(true)),
        Button::new(tr!("timelines-clear-range")).on_press(move || editor.set_range(false)),
        editor.task.status(),
    ];
    group("range-editor", vec![group("fields", vec![fields]), group("actions", actions)])
}

fn fields(editor: Editor, selected: Selection, slots: Slots) -> AnyView {
    let week = editor.days.get();
    let times = Times::new(&week.time_zone);
    let dial = times.dial(slots.day);
    let (date, first, last) = (selected.date, selected.first(), selected.last());
    let choose = move |date: Date, anchor, head| editor.selection.set(Some(Selection { date, anchor, head }));

    let days: Vec<_> =
        week.days.iter().rev().map(|day| (day.date, Slots::of(day, week.now).latest())).collect();
    let short_dates = Formatter::of_short_dates();
    let names = days.iter().map(|&(date, _)| short_dates.date(date)).collect();
    let day_index = days.iter().position(|&(day, _)| day == date).unwrap_or(0);
    let spans = || (0..=slots.latest()).map(|slot| slots.span(slot, slot));
    let starts = spans().map(|span| times.say(&dial, span.start)).collect();
    let ends = spans().map(|span| times.say(&dial, span.end)).collect();
    vec![
        select(tr!("timelines-day"), names, day_index, move |index| {
            let (date, latest) = days[index];
            choose(date, first.min(latest), last.min(latest));
        }),
        select(tr!("timelines-from"), starts, first, move |slot| choose(date, slot, last.max(slot))),
        select(tr!("timelines-to"), ends, last, move |slot| choose(date, first.min(slot), slot)),
    ]
    .into_any()
}
