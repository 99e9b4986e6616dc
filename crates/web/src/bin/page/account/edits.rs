//! What the rules may let a user do with their own days: pause them, undo today, and write notes.

use daybit_core::{Date, DateRange};
use daybit_web::api::Reply;
use leptos::prelude::*;

use super::Account;

/// How far back the calendar marks the days that have a note. An older note still opens with its day.
const NOTED_DAYS: i32 = 365;

impl Account {
    /// Sending the same `id` again makes no second pause.
    pub async fn pause(self, id: String, days: DateRange) -> Reply<String> {
        self.change(self.member().pause(&id, days)).await?;
        self.load_edits().await;
        Ok(String::new())
    }

    pub async fn end_pause(self, id: String) -> Reply<String> {
        self.change(self.member().end_pause(&id)).await?;
        self.load_edits().await;
        Ok(String::new())
    }

    pub async fn undo(self, date: Date) -> Reply<String> {
        self.change(self.member().undo(date)).await?;
        self.outcome.set(None);
        Ok(String::new())
    }

    pub async fn write_note(self, date: Date, text: String) -> Reply<()> {
        let saved = self.member().write_note(date, text).insist().await?;
        let mut noted = self.noted.get();
        noted.retain(|&other| other != date);
        noted.extend(saved.note.map(|_| date));
        self.noted.set(noted);
        Ok(())
    }

    /// Loads the user's pauses and the days with a note. The page works without them, so a failure is not shown.
    pub(super) async fn load_edits(self) {
        let Some(snapshot) = self.snapshot() else { return };
        let (member, today) = (self.member(), snapshot.summary.today);
        let is_shown = || self.program.get() == snapshot.summary.program;
        if snapshot.rules.pauses.is_some()
            && let Ok(list) = member.pauses().await
            && is_shown()
        {
            self.pauses.set(list.pauses);
        }
        if snapshot.rules.user_edits
            && let Ok(details) = member.details(DateRange::new(today - NOTED_DAYS, today)).await
            && is_shown()
        {
            self.noted
                .set(details.days.iter().filter(|day| day.note.is_some()).map(|day| day.date).collect());
        }
    }
}
