//! How the last check-in or make-up went.

use daybit_core::{Date, Entry, EntryKind};
use daybit_web::api::Failure;
use daybit_web::ledger::{changes, describe};
use daybit_web::ui::paragraph;
use daybit_web::{format, tr};
use leptos::prelude::*;

use crate::account::{Account, Outcome, Snapshot};

pub fn in_words(account: Account, snapshot: &Snapshot) -> Option<AnyView> {
    let (class, words) = match account.outcome_of(snapshot) {
        Some(Outcome::Failed(failure)) => ("error", tr!("hero-not-checked-in", why = failure.message())),
        Some(Outcome::Done { made_up, entries }) => ("paid", gains(&made_up, &entries)),
        None if account.has_waiting_taps(snapshot) => match account.trouble.get()? {
            Failure::Unreachable => ("", tr!("hero-waits-for-network")),
            _ => ("", tr!("hero-waits-for-server")),
        },
        None => match snapshot.recent_freezes()[..] {
            [] => return None,
            [date] => ("paid", tr!("hero-freeze-used", date = format::date(date))),
            ref dates => ("paid", tr!("hero-freezes-used", days = format::days(dates.len() as u32))),
        },
    };
    Some(paragraph(class, words))
}

pub fn is_milestone(account: Account, snapshot: &Snapshot) -> bool {
    let is_threshold = |entry: &Entry| pays(entry) && entry.kind != EntryKind::Daily;
    matches!(account.outcome_of(snapshot), Some(Outcome::Done { entries, .. }) if entries.iter().any(is_threshold))
}

fn pays(entry: &Entry) -> bool {
    entry.points > 0 || entry.items.iter().any(|(_, count)| count > 0)
}

fn gains(made_up: &[Date], entries: &[Entry]) -> String {
    let gain = |entry: &Entry| match entry.kind {
        EntryKind::FreezeEarned | EntryKind::FreezeLost => Some(describe(entry)),
        _ => pays(entry).then(|| {
            let gained: Vec<_> = changes(entry).into_iter().map(|(words, _)| words).collect();
            format!("{} {}", describe(entry), gained.join(" · "))
        }),
    };
    let mut parts: Vec<_> = entries.iter().filter_map(gain).collect();
    if !made_up.is_empty() {
        parts.insert(0, tr!("hero-made-up", date = format::date_or_count(made_up)));
    } else if parts.is_empty() {
        parts.push(tr!("hero-done-for-today"));
    }
    parts.join(" · ")
}
