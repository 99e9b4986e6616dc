//! Make-ups, and what follows when the server has marked a day as done.

use daybit_api::UserId;
use daybit_api::check_ins::CheckInReply;
use daybit_core::{Date, DayStatus, Entry, EntryKind};
use daybit_web::api::Reply;
use leptos::prelude::*;

use super::{Account, Outcome, Snapshot};
use crate::host;

impl Account {
    pub async fn make_up(self, dates: Vec<Date>) -> Reply<String> {
        let (member, mut entries) = (self.member(), Vec::new());
        for &date in &dates {
            // A refusal means that the page's figures were out of date.
            let reply = member.make_up(date).insist().await.inspect_err(|_| self.refresh())?;
            entries.extend(self.complete(reply, EntryKind::MakeUp).await);
        }
        self.outcome.set(Some(Outcome::Done { made_up: dates, entries }));
        Ok(String::new())
    }

    /// Shows the day as done, tells the host, and gives what the check-in or make-up added to the ledger.
    pub(super) async fn complete(self, reply: CheckInReply, kind: EntryKind) -> Vec<Entry> {
        let CheckInReply { date, created, mut entries, summary, .. } = reply;
        let made_up = kind == EntryKind::MakeUp;
        if let Some(shown) = self.snapshot_of(&summary.program) {
            // A summary holds only the current month.
            if date.month() != summary.month.month {
                let mut snapshot = Snapshot::clone(&shown);
                snapshot.history.set(date, if made_up { DayStatus::MadeUp } else { DayStatus::CheckedIn });
                self.set_snapshot(snapshot);
            }
            self.take_in_summary(summary.clone());
        }
        if !created {
            // The first reply was lost, and a repeat does not say what it paid.
            let ledger = self.api().member(&summary.program, UserId::ME).ledger_of(date).await;
            entries = ledger.map(|page| added_with(kind, page.entries)).unwrap_or_default();
        }
        if self.is_signed_in() {
            host::announce(date, made_up, entries.iter().map(|entry| entry.points.max(0)).sum(), &summary);
        }
        entries
    }
}

/// The newest entry of this kind and what it earned, oldest first, out of a day's ledger.
fn added_with(kind: EntryKind, newest_first: Vec<Entry>) -> Vec<Entry> {
    let Some(cause) = newest_first.iter().position(|entry| entry.kind == kind) else { return Vec::new() };
    let at = newest_first[cause].at;
    let is_earned = |entry: &&Entry| entry.at == at && entry.reference.is_none();
    newest_first[..=cause].iter().rev().take_while(is_earned).cloned().collect()
}
