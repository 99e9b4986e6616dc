//! A strip for each day, with its ranges and total in words.

use daybit_api::timelines::{SlotDay, SlotDays};
use daybit_core::Instant;
use daybit_core::timeline::Span;
use leptos::prelude::*;
use web_sys::PointerEvent;

use super::drag::Drag;
use super::{Selection, Slots, Times};
use crate::format;
use crate::tr;
use crate::ui::{group, hint, live, tag, text};

/// Where dragging along a strip puts what it selects.
pub type Editing = Option<RwSignal<Option<Selection>>>;

/// Newest first.
#[component]
pub fn Strips(days: RwSignal<SlotDays>, #[prop(default = None)] selection: Editing) -> impl IntoView {
    let drag = selection.map(Drag::new);
    let rows = live(move || {
        let SlotDays { time_zone, now, days } = days.get();
        let times = Times::new(&time_zone);
        let row = |day| row(day, Slots::of(day, now), &times, selection, drag);
        days.iter().rev().map(row).collect::<Vec<_>>().into_any()
    });
    group("strips", vec![rows])
}

fn row(day: &SlotDay, slots: Slots, times: &Times, selection: Editing, drag: Option<Drag>) -> AnyView {
    let dial = times.dial(slots.day);
    let in_words = |span: &Span| format!("{}–{}", times.say(&dial, span.start), times.say(&dial, span.end));
    let ranges: Vec<_> = day.ranges.as_slice().iter().map(in_words).collect();
    let hour = |(at, hour): (Instant, i64)| {
        view! { <span style=("--at", slots.position(at))>{hour.to_string()}</span> }.into_any()
    };
    let hours: Vec<_> = dial.hours().into_iter().map(hour).collect();
    let total =
        if ranges.is_empty() { tr!("timelines-nothing-marked") } else { format::duration(day.minutes_on) };
    let parts = vec![
        text("date", format::weekday_and_date(day.date)),
        text(if ranges.is_empty() { "hint" } else { "amount" }, total),
        strip(day, slots, selection, drag),
        tag("div").class("hours").with("aria-hidden", "true").holding(hours),
        hint(ranges.join(&tr!("common-list-separator"))),
    ];
    group("strip-row", parts)
}

fn strip(day: &SlotDay, slots: Slots, selection: Editing, drag: Option<Drag>) -> AnyView {
    let date = day.date;
    let selected = move || selection?.get().filter(|selected| selected.date == date);
    let bar = |class: &'static str, span: Span| {
        let (from, to) = (slots.position(span.start), slots.position(span.end));
        view! { <i class=class style=("--from", from) style=("--to", to)></i> }.into_any()
    };
    let mut bars: Vec<_> = slots.still_to_come().map(|span| bar("later", span)).into_iter().collect();
    bars.extend(day.ranges.as_slice().iter().map(|&span| bar("on", span)));
    bars.extend(selected().map(|selected| bar("selected", slots.span(selected.first(), selected.last()))));

    let follow = move |event: PointerEvent| {
        if let Some(drag) = drag {
            drag.follow(&event, date, slots);
        }
    };
    view! {
        <div
            class=if selection.is_some() { "strip editable" } else { "strip" }
            data-date=date.to_string()
            on:pointerdown=follow
            on:pointermove=follow
            on:pointerup=follow
            on:pointercancel=follow
        >
            {bars}
        </div>
    }
    .into_any()
}
