//! Dates, times and amounts in the current language.

use daybit_core::{Date, DateRange, Instant, Month, Rules};

use crate::browser::object;
pub use crate::points::amount as points;
use crate::zone::DateTimeFormat;
use crate::{language, tr};

/// Making one is slow and using it is quick, so keep it for a whole list.
pub struct Formatter(Option<DateTimeFormat>);

impl Formatter {
    /// `fields` are options of `Intl.DateTimeFormat`.
    pub fn new(zone: &str, fields: &[(&str, &str)]) -> Self {
        let zone = [("timeZone", zone)];
        let options: Vec<_> = zone.iter().chain(fields).map(|&(name, value)| (name, value.into())).collect();
        Self(DateTimeFormat::new(&language::locale(), &object(&options)).ok())
    }

    /// For dates, which are in no zone.
    pub fn of_dates(fields: &[(&str, &str)]) -> Self {
        Self::new("UTC", fields)
    }

    /// "Jun 2"
    pub fn of_short_dates() -> Self {
        Self::of_dates(&[("month", "short"), ("day", "numeric")])
    }

    /// "Jun 2, 2025"
    pub fn of_dates_with_year() -> Self {
        Self::of_dates(&[("dateStyle", "medium")])
    }

    pub fn of_full_dates() -> Self {
        Self::of_dates(&[("dateStyle", "full")])
    }

    pub fn of_times(zone: &str) -> Self {
        Self::new(zone, &[("timeStyle", "short")])
    }

    /// "21:30", as on a strip's scale.
    pub fn of_24_hours(zone: &str) -> Self {
        Self::new(zone, &[("timeStyle", "short"), ("hourCycle", "h23")])
    }

    pub fn instant(&self, at: Instant) -> String {
        self.0.as_ref().map_or_else(|| at.to_string(), |format| format.format(at.epoch_ms() as f64))
    }

    pub fn date(&self, date: Date) -> String {
        self.instant(Instant::utc_midnight(date))
    }
}

/// "June 2"
pub fn date(date: Date) -> String {
    Formatter::of_dates(&[("month", "long"), ("day", "numeric")]).date(date)
}

/// "June 2 – June 9", or one date.
pub fn dates(days: DateRange) -> String {
    let (from, to) = (date(days.from), date(days.to));
    if days.from == days.to { from } else { tr!("dates", from, to) }
}

/// "June 2" for one date, and "3 days" for several.
pub fn date_or_count(dates: &[Date]) -> String {
    if let &[only] = dates { date(only) } else { days(dates.len() as u32) }
}

/// "Mon, Jun 2"
pub fn weekday_and_date(date: Date) -> String {
    Formatter::of_dates(&[("weekday", "short"), ("month", "short"), ("day", "numeric")]).date(date)
}

/// "June 2025"
pub fn month(month: Month) -> String {
    Formatter::of_dates(&[("year", "numeric"), ("month", "long")]).date(month.first())
}

/// "Jun 2, 9:30 AM"
pub fn moment(at: Instant, zone: &str) -> String {
    let fields = [("month", "short"), ("day", "numeric"), ("hour", "numeric"), ("minute", "2-digit")];
    Formatter::new(zone, &fields).instant(at)
}

/// "12,345"
pub fn number(value: i64) -> String {
    tr!("number", value)
}

/// "+10" or "−20"
pub fn signed(value: i64) -> String {
    format!("{}{}", if value < 0 { "−" } else { "+" }, number(value.abs()))
}

pub fn days(count: u32) -> String {
    tr!("days", count)
}

/// "2 h 15 min"
pub fn duration(minutes: u32) -> String {
    match (minutes / 60, minutes % 60) {
        (0, minutes) => tr!("minutes", minutes),
        (hours, 0) => tr!("hours", hours),
        (hours, minutes) => tr!("hours-and-minutes", hours, minutes),
    }
}

/// The name that the operator gave. Only the one that `daily` starts with has a translation.
pub fn program_name(rules: &Rules) -> String {
    if rules.name == "Daily check-in" { tr!("daily-program") } else { rules.name.clone() }
}
