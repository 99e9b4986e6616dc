//! Finds a column that tells done days from missed ones, since ignoring it would import the misses.

use anyhow::{Result, bail};

use super::filter::comparable;
use crate::table::{Row, cells};
use crate::terminal::{quote, quote_each};

/// A column with more values than this is no list of statuses.
const MOST_STATUSES: usize = 12;

/// Names are compared in small letters, without spaces, `_` and `-`.
const STATUS_ENDINGS: [&str; 8] =
    ["status", "state", "result", "outcome", "attendance", "状态", "狀態", "结果"];
const PRESENCE: [&str; 19] = [
    "present",
    "attended",
    "done",
    "complete",
    "completed",
    "finished",
    "checked",
    "checkin",
    "checkedin",
    "sign",
    "signed",
    "signin",
    "signedin",
    "success",
    "valid",
    "value",
    "签到",
    "打卡",
    "出勤",
];
const ABSENCE: [&str; 13] = [
    "absent",
    "missed",
    "skipped",
    "failed",
    "del",
    "delete",
    "deleted",
    "removed",
    "canceled",
    "cancelled",
    "revoked",
    "删除",
    "缺勤",
];
/// Values that mark a miss, whatever their column is called.
const MISSES: [&str; 20] = [
    "miss",
    "missed",
    "absent",
    "skip",
    "skipped",
    "fail",
    "failed",
    "pending",
    "incomplete",
    "not done",
    "not_done",
    "no show",
    "no_show",
    "canceled",
    "cancelled",
    "未签到",
    "未签",
    "漏签",
    "缺勤",
    "缺卡",
];

/// What a column's name says of its values.
#[derive(Clone, Copy)]
enum Meaning {
    Status,
    /// True or filled in for a done day, as `present` and `completed_at` are.
    Presence,
    /// True or filled in for a row that does not count, as `is_deleted` is.
    Absence,
    Unknown,
}

struct Watched {
    column: usize,
    heading: String,
    meaning: Meaning,
    /// Its different values, as they were first written. Collecting stops once they pass [`MOST_STATUSES`].
    values: Vec<String>,
    has_false: bool,
    has_other_than_false: bool,
}

pub struct Statuses(Vec<Watched>);

impl Statuses {
    pub fn new(columns: &[(usize, String)]) -> Self {
        let watch = |(column, heading): &(usize, String)| Watched {
            column: *column,
            heading: heading.clone(),
            meaning: meaning_of(heading),
            values: Vec::new(),
            has_false: false,
            has_other_than_false: false,
        };
        Self(columns.iter().map(watch).collect())
    }

    pub fn note(&mut self, row: &Row) {
        for watched in &mut self.0 {
            watched.note(row.cell(watched.column));
        }
    }

    /// Fails if a column suggests that some of the rows are no done days.
    pub fn finish(&self) -> Result<()> {
        let Some(Watched { heading, values, .. }) = self.0.iter().find(|watched| watched.may_mark_misses())
        else {
            return Ok(());
        };
        bail!(
            "the column {} looks like a status, with {}, so some rows may not be done days. Choose those that are \
             with --where '{heading}=VALUE', or pass --all-rows",
            quote(heading),
            quote_each(values.iter().take(5))
        )
    }
}

impl Watched {
    fn note(&mut self, text: &str) {
        if matches!(self.meaning, Meaning::Presence | Meaning::Absence) {
            let is_false = matches!(cells::boolean(text), Ok(false));
            self.has_false |= is_false;
            self.has_other_than_false |= !is_false;
        }
        if self.values.len() <= MOST_STATUSES
            && !self.values.iter().any(|value| value.eq_ignore_ascii_case(text))
        {
            self.values.push(text.to_owned());
        }
    }

    fn may_mark_misses(&self) -> bool {
        let is_list = self.values.len() <= MOST_STATUSES;
        let values: Vec<String> = self.values.iter().map(|value| comparable(value)).collect();
        let has = |wanted: &str| values.iter().any(|value| value == wanted);
        let by_name = match self.meaning {
            Meaning::Status => is_list && (values.iter().any(|value| *value != values[0]) || has("false")),
            Meaning::Presence => self.has_false,
            Meaning::Absence => self.has_other_than_false,
            Meaning::Unknown => false,
        };
        // 0 and 1 alone say nothing, since counts and codes have them too.
        let is_yes_or_no =
            self.values.iter().all(|value| cells::boolean(value).is_ok() && cells::decimal(value).is_none());
        by_name || is_list && (MISSES.into_iter().any(has) || is_yes_or_no && has("true") && has("false"))
    }
}

fn meaning_of(heading: &str) -> Meaning {
    let name = heading.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let is_one_of = |words: &[&str]| {
        let rests =
            ["", "is", "has", "was", "是否", "已"].into_iter().filter_map(|start| name.strip_prefix(start));
        let mut endings = rests.flat_map(|rest| words.iter().filter_map(move |word| rest.strip_prefix(word)));
        endings.any(|ending| ["", "at", "on", "flag", "time"].contains(&ending))
    };
    if STATUS_ENDINGS.iter().any(|ending| name.ends_with(ending)) {
        Meaning::Status
    } else if is_one_of(&PRESENCE) {
        Meaning::Presence
    } else if is_one_of(&ABSENCE) {
        Meaning::Absence
    } else {
        Meaning::Unknown
    }
}
