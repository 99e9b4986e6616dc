//! A user's days, as a month and as a year.

mod grid;
mod month;
mod record;
mod year;

use leptos::prelude::*;

pub use month::MonthCalendar;
pub use record::{Look, Record};
pub use year::YearMap;

use crate::tr;
use crate::ui::{Button, group, text};

impl Look {
    fn class(self) -> &'static str {
        match self {
            Self::CheckedIn => "checked-in",
            Self::MadeUp => "made-up",
            Self::Excused => "excused",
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
            Self::CheckedIn => tr!("checked in", "已签到"),
            Self::MadeUp => tr!("made up", "已补签"),
            Self::Excused => tr!("excused", "已豁免"),
            Self::Pending => tr!("waiting to be sent", "等待发送"),
            Self::Missed => tr!("missed", "漏签"),
            Self::Open => tr!("not checked in yet", "尚未签到"),
            Self::Future => tr!("still to come", "未到"),
            Self::Outside => tr!("no record", "无记录"),
            Self::Unknown => tr!("not loaded", "未加载"),
        }
    }
}

fn legend() -> AnyView {
    let entry = |look: Look| group(look.class(), vec![text("mark", String::new()), text("", look.name())]);
    group("legend", [Look::CheckedIn, Look::MadeUp, Look::Excused, Look::Missed].map(entry).into())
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
    let title = view! { <h2 aria-live="polite">{title}</h2> }.into_any();
    group("pager", vec![title, text("hint", note), button("left", back, -1), button("right", on, 1)])
}
