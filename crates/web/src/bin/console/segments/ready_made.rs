//! The questions that most operators ask. None of them takes a user for absent on a day that is not over for them.

use daybit_api::stats::Dates;
use daybit_core::{DateRange, Weekday};
use daybit_web::tr;

use super::condition::{Condition, Kind, Term};
use super::question::{Join, Question};
use crate::range::days_through;

#[derive(Clone, Copy, PartialEq)]
pub enum ReadyMade {
    Lapsed,
    AtRisk,
    OnAStreak,
    CameBack,
}

/// With the values that a new row starts with.
pub fn new_condition(term: Term, holds: bool, dates: Dates) -> Condition {
    let dates = days_through(dates.latest, 7).into();
    Condition { kind: Kind { term, holds }, dates, days: "7".to_owned(), tag: String::new() }
}

impl ReadyMade {
    pub const ALL: [Self; 4] = [Self::Lapsed, Self::AtRisk, Self::OnAStreak, Self::CameBack];

    pub fn title(self) -> String {
        match self {
            Self::Lapsed => tr!("console-segments-lapsed-this-week"),
            Self::AtRisk => tr!("console-segments-not-yet-today"),
            Self::OnAStreak => tr!("console-segments-on-a-streak"),
            Self::CameBack => tr!("console-segments-came-back"),
        }
    }

    pub fn meaning(self) -> String {
        match self {
            Self::Lapsed => tr!("console-segments-lapsed-hint"),
            Self::AtRisk => tr!("console-segments-not-yet-today-hint"),
            Self::OnAStreak => tr!("console-segments-on-a-streak-hint"),
            Self::CameBack => tr!("console-segments-came-back-hint"),
        }
    }

    pub fn question(self, dates: Dates, week_starts_on: Weekday) -> Question {
        let plain = |term, holds| new_condition(term, holds, dates);
        let counted = |term, holds, days: u32| Condition { days: days.to_string(), ..plain(term, holds) };
        let came = |holds, range: DateRange| Condition { dates: range.into(), ..plain(Term::Ever, holds) };
        let this_week = DateRange::new(dates.today.week_start(week_starts_on), dates.latest);
        let last_week = days_through(this_week.from - 1, 7);
        let conditions = match self {
            // Someone who last came on Monday has missed a day once it is Wednesday. So those who lapsed in the
            // last 7 days have been away for 2 to 8.
            Self::Lapsed => vec![
                counted(Term::Streak, false, 1),
                counted(Term::Away, true, 2),
                counted(Term::Away, false, 9),
            ],
            Self::AtRisk => vec![plain(Term::AtRisk, true)],
            Self::OnAStreak => vec![counted(Term::Streak, true, 7)],
            Self::CameBack => {
                vec![
                    came(true, days_through(last_week.from - 1, 365)),
                    came(false, last_week),
                    came(true, this_week),
                ]
            }
        };
        Question::of(Join::And, conditions)
    }
}
