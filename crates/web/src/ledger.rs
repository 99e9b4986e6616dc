//! The ledger, as a history that a person can read.

use daybit_api::check_ins::LedgerPage;
use daybit_core::{Entry, EntryKind, Excuse};
use leptos::prelude::*;

use crate::api::MemberApi;
use crate::format::{self, Formatter};
use crate::tr;
use crate::ui::{Button, Task, empty_state, group, hint, icon, live, nothing, remote, tag, text};

/// Loads the newest entries, and older ones on request. `with_ids` also shows callers' own ids for their entries.
#[component]
pub fn Ledger(member: MemberApi, #[prop(optional)] with_ids: bool) -> impl IntoView {
    let first = member.clone();
    remote(async move || first.ledger(None).await, move |page| pages(member.clone(), page.clone(), with_ids))
}

fn pages(member: MemberApi, first: LedgerPage, with_ids: bool) -> AnyView {
    if first.entries.is_empty() {
        let message = tr!("ledger-empty");
        return empty_state("history", message, Vec::new());
    }
    let (loaded, task) = (RwSignal::new(first), Task::default());
    let load_older = move || {
        let (member, mut all) = (member.clone(), loaded.get());
        task.run(async move {
            let older = member.ledger(all.next_cursor.as_deref()).await?;
            all.entries.extend(older.entries);
            loaded.set(LedgerPage { next_cursor: older.next_cursor, ..all });
            Ok(String::new())
        });
    };
    let list = live(move || {
        let LedgerPage { entries, next_cursor } = loaded.get();
        let dates = Formatter::of_full_dates();
        let mut days: Vec<_> = by_date(entries)
            .chunk_by(|a, b| a.date == b.date)
            .map(|entries| day(entries, &dates, with_ids))
            .collect();
        days.extend(next_cursor.map(|_| Button::new(tr!("ledger-show-older")).on_press(load_older.clone())));
        days.into_any()
    });
    group("ledger", vec![list, task.status()])
}

/// Latest date first. The ledger is in order of time, in which a make-up comes after later days.
fn by_date(entries: Vec<Entry>) -> Vec<Entry> {
    // Nearly all are in order already, and the library's stable sort is a large download.
    let mut sorted: Vec<Entry> = Vec::with_capacity(entries.len());
    for entry in entries {
        sorted.insert(sorted.partition_point(|other| other.date >= entry.date), entry);
    }
    sorted
}

fn day(entries: &[Entry], dates: &Formatter, with_ids: bool) -> AnyView {
    let title = entries.first().map(|entry| dates.date(entry.date)).unwrap_or_default();
    let rows: Vec<_> = entries.iter().map(|entry| row(entry, with_ids)).collect();
    vec![tag("h3").saying(title), tag("ul").holding(rows)].into_any()
}

fn row(entry: &Entry, with_ids: bool) -> AnyView {
    let words = vec![
        text("", describe(entry)),
        entry.note.clone().map_or_else(nothing, hint),
        entry.reference.clone().filter(|_| with_ids).map_or_else(nothing, |id| text("hint id", id)),
        hint(format::moment(entry.at, &entry.time_zone)),
    ];
    let points = match entry.points {
        0 => nothing(),
        points => text(if points > 0 { "amount gain" } else { "amount" }, format::signed(points)),
    };
    tag("li").holding(vec![icon(icon_of(entry.kind)), group("words", words), points])
}

pub fn describe(entry: &Entry) -> String {
    let (count, zone) = (entry.days.unwrap_or(0), &entry.time_zone);
    let days = format::days(count);
    match entry.kind {
        EntryKind::CheckIn => tr!("ledger-checked-in"),
        EntryKind::MakeUp => tr!("ledger-made-up"),
        EntryKind::Undo => tr!("ledger-undone"),
        EntryKind::Excused => match entry.excuse {
            Some(Excuse::Freeze) => tr!("ledger-excused-by-freeze"),
            Some(Excuse::Travel) => {
                tr!("ledger-excused-by-travel")
            }
            Some(Excuse::Repair) => tr!("ledger-excused-by-operator"),
            _ => tr!("ledger-excused"),
        },
        EntryKind::Repair => tr!("ledger-repaired"),
        EntryKind::Import => tr!("ledger-imported", days),
        EntryKind::StreakBroken => {
            tr!("ledger-streak-broken", days)
        }
        EntryKind::ZoneChange => {
            let start = entry.day_starts_at.unwrap_or_default().to_string();
            tr!("ledger-clock-changed", start, zone)
        }
        EntryKind::FreezeEarned => tr!("ledger-freeze-earned"),
        EntryKind::FreezeLost => {
            tr!("ledger-freeze-lost")
        }
        EntryKind::FreezeBought => tr!("ledger-freeze-bought"),
        EntryKind::Grant => crate::points::granted(),
        EntryKind::Spend => crate::points::spent(),
        reward => reward_name(reward, count),
    }
}

/// What a reward is for. `threshold` is its number of days.
pub fn reward_name(kind: EntryKind, threshold: u32) -> String {
    let days = format::days(threshold);
    match kind {
        EntryKind::Streak => tr!("ledger-streak-reward", threshold),
        EntryKind::WeekTotal => tr!("ledger-week-reward", days),
        EntryKind::MonthTotal => tr!("ledger-month-reward", days),
        EntryKind::Total => tr!("ledger-total-reward", days),
        EntryKind::Daily => tr!("ledger-daily-reward"),
        _ => tr!("ledger-other"),
    }
}

fn icon_of(kind: EntryKind) -> &'static str {
    use EntryKind::*;
    match kind {
        CheckIn | Activity => "check",
        MakeUp | Repair | Undo | Import | Pause | PauseEnded | OpeningBalance => "history",
        Excused | FreezeEarned | FreezeLost | FreezeBought | FreezeReturned => "freeze",
        StreakBroken | StreakMended => "flame",
        ZoneChange => "globe",
        Streak | WeekTotal | MonthTotal | Total => "trophy",
        Daily | Grant | Spend | Unknown => "coin",
    }
}
