//! The chart of what rewards paid each day: points, or one of the items.

use std::collections::BTreeSet;

use daybit_api::stats::DayPaid;
use daybit_core::Rules;
use daybit_web::ui::{card, group, hint, live, nothing, tabs};
use daybit_web::{format, points, tr};
use leptos::prelude::*;

use super::chart::{Chart, Series};

/// It is left out for a program that has no rewards, and paid none in these days.
pub fn payouts(days: &[DayPaid], rules: &Rules) -> AnyView {
    let (title, series) = (tr!("console-overview-paid-by-day"), series(days, rules));
    if series.is_empty() {
        return if rules.rewards.is_some() {
            card(title, vec![hint(tr!("console-overview-nothing-paid"))])
        } else {
            nothing()
        };
    }
    let (chosen, dates) = (RwSignal::new(0), days.iter().map(|day| day.date).collect::<Vec<_>>());
    let names: Vec<_> = series.iter().map(|series| series.name.clone()).collect();
    let choice = live(move || match names.len() {
        1 => nothing(),
        _ => tabs(tr!("console-overview-prize"), names.clone(), chosen.get(), move |at| chosen.set(at)),
    });
    let chart = live(move || {
        let shown: Series = series[chosen.get()].clone();
        let total = format::number(shown.values.iter().sum());
        let (name, layers) = (tr!("console-overview-paid-chart"), vec![(shown.class, shown.values.clone())]);
        Chart { name, dates: dates.clone(), series: vec![shown], layers }
            .draw(tr!("console-overview-paid-in-all", total))
    });
    card(title, vec![choice, group("stack chart-place", vec![chart])])
}

/// Points and then each item, leaving out what was never paid.
fn series(days: &[DayPaid], rules: &Rules) -> Vec<Series> {
    let points = (points::name(), days.iter().map(|day| day.points).collect::<Vec<_>>());
    let items: BTreeSet<_> = days.iter().flat_map(|day| day.items.iter().map(|(item, _)| item)).collect();
    let items = items.into_iter().map(|item| {
        let name = rules.items.get(item).map_or(item, |it| &it.label).to_owned();
        (name, days.iter().map(|day| day.items.count(item)).collect())
    });
    let paid =
        std::iter::once(points).chain(items).filter(|(_, values)| values.iter().any(|&value| value > 0));
    paid.map(|(name, values)| Series { class: "paid", name, values }).collect()
}
