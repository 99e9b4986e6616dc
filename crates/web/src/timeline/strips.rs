//! A strip for each day, with its ranges and total in words.

use daybit_api::timelines::{SlotDay, SlotDays};
use daybit_core::timeline::Span;
use leptos::prelude::*;
use web_sys::{Element, PointerEvent};

use super::{Selection, Slots};
use crate::format::{self, Formatter};
use crate::tr;
use crate::ui::{group, hint, live, text};

/// Where dragging along a strip puts what it selects.
pub type Editing = Option<RwSignal<Option<Selection>>>;

/// Newest first.
#[component]
pub fn Strips(days: RwSignal<SlotDays>, #[prop(default = None)] selection: Editing) -> impl IntoView {
    let rows = live(move || {
        let SlotDays { time_zone, now, days } = days.get();
        let times = Formatter::of_24_hours(&time_zone);
        let row = |day| row(day, Slots::of(day, now), &times, selection);
        days.iter().rev().map(row).collect::<Vec<_>>().into_any()
    });
    let hours = ["0", "6", "12", "18", "24"].map(|hour| text("", hour.to_owned()));
    group("strips", vec![group("hours", hours.into()), rows])
}

fn span_in_words(span: Span, times: &Formatter) -> String {
    format!("{}–{}", times.instant(span.start), times.instant(span.end))
}

fn row(day: &SlotDay, slots: Slots, times: &Formatter, selection: Editing) -> AnyView {
    let ranges: Vec<_> = day.ranges.as_slice().iter().map(|&span| span_in_words(span, times)).collect();
    let total = if ranges.is_empty() {
        tr!("Nothing marked", "没有标记")
    } else {
        format::duration(day.minutes_on)
    };
    let parts = vec![
        text("date", format::weekday_and_date(day.date)),
        text(if ranges.is_empty() { "hint" } else { "amount" }, total),
        strip(day, slots, selection),
        hint(ranges.join(&tr!(", ", "，"))),
    ];
    group("strip-row", parts)
}

fn strip(day: &SlotDay, slots: Slots, selection: Editing) -> AnyView {
    let date = day.date;
    let selected = move || selection?.get().filter(|selected| selected.date == date);
    let bar = |class: &'static str, span: Span| {
        let (from, to) = (slots.position(span.start), slots.position(span.end));
        view! { <i class=class style=("--from", from) style=("--to", to)></i> }.into_any()
    };
    let mut bars: Vec<_> = slots.still_to_come().map(|span| bar("later", span)).into_iter().collect();
    bars.extend(day.ranges.as_slice().iter().map(|&span| bar("on", span)));
    bars.extend(selected().map(|selected| bar("selected", slots.span(selected.first(), selected.last()))));

    let drag = move |event: PointerEvent, starts: bool| {
        let (Some(selection), strip) = (selection, event_target::<Element>(&event)) else { return };
        if starts && event.button() == 0 {
            _ = strip.set_pointer_capture(event.pointer_id());
        }
        if strip.has_pointer_capture(event.pointer_id()) {
            let head = slots.at(event.offset_x(), strip.client_width());
            let anchor = selected().filter(|_| !starts).map_or(head, |selected| selected.anchor);
            selection.set(Some(Selection { date, anchor, head }));
        }
    };
    view! {
        <div
            class=if selection.is_some() { "strip editable" } else { "strip" }
            data-date=date.to_string()
            on:pointerdown=move |event| drag(event, true)
            on:pointermove=move |event| drag(event, false)
        >
            {bars}
        </div>
    }
    .into_any()
}
