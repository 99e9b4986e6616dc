//! How users stand now, and how many came in the days, weeks and months up to now.

use daybit_api::stats::{Dates, Standings};
use daybit_core::{DateRange, Weekday};
use daybit_web::api::Reply;
use daybit_web::format::{self, Formatter};
use daybit_web::tr;
use daybit_web::ui::{group, hint, remote, text};
use futures::future::{try_join, try_join4};
use leptos::prelude::*;

use super::streaks::streak_lengths;
use crate::fields::named_group;
use crate::operator_api::StatsApi;
use crate::range::days_through;
use crate::scope::Scope;

struct Actives {
    range: DateRange,
    count: u32,
}

pub fn figures(scope: &Scope, dates: Dates) -> AnyView {
    let (stats, week_starts_on) = (scope.stats(), scope.rules.week_starts_on);
    let tiles = remote(
        async move || {
            let last_whole_day = days_through(dates.earliest - 1, 1);
            try_join(
                try_join(stats.now(), actives(&stats, last_whole_day)),
                periods(&stats, dates, week_starts_on),
            )
            .await
        },
        |((now, day), periods)| {
            let labels = [
                tr!("console-overview-this-week"),
                tr!("console-overview-this-month"),
                tr!("console-overview-weekly-actives"),
                tr!("console-overview-monthly-actives"),
            ];
            let mut tiles = standing_tiles(now);
            tiles.push(range_tile(tr!("console-overview-daily-actives"), day));
            tiles.extend(labels.into_iter().zip(periods).map(|(label, actives)| range_tile(label, actives)));
            vec![group("tiles", tiles), streak_lengths(now)].into_any()
        },
    );
    group("tiles-place", vec![tiles])
}

async fn actives(stats: &StatsApi, range: DateRange) -> Reply<Actives> {
    Ok(Actives { range, count: stats.active(range).await? })
}

/// The calendar week and month, and then the last 7 days and the last 30.
async fn periods(stats: &StatsApi, dates: Dates, week_starts_on: Weekday) -> Reply<[Actives; 4]> {
    let so_far = |period: DateRange| actives(stats, DateRange::new(period.from, period.to.min(dates.latest)));
    let last = |count| actives(stats, days_through(dates.latest, count));
    let (week, month) = (DateRange::week_of(dates.today, week_starts_on), dates.today.month().range());
    Ok(try_join4(so_far(week), so_far(month), last(7), last(30)).await?.into())
}

fn standing_tiles(now: &Standings) -> Vec<AnyView> {
    vec![
        tile(
            "card tile lead",
            tr!("console-overview-today"),
            now.done_today,
            tr!("console-overview-today-hint"),
        ),
        tile("card tile", tr!("console-overview-at-risk"), now.at_risk, tr!("console-overview-at-risk-hint")),
        tile(
            "card tile",
            tr!("console-overview-streaks-alive"),
            now.streaks_alive,
            tr!("console-overview-streaks-hint"),
        ),
    ]
}

fn range_tile(label: String, &Actives { range, count }: &Actives) -> AnyView {
    let [from, to] = [range.from, range.to].map(|date| Formatter::of_short_dates().date(date));
    tile("card tile", label, count, if from == to { from } else { format!("{from} – {to}") })
}

fn tile(class: &'static str, label: String, count: u32, below: String) -> AnyView {
    let value = group("reading", vec![text("value", format::number(count.into()))]);
    named_group(class, label.clone(), vec![text("label", label), value, hint(below)])
}
