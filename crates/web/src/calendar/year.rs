//! One year at a glance, with weeks as columns.

use daybit_core::DateRange;
use leptos::prelude::*;

use super::{Record, grid, pager};
use crate::format::{self, Formatter};
use crate::tr;
use crate::ui::{group, live, text};

#[component]
pub fn YearMap(record: Signal<Record>) -> impl IntoView {
    let years_back = RwSignal::new(0);
    let step = Callback::new(move |years: i32| years_back.set(years_back.get() - years));

    let map = live(move || {
        let record = record.get();
        let year = grid::year_of(grid::add_months(record.today, -12 * years_back.get()));
        let title = Formatter::of_dates(&[("year", "numeric")]).date(year.from);
        let done = record.done_in(year).map(format::days).unwrap_or_default();
        let label = tr!("Done in {title}: {done}", "{title}已签到：{done}");

        let day = |date| {
            let class = if year.contains(date) { record.look(date).class() } else { "padding" };
            view! { <i class=class title=date.to_string()></i> }.into_any()
        };
        let shown = DateRange::new(year.from.week_start(record.week_starts_on), year.to);
        let days: Vec<_> = shown.dates().map(day).collect();
        let names = Formatter::of_dates(&[("month", "short")]);
        let months = grid::months_of_year(year.from).map(|month| text("", names.date(month.first())));
        let picture = vec![group("days", days), group("months", months.collect())];

        let back = (tr!("Previous year", "上一年"), record.expected.from < year.from);
        let on = (tr!("Next year", "下一年"), year.to < record.today);
        let picture = view! { <div role="img" aria-label=label>{picture}</div> };
        vec![pager(title, done, back, on, step), picture.into_any()].into_any()
    });
    group("card year", vec![map])
}
