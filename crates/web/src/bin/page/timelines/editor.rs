//! The days on screen, the selected range, and the calls that change them.

use daybit_api::timelines::{Mark, SlotDays};
use daybit_core::time::MINUTE_MS;
use daybit_web::api::{Reply, TimelineApi};
use daybit_web::browser::every;
use daybit_web::timeline::{Selection, Slots};
use daybit_web::tr;
use daybit_web::ui::Task;
use leptos::prelude::*;
use leptos::task::spawn_local;

#[derive(Clone, Copy)]
pub struct Editor {
    api: StoredValue<TimelineApi>,
    keep_days: u32,
    pub days: RwSignal<SlotDays>,
    pub selection: RwSignal<Option<Selection>>,
    pub task: Task,
}

impl Editor {
    pub fn new(api: TimelineApi, days: &SlotDays, keep_days: u32) -> Self {
        let editor = Self {
            api: StoredValue::new(api),
            keep_days,
            days: RwSignal::new(kept(days.clone(), keep_days)),
            selection: RwSignal::new(None),
            task: Task::default(),
        };
        // Other devices mark too, and the present moves on.
        every(MINUTE_MS as i32, move || {
            if !document().hidden() {
                let api = editor.api.get_value();
                spawn_local(async move { _ = editor.reload(&api).await });
            }
        });
        editor
    }

    /// What is selected or, until something is, the present slot.
    pub fn range(self) -> Option<(Selection, Slots)> {
        let (SlotDays { days, now, .. }, selection) = (self.days.get(), self.selection.get());
        let selected = selection.and_then(|selection| {
            let day = days.iter().find(|day| day.date == selection.date)?;
            Some((selection, Slots::of(day, now)))
        });
        selected.or_else(|| {
            let today = days.last()?;
            let slots = Slots::of(today, now);
            Some((Selection { date: today.date, anchor: slots.latest(), head: slots.latest() }, slots))
        })
    }

    pub fn mark_now(self) {
        self.send(Mark::default());
    }

    pub fn set_range(self, on: bool) {
        if let Some((selection, slots)) = self.range() {
            let span = slots.to_mark(selection);
            self.send(Mark { at: None, from: Some(span.start), to: Some(span.end), on: Some(on) });
        }
    }

    fn send(self, mark: Mark) {
        let api = self.api.get_value();
        self.task.run(async move {
            let marked = api.mark(&mark).insist().await;
            // Also after a failure, the strips show what the server has.
            let is_current = self.reload(&api).await.is_ok();
            let changed = marked?;
            if !is_current {
                self.take_in(changed);
            }
            Ok(if mark.on == Some(false) { tr!("timelines-cleared") } else { tr!("timelines-marked") })
        });
    }

    fn take_in(self, changed: SlotDays) {
        let Some(mut week) = self.days.try_get() else { return };
        for day in changed.days {
            if let Some(shown) = week.days.iter_mut().find(|shown| shown.date == day.date) {
                *shown = day;
            }
        }
        self.days.set(SlotDays { now: changed.now, ..week });
    }

    async fn reload(self, api: &TimelineApi) -> Reply<()> {
        self.days.set(kept(api.last_week().await?, self.keep_days));
        Ok(())
    }
}

/// A day that is no longer kept would look like one with nothing marked.
fn kept(mut week: SlotDays, keep_days: u32) -> SlotDays {
    week.days.drain(..week.days.len().saturating_sub(keep_days as usize));
    week
}
