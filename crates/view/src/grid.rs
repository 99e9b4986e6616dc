//! Where days sit in the month and year grids, and where keys lead.

use daybit_core::{Date, DateRange, Month, Weekday};

/// Always six weeks, so that the grid keeps its height.
pub fn weeks_of_month(month: Month, week_starts_on: Weekday) -> impl Iterator<Item = DateRange> {
    (0..6).map(move |week| DateRange::week_of(month.first() + 7 * week, week_starts_on))
}

pub fn year_of(date: Date) -> DateRange {
    let january = date.month() - (date.month().number() as i32 - 1);
    DateRange::new(january.first(), (january + 11).last())
}

/// The same day of another month, or that month's last.
pub fn add_months(date: Date, months: i32) -> Date {
    let month = date.month() + months;
    month.date(date.day().min(month.day_count()))
}

/// The date that a key moves the cursor to, or `None` for a key that moves nothing.
pub fn after_key(key: &str, shift: bool, from: Date, week_starts_on: Weekday) -> Option<Date> {
    let page = if shift { 12 } else { 1 };
    Some(match key {
        "ArrowLeft" => from - 1,
        "ArrowRight" => from + 1,
        "ArrowUp" => from - 7,
        "ArrowDown" => from + 7,
        "Home" => DateRange::week_of(from, week_starts_on).from.max(from.month().first()),
        "End" => DateRange::week_of(from, week_starts_on).to.min(from.month().last()),
        "PageUp" => add_months(from, -page),
        "PageDown" => add_months(from, page),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_stay_on_real_days() {
        for (key, shift, from, to) in [
            ("PageUp", false, "2028-03-31", "2028-02-29"),
            ("PageDown", true, "2028-02-29", "2029-02-28"),
            ("ArrowDown", false, "2026-12-28", "2027-01-04"),
            ("Home", false, "2025-05-02", "2025-05-01"),
            ("End", false, "2025-05-02", "2025-05-04"),
        ] {
            assert_eq!(after_key(key, shift, from.parse().unwrap(), Weekday::Monday), to.parse().ok());
        }
    }
}
