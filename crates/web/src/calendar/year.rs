//! One year at a glance, with weeks as columns.

use daybit_core::DateRange;
use daybit_view::grid;
use leptos::prelude::*;

use super::{Record, pager};
use crate::format::{self, Formatter};
use crate::tr;
use crate::ui::{group, live, tag, text};

#[component]
pub fn YearMap(record: Signal<Record>) -> impl IntoView {
    let years_back = RwSignal::new(0);
    let step = Callback::new(move |years: i32| years_back.set(years_back.get() - years));

    let map = live(move || {
        let record = record.get();
        let year = grid::year_of(grid::add_months(record.today, -12 * years_back.get()));
        let title = Formatter::of_dates(&[("year", "numeric")]).date(year.from);
        let done = record.done_in(year).map(format::days).unwrap_or_default();
        let label = tr!("calendar-done-in", title, done);

        let july = (year.from.month() + 6).first();
        let halves = [DateRange::new(year.from, july - 1), DateRange::new(july, year.to)];
        let picture = Vec::from(halves.map(|days| half(&record, days)));

        let back = (tr!("calendar-previous-year"), record.expected.from < year.from);
        let on = (tr!("calendar-next-year"), year.to < record.today);
        let picture = tag("div").with("role", "img").with("aria-label", &label).holding(picture);
        vec![pager(title, done, back, on, step), picture].into_any()
    });
    group("card year", vec![map])
}

/// The halves stand side by side, or one above the other where a whole year would be too small to read.
fn half(record: &Record, range: DateRange) -> AnyView {
    let day = |date| {
        let class = if range.contains(date) { record.look(date).class() } else { "padding" };
        tag("i").class(class).with_if(range.contains(date), "title", &date.to_string()).empty()
    };
    let shown = DateRange::new(range.from.week_start(record.week_starts_on), range.to);
    let names = Formatter::of_dates(&[("month", "short")]);
    let months = (0..6).map(|later| text("", names.date((range.from.month() + later).first())));
    group("half", vec![group("days", shown.dates().map(day).collect()), group("months", months.collect())])
}
