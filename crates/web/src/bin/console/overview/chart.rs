//! Each day's counts as bars, with a reading of the day under the pointer and the same figures as a table.

use daybit_api::stats::DayStats;
use daybit_web::format::{self, Formatter};
use daybit_web::tr;
use daybit_web::ui::{empty_state, group, hint, live, nothing, text};
use leptos::prelude::*;
use web_sys::{Element, PointerEvent};

use super::plot::{GRID_STEPS, Plot};
use crate::tables::{cell, disclosure, scrolling_table, table_row};

const SERIES_CLASSES: [&str; 3] = ["count", "new", "made-up"];

fn series_names() -> [String; 3] {
    [tr!("console-overview-checked-in"), tr!("console-overview-new"), tr!("console-overview-made-up")]
}

fn series_values(day: &DayStats) -> [String; 3] {
    [day.count, day.new, day.made_up].map(|value| format::number(value.into()))
}

pub fn chart(days: &[DayStats], distinct: u32) -> AnyView {
    if days.iter().all(|day| day.count == 0 && day.made_up == 0) {
        return empty_state("bars", tr!("console-overview-empty"), Vec::new());
    }
    let (pointed, all) = (RwSignal::new(None::<usize>), days.to_vec());
    let reading =
        live(move || pointed.get().and_then(|at| all.get(at)).or(all.last()).map_or_else(nothing, reading));
    let distinct = format::number(distinct.into());
    let total = hint(tr!("console-overview-distinct-users", distinct));
    let table = disclosure(tr!("console-overview-show-as-a-table"), table(days));
    vec![reading, picture(days, pointed), group("chart-foot", vec![table, total])].into_any()
}

fn reading(day: &DayStats) -> AnyView {
    let series = SERIES_CLASSES.into_iter().zip(series_names()).zip(series_values(day));
    let keys =
        series.map(|((class, name), value)| group(class, vec![text("hint", name), text("amount", value)]));
    group(
        "chart-key",
        std::iter::once(text("amount", format::weekday_and_date(day.date))).chain(keys).collect(),
    )
}

fn picture(days: &[DayStats], pointed: RwSignal<Option<usize>>) -> AnyView {
    let (plot, count, dates) = (Plot::new(days), days.len(), Formatter::of_short_dates());
    let level = |step: u32| text("", format::number((plot.top / GRID_STEPS * step).into()));
    let levels = group("levels", (0..=GRID_STEPS).rev().map(level).collect());
    let date = |(at, day): (usize, &DayStats)| {
        view! { <span style=("--at", at.to_string())>{dates.date(day.date)}</span> }.into_any()
    };
    let axis = group("axis", plot.labelled_days().map(date).collect());
    let point = move |event: PointerEvent| {
        let width = event_target::<Element>(&event).client_width().max(1) as usize;
        pointed.set(Some((event.offset_x().max(0) as usize * count / width).min(count - 1)));
    };
    let cursor = live(move || {
        pointed.get().map_or_else(nothing, |at| view! { <i style=("--at", at.to_string())></i> }.into_any())
    });
    let name = tr!("console-overview-chart");
    view! {
        <div class="chart" role="img" aria-label=name style=("--days", count.to_string())>
            {levels}
            <div class="plot" on:pointermove=point on:pointerdown=point on:mouseleave=move |_| pointed.set(None)>
                {cursor}
                <svg viewBox=plot.view_box() preserveAspectRatio="none">
                    <path class="made-up" d=plot.bars(|day| day.count + day.made_up) />
                    <path class="count" d=plot.bars(|day| day.count) />
                    <path class="new" d=plot.bars(|day| day.new) />
                </svg>
            </div>
            {axis}
        </div>
    }
    .into_any()
}

fn table(days: &[DayStats]) -> AnyView {
    let dates = Formatter::of_dates_with_year();
    let row = |day: &DayStats| table_row(dates.date(day.date), series_values(day).map(cell).into());
    let head = std::iter::once(tr!("console-overview-date")).chain(series_names()).collect();
    scrolling_table(
        "numbers",
        tr!("console-overview-counts-by-day"),
        head,
        days.iter().rev().map(row).collect(),
    )
}
