//! The retention table, with each cell shaded by its share.

use daybit_api::stats::{Cohort, CohortKind, Retention};
use daybit_core::stats::Unit;
use daybit_view::shares::Share;
use daybit_web::format::{self, Formatter};
use daybit_web::tr;
use daybit_web::ui::{empty_state, hint, nothing};
use leptos::prelude::*;

use crate::tables::{cell, scrolling_table, table_row};

/// Up to 52 days or weeks fit within a year, so their dates are clear without one.
const MOST_ROWS_WITHOUT_YEAR: usize = 52;

pub struct HeatMap<'a> {
    pub retention: &'a Retention,
    pub unit: Unit,
    pub cohort: CohortKind,
    /// How many periods at the end of each row are not over yet, or are cut short by the range.
    pub unfinished: usize,
    pub as_counts: bool,
}

impl HeatMap<'_> {
    pub fn draw(&self) -> AnyView {
        // Rows from before the program's first user say nothing.
        let Some(first) = self.retention.cohorts.iter().position(|cohort| cohort.size > 0) else {
            return empty_state("cohorts", tr!("console-retention-empty"), Vec::new());
        };
        let cohorts = &self.retention.cohorts[first..];
        let starts = match self.unit {
            Unit::Month => Formatter::of_dates(&[("year", "numeric"), ("month", "short")]),
            _ if cohorts.len() <= MOST_ROWS_WITHOUT_YEAR => Formatter::of_short_dates(),
            _ => Formatter::of_dates_with_year(),
        };
        let mut head = vec![tr!("console-retention-cohort"), tr!("console-retention-users")];
        head.extend((1..cohorts.len()).map(|later| self.column_name(later)));
        let mut rows = vec![self.overall_row(cohorts)];
        rows.extend(cohorts.iter().map(|cohort| self.row(starts.date(cohort.start), cohort)));

        let meaning = tr!("console-retention-cells-hint");
        let unfinished = tr!("console-retention-unfinished-hint");
        let table = scrolling_table("heat-map", tr!("console-retention-table"), head, rows);
        vec![table, hint(meaning), if self.unfinished > 0 { hint(unfinished) } else { nothing() }].into_any()
    }

    fn column_name(&self, later: usize) -> String {
        match self.unit {
            Unit::Day => tr!("console-retention-days-later", later),
            Unit::Week => tr!("console-retention-weeks-later", later),
            Unit::Month => tr!("console-retention-months-later", later),
        }
    }

    fn overall_row(&self, cohorts: &[Cohort]) -> AnyView {
        // An active user is in several cohorts, so a sum of their counts is no number of people.
        let as_counts = self.as_counts && self.cohort == CohortKind::New;
        let shares = (1..cohorts.len()).map(|later| Share::overall(cohorts, later, self.unfinished));
        let cells = shares.map(|share| shaded(share, false, as_counts));
        table_row(
            tr!("console-retention-overall"),
            std::iter::once(cell(format::number(self.retention.users.into()))).chain(cells).collect(),
        )
    }

    fn row(&self, title: String, cohort: &Cohort) -> AnyView {
        let periods = cohort.retained.len();
        let cells = (1..periods).map(|later| {
            shaded(Share::of(cohort, later), later + self.unfinished >= periods, self.as_counts)
        });
        table_row(title, std::iter::once(cell(format::number(cohort.size.into()))).chain(cells).collect())
    }
}

fn shaded(share: Option<Share>, unfinished: bool, as_counts: bool) -> AnyView {
    let Some(share) = share else { return cell(String::new()) };
    let ([retained, size], percent) =
        ([share.retained, share.size].map(|users| format::number(users as i64)), share.percent());
    let (class, title) = (if unfinished { "unfinished" } else { "heat" }, format!("{retained} / {size}"));
    let shown = if as_counts { retained } else { format!("{percent}%") };
    view! { <td class=class title=title style=("--percent", percent.to_string())>{shown}</td> }.into_any()
}
