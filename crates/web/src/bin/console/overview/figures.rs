//! Today, and the daily, weekly and monthly actives.

use daybit_api::stats::{Dates, DayStats};
use daybit_core::DateRange;
use daybit_web::format::{self, Formatter};
use daybit_web::tr;
use daybit_web::ui::{group, hint, nothing, remote, text};
use futures::future::try_join3;
use leptos::prelude::*;

use crate::fields::named_group;
use crate::range::days_through;
use crate::reading::reading;
use crate::scope::Scope;

pub fn figures(scope: &Scope, dates: Dates) -> AnyView {
    let (stats, zone) = (scope.stats(), scope.rules.time_zone.clone());
    let two_days = days_through(dates.today, 2);
    let [week, month] = [7, 30].map(|count| days_through(dates.latest, count));
    let tiles = remote(
        async move || try_join3(stats.daily(two_days), stats.active(week), stats.active(month)).await,
        move |(daily, weekly, monthly)| match &daily.days[..] {
            [yesterday, today] => {
                let tiles = vec![
                    day_tile("card tile lead", tr!("console-overview-today"), today, zone.clone()),
                    day_tile(
                        "card tile",
                        tr!("console-overview-daily-actives"),
                        yesterday,
                        tr!("console-overview-yesterday"),
                    ),
                    range_tile(tr!("console-overview-weekly-actives"), *weekly, week),
                    range_tile(tr!("console-overview-monthly-actives"), *monthly, month),
                ];
                group("tiles", tiles)
            }
            _ => nothing(),
        },
    );
    group("tiles-place", vec![tiles])
}

fn day_tile(class: &'static str, label: String, day: &DayStats, remark: String) -> AnyView {
    let (date, new) = (Formatter::of_short_dates().date(day.date), format::number(day.new.into()));
    tile(
        class,
        label,
        day.count,
        [tr!("console-overview-new-count", new), tr!("console-overview-date-and-remark", date, remark)],
    )
}

fn range_tile(label: String, count: u32, range: DateRange) -> AnyView {
    let (dates, days) = (Formatter::of_short_dates(), format::days(range.day_count()));
    let span = format!("{} – {}", dates.date(range.from), dates.date(range.to));
    tile("card tile", label, count, [tr!("console-overview-within", days), span])
}

fn tile(class: &'static str, label: String, count: u32, [beside, below]: [String; 2]) -> AnyView {
    named_group(class, label.clone(), vec![text("label", label), reading(count, beside), hint(below)])
}
