//! The headline figures, and the check-ins and payouts of each day of a range.

mod chart;
mod check_ins;
mod figures;
mod payouts;
mod streaks;

use daybit_api::stats::Dates;
use daybit_web::language::translated;
use daybit_web::ui::{card, group, live, nothing, remote, tabs};
use daybit_web::{format, tr};
use futures::future::try_join;
use leptos::prelude::*;

use crate::range::{RangePicker, days_through};
use crate::scope::Scope;

const PRESET_DAYS: [u32; 4] = [7, 30, 90, 365];

pub fn overview(scope: Scope, dates: Dates) -> AnyView {
    let picker = RangePicker::new(days_through(dates.latest, 90));
    translated(move || {
        vec![figures::figures(&scope, dates), by_day(&scope, dates, picker), paid(scope.clone(), picker)]
            .into_any()
    })
}

fn by_day(scope: &Scope, dates: Dates, picker: RangePicker) -> AnyView {
    let (stats, presets) = (scope.stats(), PRESET_DAYS.map(|count| days_through(dates.latest, count)));
    let presets = live(move || {
        let chosen = presets.iter().position(|&preset| picker.range.get() == Ok(preset));
        let names = PRESET_DAYS.map(format::days).into();
        tabs(tr!("console-overview-range"), names, chosen.unwrap_or(usize::MAX), move |at| {
            picker.set(presets[at])
        })
    });
    let chart = live(move || match (picker.range.get(), stats.clone()) {
        (Err(bad), _) => bad.notice(),
        (Ok(range), stats) => remote(
            async move || try_join(stats.daily(range), stats.active(range)).await,
            |(daily, distinct)| check_ins::check_ins(&daily.days, *distinct),
        ),
    });
    let parts =
        vec![group("toolbar", vec![presets, picker.fields()]), group("stack chart-place", vec![chart])];
    card(tr!("console-overview-check-ins-by-day"), parts)
}

fn paid(scope: Scope, picker: RangePicker) -> AnyView {
    live(move || {
        let (stats, rules) = (scope.stats(), scope.rules.clone());
        picker.range.get().map_or_else(
            |_| nothing(),
            |range| {
                remote(
                    async move || stats.paid(range).await,
                    move |paid| payouts::payouts(&paid.days, &rules),
                )
            },
        )
    })
}
