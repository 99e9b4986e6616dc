//! The last seven days, in a row.

use daybit_core::DateRange;
use leptos::prelude::*;

use super::Record;
use crate::format::{self, Formatter};
use crate::tr;
use crate::ui::{tag, text};

pub fn last_seven_days(record: &Record) -> AnyView {
    let (days, letters) =
        (DateRange::new(record.today - 6, record.today), Formatter::of_dates(&[("weekday", "narrow")]));
    let day = |date| {
        let name =
            tr!("calendar-day", day = format::weekday_and_date(date), status = record.look(date).name());
        let mark = tag("span").class("mark").with("aria-hidden", "true").saying(letters.date(date));
        let day = tag("li").class(&record.class_among(date, days));
        day.with_if(date == record.today, "aria-current", "date").holding(vec![mark, text("unseen", name)])
    };
    tag("ol")
        .class("week")
        .with("aria-label", &tr!("calendar-last-seven-days"))
        .holding(days.dates().map(day).collect())
}
