//! The chart of each day's check-ins, new users and make-ups.

use daybit_api::stats::DayStats;
use daybit_web::ui::empty_state;
use daybit_web::{format, tr};
use leptos::prelude::*;

use super::chart::{Chart, Series};

pub fn check_ins(days: &[DayStats], distinct: u32) -> AnyView {
    if days.iter().all(|day| day.count == 0 && day.made_up == 0) {
        return empty_state("bars", tr!("console-overview-empty"), Vec::new());
    }
    let each = |figure: fn(&DayStats) -> u32| days.iter().map(|day| figure(day).into()).collect();
    let chart = Chart {
        name: tr!("console-overview-chart"),
        dates: days.iter().map(|day| day.date).collect(),
        series: vec![
            Series {
                class: "count",
                name: tr!("console-overview-checked-in"),
                values: each(|day| day.count),
            },
            Series { class: "new", name: tr!("console-overview-new"), values: each(|day| day.new) },
            Series {
                class: "made-up",
                name: tr!("console-overview-made-up"),
                values: each(|day| day.made_up),
            },
        ],
        layers: vec![
            ("made-up", each(|day| day.count + day.made_up)),
            ("count", each(|day| day.count)),
            ("new", each(|day| day.new)),
        ],
    };
    chart.draw(tr!("console-overview-distinct-users", distinct = format::number(distinct.into())))
}
