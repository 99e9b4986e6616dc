//! One month, as a grid with a single tab stop.

use daybit_core::{Date, DateRange};
use daybit_view::grid;
use leptos::prelude::*;
use leptos::task::{spawn_local, tick};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, KeyboardEvent, MouseEvent};

use super::{Record, legend, pager};
use crate::format::{self, Formatter};
use crate::tr;
use crate::ui::{group, live, tag, text};

#[component]
pub fn MonthCalendar(
    record: Signal<Record>,
    /// Called with any day up to today.
    on_choose: Callback<Date>,
    /// Ends the name of a day of [`Record::offered`], as in "can be made up".
    offer: String,
) -> impl IntoView {
    // Until the user moves, the cursor follows today, also into a new month.
    let moved_to = RwSignal::new(None);
    let cursor = move || moved_to.get().unwrap_or_else(|| record.get().today);
    let move_to = move |date: Date| {
        let record = record.get();
        let date = date.min(record.reach().to).max(record.reach().from);
        moved_to.set((date != record.today).then_some(date));
    };
    let choose = move |date| {
        if date <= record.get().today {
            on_choose.run(date);
        }
    };
    let on_key = move |event: KeyboardEvent| {
        let key = event.key();
        if event.alt_key() || event.ctrl_key() || event.meta_key() {
            return;
        } else if key == "Enter" || key == " " {
            choose(cursor());
        } else if let Some(date) =
            grid::after_key(&key, event.shift_key(), cursor(), record.get().week_starts_on)
        {
            move_to(date);
            spawn_local(focus_cursor(event_target(&event)));
        } else {
            return;
        }
        event.prevent_default();
    };
    let on_click = move |event: MouseEvent| {
        if let Some(date) = date_of_cell(&event_target(&event)) {
            move_to(date);
            choose(date);
        }
    };
    let step = Callback::new(move |months| move_to(grid::add_months(cursor(), months)));

    let calendar = live(move || {
        let (record, cursor) = (record.get(), cursor());
        let (month, reach) = (cursor.month(), record.reach());
        let cells = Cells { record: &record, cursor, offer: &offer, names: Formatter::of_full_dates() };
        let weeks: Vec<_> =
            grid::weeks_of_month(month, record.week_starts_on).map(|week| cells.row(week)).collect();
        let head = weekday_names(DateRange::week_of(cursor, record.week_starts_on));
        let table = view! {
            <table role="grid" aria-label=format::month(month) on:keydown=on_key on:click=on_click>
                {vec![tag("thead").around(head), tag("tbody").holding(weeks)]}
            </table>
        };
        let pager = pager(
            format::month(month),
            record.done_in(month.range()).map(format::days).unwrap_or_default(),
            (tr!("calendar-previous-month"), reach.from < month.first()),
            (tr!("calendar-next-month"), month.last() < reach.to),
            step,
        );
        vec![pager, table.into_any(), legend(&record)].into_any()
    });
    group("card month", vec![calendar])
}

struct Cells<'a> {
    record: &'a Record,
    cursor: Date,
    offer: &'a str,
    names: Formatter,
}

impl Cells<'_> {
    fn row(&self, week: DateRange) -> AnyView {
        row(week.dates().map(|date| self.cell(date, week)).collect())
    }

    fn cell(&self, date: Date, week: DateRange) -> AnyView {
        let (record, month) = (self.record, self.cursor.month().range());
        if !month.contains(date) {
            return tag("td").empty();
        }
        let (look, offered, noted) =
            (record.look(date), record.offered.contains(&date), record.noted.contains(&date));
        let mut class = record.class_among(date, week.within(month));
        for (applies, more) in [(offered, " offered"), (noted, " noted")] {
            class += if applies { more } else { "" };
        }
        let (day, status, offer) = (self.names.date(date), look.name(), self.offer);
        let name = if offered {
            tr!("calendar-offered-day", day, status, offer)
        } else {
            tr!("calendar-day", day, status)
        };
        let name = if noted { tr!("calendar-noted-day", day = name) } else { name };
        tag("td")
            .class(&class)
            .with("data-date", &date.to_string())
            .with("tabindex", if date == self.cursor { "0" } else { "-1" })
            .with("aria-label", &name)
            .with_if(date == record.today, "aria-current", "date")
            .with_if(date > record.today, "aria-disabled", "true")
            .around(text("mark", date.day().to_string()))
    }
}

fn weekday_names(week: DateRange) -> AnyView {
    let short = Formatter::of_dates(&[("weekday", &tr!("calendar-weekday-width"))]);
    row(week.dates().map(|date| tag("th").with("scope", "col").saying(short.date(date))).collect())
}

fn row(cells: Vec<AnyView>) -> AnyView {
    tag("tr").holding(cells)
}

fn date_of_cell(inside: &Element) -> Option<Date> {
    inside.closest("td").ok()??.get_attribute("data-date")?.parse().ok()
}

fn focus_cursor(inside: Element) -> impl Future<Output = ()> {
    // Found now, since turning the month may remove the cell.
    let table = inside.closest("table").ok().flatten();
    async move {
        tick().await;
        if let Some(cell) = table.and_then(|table| table.query_selector("[tabindex='0']").ok()?) {
            _ = cell.unchecked_into::<HtmlElement>().focus();
        }
    }
}
