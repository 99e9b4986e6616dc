//! Figures by day as bars, with a reading of the day under the pointer and the same figures as a table.

use daybit_core::Date;
use daybit_view::plot::{GRID_STEPS, Plot};
use daybit_web::format::{self, Formatter};
use daybit_web::tr;
use daybit_web::ui::{group, hint, live, text};
use leptos::prelude::*;
use web_sys::{Element, PointerEvent};

use crate::tables::{cell, disclosure, scrolling_table, table_row};

#[derive(Clone)]
pub struct Series {
    pub class: &'static str,
    pub name: String,
    /// One for each date.
    pub values: Vec<i64>,
}

#[derive(Clone)]
pub struct Chart {
    /// For those who cannot see it.
    pub name: String,
    /// At least one.
    pub dates: Vec<Date>,
    pub series: Vec<Series>,
    /// Each layer's class and the heights of its bars, from the back to the front.
    pub layers: Vec<(&'static str, Vec<i64>)>,
}

impl Chart {
    /// `summary` stands below it.
    pub fn draw(self, summary: String) -> AnyView {
        let pointed = RwSignal::new(None::<usize>);
        let table = disclosure(tr!("console-overview-show-as-a-table"), self.table());
        let (picture, last) = (self.picture(pointed), self.dates.len() - 1);
        let reading = live(move || self.reading(pointed.get().unwrap_or(last)));
        vec![reading, picture, group("chart-foot", vec![table, hint(summary)])].into_any()
    }

    fn reading(&self, at: usize) -> AnyView {
        let key = |Series { class, name, values }: &Series| {
            group(class, vec![text("hint", name.clone()), text("amount", format::number(values[at]))])
        };
        let date = text("amount", format::weekday_and_date(self.dates[at]));
        group("chart-key", std::iter::once(date).chain(self.series.iter().map(key)).collect())
    }

    fn picture(&self, pointed: RwSignal<Option<usize>>) -> AnyView {
        let (count, dates) = (self.dates.len(), Formatter::of_short_dates());
        let plot =
            Plot::new(count, self.layers.iter().flat_map(|(_, heights)| heights).copied().max().unwrap_or(0));
        let level = |step| text("", format::number(plot.top / GRID_STEPS * step));
        let levels = group("levels", (0..=GRID_STEPS).rev().map(level).collect());
        let date = |at: usize| {
            view! { <span style=("--at", at.to_string())>{dates.date(self.dates[at])}</span> }.into_any()
        };
        let axis = group("axis", plot.labelled_days().map(date).collect());
        let point = move |event: PointerEvent| {
            let width = event_target::<Element>(&event).client_width().max(1) as usize;
            pointed.set(Some((event.offset_x().max(0) as usize * count / width).min(count - 1)));
        };
        let cursor = move || pointed.get().map(|at| view! { <i style=("--at", at.to_string())></i> });
        let layers: Vec<_> = self
            .layers
            .iter()
            .map(|(class, heights)| view! { <path class=*class d=plot.bars(heights) /> })
            .collect();
        view! {
            <div class="chart" role="img" aria-label=self.name.clone() style=("--days", count.to_string())>
                {levels}
                <div class="plot" on:pointermove=point on:pointerdown=point on:mouseleave=move |_| pointed.set(None)>
                    {cursor}
                    <svg viewBox=plot.view_box() preserveAspectRatio="none">{layers}</svg>
                </div>
                {axis}
            </div>
        }
        .into_any()
    }

    fn table(&self) -> AnyView {
        let dates = Formatter::of_dates_with_year();
        let row = |(at, &date): (usize, &Date)| {
            table_row(
                dates.date(date),
                self.series.iter().map(|it| cell(format::number(it.values[at]))).collect(),
            )
        };
        let names = self.series.iter().map(|series| series.name.clone());
        let head = std::iter::once(tr!("console-overview-date")).chain(names).collect();
        scrolling_table(
            "numbers",
            self.name.clone(),
            head,
            self.dates.iter().enumerate().rev().map(row).collect(),
        )
    }
}
