//! The ledger, as a history that a person can read.

use daybit_api::check_ins::LedgerPage;
use daybit_core::{Entry, EntryKind, Excuse};
use leptos::prelude::*;

use crate::api::MemberApi;
use crate::format::{self, Formatter};
use crate::ui::{Button, Task, empty_state, group, hint, icon, live, remote, tag, text};
use crate::{prize, tr};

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
    let mut words = vec![text("", describe(entry))];
    if let Some(base) = entry.base {
        let factors: Vec<_> = entry.boosts.iter().map(prize::factor).collect();
        words.push(hint(tr!("ledger-boosted", base, factors = factors.join(" "))));
    }
    words.extend(entry.note.clone().map(hint));
    words.extend(entry.reference.clone().filter(|_| with_ids).map(|id| text("hint id", id)));
    let moment = format::moment(entry.happened_at.unwrap_or(entry.at), &entry.time_zone);
    words.push(hint(match &entry.actor {
        Some(actor) => tr!("ledger-by", moment, actor),
        None => moment,
    }));
    let amount =
        |(words, count): (String, i64)| text(if count > 0 { "amount gain" } else { "amount" }, words);
    let amounts = group("amounts", changes(entry).into_iter().map(amount).collect());
    tag("li").holding(vec![icon(icon_of(entry.kind)), group("words", words), amounts])
}

/// What the entry added or took, each in words and as its count: "+10", "¥5 coupon +1".
pub fn changes(entry: &Entry) -> Vec<(String, i64)> {
    let mut changes = Vec::new();
    let mut add = |label: String, count: i64| {
        let change = format::signed(count);
        if count != 0 {
            changes
                .push((if label.is_empty() { change } else { tr!("ledger-change", label, change) }, count));
        }
    };
    add(String::new(), entry.points);
    for (name, count) in entry.items.iter() {
        add(prize::label(name), count);
    }
    add(tr!("ledger-freezes"), entry.freezes.unwrap_or(0).into());
    changes
}

pub fn describe(entry: &Entry) -> String {
    let (count, zone) = (entry.days.unwrap_or(0), &entry.time_zone);
    let days = format::days(count);
    let is_only_points = entry.items.is_empty() && entry.freezes.is_none();
    match entry.kind {
        EntryKind::CheckIn => tr!("ledger-checked-in"),
        EntryKind::MakeUp => tr!("ledger-made-up"),
        EntryKind::Undo => tr!("ledger-undone"),
        EntryKind::Excused => match entry.excuse {
            Some(Excuse::Freeze) => tr!("ledger-excused-by-freeze"),
            Some(Excuse::Travel) => tr!("ledger-excused-by-travel"),
            Some(Excuse::Repair) => tr!("ledger-excused-by-operator"),
            _ => tr!("ledger-excused"),
        },
        EntryKind::Repair => tr!("ledger-repaired"),
        EntryKind::Import => tr!("ledger-imported", days),
        EntryKind::StreakBroken => tr!("ledger-streak-broken", days),
        EntryKind::ZoneChange => {
            let start = entry.day_starts_at.unwrap_or_default().to_string();
            tr!("ledger-clock-changed", start, zone)
        }
        EntryKind::FreezeEarned => tr!("ledger-freeze-earned"),
        EntryKind::FreezeLost => tr!("ledger-freeze-lost"),
        EntryKind::FreezeBought => tr!("ledger-freeze-bought"),
        EntryKind::FreezeReturned => tr!("ledger-freeze-returned"),
        EntryKind::Grant if is_only_points => crate::points::granted(),
        EntryKind::Spend if is_only_points => crate::points::spent(),
        EntryKind::Grant => tr!("ledger-granted"),
        EntryKind::Spend => tr!("ledger-spent"),
        EntryKind::OpeningBalance => tr!("ledger-opening-balance"),
        EntryKind::Activity => tr!("ledger-activity", amount = entry.amount.unwrap_or(1)),
        EntryKind::Pause => tr!("ledger-pause", dates = entry.pause.map(format::dates).unwrap_or_default()),
        EntryKind::PauseEnded => tr!("ledger-pause-ended"),
        EntryKind::StreakMended => tr!("ledger-streak-mended", days),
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
        CheckIn => "check",
        MakeUp | Repair | Undo | Import => "history",
        Excused | FreezeEarned | FreezeLost | FreezeBought | FreezeReturned => "freeze",
        StreakBroken | StreakMended => "flame",
        Activity => "plus",
        Pause | PauseEnded => "pause",
        ZoneChange => "globe",
        Streak | WeekTotal | MonthTotal | Total => "trophy",
        Daily | Grant | Spend | OpeningBalance | Unknown => "coin",
    }
}
