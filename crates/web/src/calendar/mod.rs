//! A user's days, as a month and as a year.

mod month;
mod record;
mod week;
mod year;

use daybit_core::{Date, DateRange};
use leptos::prelude::*;

pub use month::MonthCalendar;
pub use record::{Look, Record};
pub use week::last_seven_days;
pub use year::YearMap;

use crate::tr;
use crate::ui::{Button, group, tag, text};

impl Look {
    fn class(self) -> &'static str {
        match self {
            Self::CheckedIn => "checked-in",
            Self::MadeUp => "made-up",
            Self::Excused => "excused",
            Self::Rest => "rest",
            Self::Paused => "paused",
            Self::Pending => "pending",
            Self::Missed => "missed",
            Self::Open => "open",
            Self::Future => "future",
            Self::Outside => "outside",
            Self::Unknown => "unknown",
        }
    }

    pub fn name(self) -> String {
        match self {
            Self::CheckedIn => tr!("calendar-checked-in"),
            Self::MadeUp => tr!("calendar-made-up"),
            Self::Excused => tr!("calendar-excused"),
            Self::Rest => tr!("calendar-rest"),
            Self::Paused => tr!("calendar-paused"),
            Self::Pending => tr!("calendar-waiting-to-be-sent"),
            Self::Missed => tr!("calendar-missed"),
            Self::Open => tr!("calendar-not-checked-in-yet"),
            Self::Future => tr!("calendar-still-to-come"),
            Self::Outside => tr!("calendar-no-record"),
            Self::Unknown => tr!("calendar-not-loaded"),
        }
    }
}

impl Record {
    /// The classes of a day in a row of these days, which join into a band where they continue a run.
    fn class_among(&self, date: Date, row: DateRange) -> String {
        let is_in_run = |date| row.contains(date) && date <= self.today && self.look(date).continues_run();
        let mut class = self.look(date).class().to_owned();
        for (neighbour, more) in [(date - 1, " after"), (date + 1, " before")] {
            class += if is_in_run(date) && is_in_run(neighbour) { more } else { "" };
        }
        class
    }
}

fn legend(record: &Record) -> AnyView {
    let entry = |look: Look| group(look.class(), vec![text("mark", String::new()), text("", look.name())]);
    group("legend", record.looks().into_iter().map(entry).collect())
}

/// A title with buttons that step back and forth. The title is read out when it changes.
fn pager(
    title: String,
    note: String,
    back: (String, bool),
    on: (String, bool),
    step: Callback<i32>,
) -> AnyView {
    let button = |icon, (label, possible): (String, bool), by| {
        Button::icon_only(icon, label).disabled(!possible).on_press(move || step.run(by))
    };
    let title = tag("h2").with("aria-live", "polite").saying(title);
    group("pager", vec![title, text("hint", note), button("left", back, -1), button("right", on, 1)])
}
