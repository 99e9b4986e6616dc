//! A program's events, as they happen.

mod follower;

use daybit_api::Name;
use daybit_api::events::{Event, EventData, EventType};
use daybit_web::language::translated;
use daybit_web::ui::{Button, empty_state, group, hint, live, nothing, notice, spinner, tag, text};
use daybit_web::{format, tr};
use leptos::prelude::*;

use self::follower::{Follower, SHOWN};
use crate::fields::choice;
use crate::moments;
use crate::route::Route;
use crate::scope::Scope;

/// The types of event that the feed can hold.
pub const EVENT_TYPES: [EventType; 16] = {
    use EventType::*;
    [
        DayCheckedIn,
        DayMadeUp,
        DayRepaired,
        DayUndone,
        DayExcused,
        DaysImported,
        ActivityAdded,
        StreakBroken,
        StreakMended,
        PointsAdjusted,
        FreezeBought,
        FreezeReturned,
        PauseChanged,
        ClockChanged,
        ReminderDue,
        UserDeleted,
    ]
};

pub fn events(scope: Scope) -> AnyView {
    let (kind, is_held) = (RwSignal::new(None), RwSignal::new(false));
    let toolbar = translated(move || toolbar(kind, is_held));
    let feed = live(move || {
        let (kind, program) = (kind.get(), scope.program.clone());
        let follower = untrack(|| Follower::start(&scope, kind, is_held.into()));
        translated(move || feed(follower, program.clone()))
    });
    vec![toolbar, feed].into_any()
}

fn toolbar(kind: RwSignal<Option<EventType>>, is_held: RwSignal<bool>) -> AnyView {
    let kinds = EVENT_TYPES.map(|kind| (Some(kind), kind.to_string()));
    let kinds = [(None, tr!("console-events-all-types"))].into_iter().chain(kinds);
    let kinds = choice(tr!("console-events-type"), kinds, &kind.get(), move |chosen| kind.set(chosen));
    let hold = live(move || {
        let (state, action) = match is_held.get() {
            true => (text("state", tr!("console-events-held")), tr!("console-events-go-on")),
            false => (text("state well-off", tr!("console-events-live")), tr!("console-events-hold")),
        };
        group("actions", vec![state, Button::new(action).on_press(move || is_held.update(|is| *is = !*is))])
    });
    group("toolbar", vec![kinds, hold])
}

fn feed(follower: Follower, program: Name) -> AnyView {
    let Follower { events, has_begun, has_skipped, failure, .. } = follower;
    let trouble = live(move || match failure.get() {
        Some(failure) => notice("offline", failure.message(), Vec::new()),
        None if has_skipped.get() => notice("alert", tr!("console-events-skipped"), Vec::new()),
        None => nothing(),
    });
    let placeholder = live(move || match (has_begun.get(), events.read().is_empty()) {
        (false, _) => spinner(),
        (true, true) => empty_state("pulse", tr!("console-events-waiting"), Vec::new()),
        (true, false) => hint(tr!("console-events-hint", most = SHOWN)),
    });
    // Keyed, so that a row which is open stays so while others arrive above it.
    let rows = view! {
        <For each=move || events.get() key=|event| event.id.clone() children=move |event| row(&event, &program) />
    };
    group("card", vec![trouble, placeholder, tag("ul").class("events").around(rows.into_any())])
}

fn row(event: &Event, program: &Name) -> AnyView {
    let EventData { user, streak, entries, .. } = &event.data;
    let points = match entries.iter().map(|entry| entry.points).sum() {
        0 => text("amount", String::new()),
        points => text(if points > 0 { "amount gain" } else { "amount" }, format::signed(points)),
    };
    let streak = streak.map(|days| tr!("console-events-streak", days = format::days(days)));
    let line = vec![
        text("hint time", moments::time(event.timestamp)),
        text("id type", event.kind.to_string()),
        text("id user", user.as_ref().map(ToString::to_string).unwrap_or_default()),
        text("hint streak", streak.unwrap_or_default()),
        points,
    ];
    let link = user.as_ref().filter(|_| event.kind != EventType::UserDeleted).map_or_else(nothing, |user| {
        tag("a")
            .with("href", &Route::to_user(program, user).fragment())
            .saying(tr!("console-events-open-user"))
    });
    let json = tag("pre").saying(serde_json::to_string_pretty(event).unwrap_or_default());
    tag("li").around(tag("details").holding(vec![tag("summary").holding(line), json, link]))
}
