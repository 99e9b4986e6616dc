//! Ranges of dates, as the operator picks them.

use daybit_core::stats::{MAX_RANGE_DAYS, validate_range};
use daybit_core::{Date, DateRange};
use daybit_web::ui::{group, live, notice};
use daybit_web::{format, tr};
use leptos::prelude::*;
use serde::{Deserialize, Serialize};

use crate::fields::Input;

/// The `count` days that end with `last`.
pub fn days_through(last: Date, count: u32) -> DateRange {
    DateRange::new(last - (count as i32 - 1), last)
}

/// Two date fields, which may be half typed.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct TypedRange {
    pub from: String,
    pub to: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum BadRange {
    Unfinished,
    Backwards,
    TooLong,
}

impl From<DateRange> for TypedRange {
    fn from(range: DateRange) -> Self {
        Self { from: range.from.to_string(), to: range.to.to_string() }
    }
}

impl TypedRange {
    pub fn parse(&self) -> Result<DateRange, BadRange> {
        let date = |typed: &str| typed.parse().map_err(|_| BadRange::Unfinished);
        let range = DateRange::new(date(&self.from)?, date(&self.to)?);
        let fault = if range.to < range.from { BadRange::Backwards } else { BadRange::TooLong };
        validate_range(range, "to").map(|()| range).map_err(|_| fault)
    }
}

impl BadRange {
    pub fn message(self) -> String {
        match self {
            Self::Unfinished => tr!("console-range-fill-in-both-dates"),
            Self::Backwards => tr!("console-range-backwards"),
            Self::TooLong => {
                let most = format::days(MAX_RANGE_DAYS);
                tr!("console-range-too-long", most)
            }
        }
    }

    pub fn notice(self) -> AnyView {
        notice("alert", self.message(), Vec::new())
    }
}

#[derive(Clone, Copy)]
pub struct RangePicker {
    typed: RwSignal<TypedRange>,
    /// Only this redraws the fields, since a redraw would clear a half-typed date.
    replaced: Trigger,
    pub range: Memo<Result<DateRange, BadRange>>,
}

impl RangePicker {
    pub fn new(range: DateRange) -> Self {
        let typed = RwSignal::new(TypedRange::from(range));
        Self { typed, replaced: Trigger::new(), range: Memo::new(move |_| typed.read().parse()) }
    }

    pub fn set(self, range: DateRange) {
        self.typed.set(range.into());
        self.replaced.notify();
    }

    pub fn fields(self) -> AnyView {
        live(move || {
            self.replaced.track();
            let TypedRange { from, to } = self.typed.get_untracked();
            let fields = vec![
                Input::date(tr!("console-range-from"), &from)
                    .on_input(move |from| self.typed.write().from = from),
                Input::date(tr!("console-range-to"), &to).on_input(move |to| self.typed.write().to = to),
            ];
            group("dates", fields)
        })
    }
}
