//! Who keeps coming: cohorts by day, week or month.

mod heat_map;

use daybit_api::stats::{CohortKind, Dates};
use daybit_core::stats::{MAX_COHORTS, Unit};
use daybit_core::{Date, DateRange, Weekday};
use daybit_view::shares;
use daybit_web::language::translated;
use daybit_web::tr;
use daybit_web::ui::{group, live, notice, remote, tabs};
use leptos::prelude::*;

use self::heat_map::HeatMap;
use crate::fields::choice;
use crate::range::{RangePicker, days_through};
use crate::scope::Scope;

const UNITS: [Unit; 3] = [Unit::Day, Unit::Week, Unit::Month];

#[derive(Clone, Copy)]
struct Choices {
    unit: RwSignal<Unit>,
    cohort: RwSignal<CohortKind>,
    as_counts: RwSignal<bool>,
    picker: RangePicker,
}

pub fn retention(scope: Scope, dates: Dates) -> AnyView {
    let choices = Choices {
        unit: RwSignal::new(Unit::Day),
        cohort: RwSignal::new(CohortKind::New),
        as_counts: RwSignal::new(false),
        picker: RangePicker::new(usual_range(Unit::Day, dates.latest, scope.rules.week_starts_on)),
    };
    translated(move || {
        group("card", vec![toolbar(&scope, dates, choices), table(scope.clone(), dates, choices)])
    })
}

/// As many periods as fit a screen.
fn usual_range(unit: Unit, today: Date, week_starts_on: Weekday) -> DateRange {
    match unit {
        Unit::Day => days_through(today, 14),
        Unit::Week => DateRange::new(today.week_start(week_starts_on) - 7 * 11, today),
        Unit::Month => DateRange::new((today.month() - 5).first(), today),
    }
}

fn toolbar(scope: &Scope, dates: Dates, Choices { unit, cohort, as_counts, picker }: Choices) -> AnyView {
    let ranges = UNITS.map(|unit| usual_range(unit, dates.latest, scope.rules.week_starts_on));
    let units = live(move || {
        let names = vec![
            tr!("console-retention-days"),
            tr!("console-retention-weeks"),
            tr!("console-retention-months"),
        ];
        let chosen = UNITS.iter().position(|&one| one == unit.get()).unwrap_or(0);
        tabs(tr!("console-retention-period"), names, chosen, move |index| {
            // Dates that the operator chose stay.
            if picker.range.get() == Ok(ranges[chosen]) {
                picker.set(ranges[index]);
            }
            unit.set(UNITS[index]);
        })
    });
    let cohorts = [
        (CohortKind::New, tr!("console-retention-new-users")),
        (CohortKind::Active, tr!("console-retention-active-users")),
    ];
    let forms = [(false, tr!("console-retention-percentages")), (true, tr!("console-retention-counts"))];
    let selects = vec![
        choice(tr!("console-retention-cohort"), cohorts, &cohort.get(), move |kind| cohort.set(kind)),
        choice(tr!("console-retention-show"), forms, &as_counts.get(), move |counts| as_counts.set(counts)),
    ];
    group("toolbar", vec![units, group("dates", selects), picker.fields()])
}

fn table(scope: Scope, dates: Dates, choices: Choices) -> AnyView {
    live(move || {
        let (stats, unit, cohort) = (scope.stats(), choices.unit.get(), choices.cohort.get());
        let range = match choices.picker.range.get() {
            Ok(range) => range,
            Err(bad) => return bad.notice(),
        };
        // Periods that have not begun get no rows, so they must not count towards the limit.
        let range = DateRange::new(range.from, range.to.min(dates.latest).max(range.from));
        let week_starts_on = scope.rules.week_starts_on;
        if unit.periods(range, week_starts_on).len() > MAX_COHORTS {
            let message = tr!("console-retention-too-many-rows", most = MAX_COHORTS);
            return notice("alert", message, Vec::new());
        }
        let is_cut_short = shares::is_cut_short(unit, range, week_starts_on);
        remote(
            async move || stats.retention(range, unit, cohort).await,
            move |retention| {
                let (retention, unfinished) =
                    (retention.clone(), shares::unfinished(&retention.cohorts, is_cut_short));
                live(move || {
                    HeatMap {
                        retention: &retention,
                        unit,
                        cohort,
                        unfinished,
                        as_counts: choices.as_counts.get(),
                    }
                    .draw()
                })
            },
        )
    })
}
