//! The feed, and the events that time makes.

use daybit_api::Code;
use daybit_api::events::{Event, EventType};
use daybit_core::time::{HOUR_MS, MINUTE_MS};
use daybit_shard::calls::backup::{Position, ReadPage};
use daybit_shard::calls::badges::ShowBadge;
use daybit_shard::calls::check_ins::MakeUp;
use daybit_shard::calls::events::{FindEnd, ReadEvents};
use daybit_shard::calls::ledger::BuyFreeze;
use daybit_shard::calls::repairs::UndoDay;
use daybit_shard::calls::restore::Restore;
use daybit_shard::calls::users::Delete;
use daybit_shard::definitions::EventFilter;
use daybit_shard::published::PublishMode::{Always, OnDemand};

use crate::rig::{Rig, backend, daily, days, json, member_of, parse};

/// From a position on, in pages of this size. Gives the position to go on from too.
pub fn feed_from(rig: &Rig, mut after: i64, filter: &EventFilter, limit: usize) -> (Vec<Event>, i64) {
    let mut events = Vec::new();
    loop {
        let share = rig.call(ReadEvents { after, filter: filter.clone(), limit });
        assert!(share.events.len() <= limit && share.reached >= after);
        events.extend(share.events.iter().map(|(.., event)| json::<Event>(event.get())));
        after = share.reached;
        if !share.has_more {
            return (events, after);
        }
    }
}

pub fn feed(rig: &Rig) -> Vec<Event> {
    feed_from(rig, 0, &EventFilter::default(), 1000).0
}

/// Each event as `type day-of-month streak points`.
pub fn told(events: &[Event]) -> Vec<String> {
    let line = |Event { kind, data, .. }: &Event| match (data.date, data.streak, data.points) {
        (Some(date), Some(streak), Some(points)) => format!("{kind} {} {streak} {points}", date.day()),
        _ => kind.to_string(),
    };
    events.iter().map(line).collect()
}

/// Without the feed, whose reading would have the job catch up.
fn rows_with(rig: &Rig, kind: EventType) -> i64 {
    rig.sqlite.count(&format!("journal WHERE types & {}", 1 << kind as u32))
}

#[test]
fn each_event_has_its_entries_and_what_they_left() {
    let mut rig = Rig::new(Always);
    rig.grant(daily("ann"), "gift", 100);
    rig.call(BuyFreeze { who: daily("ann"), id: parse("one") });
    rig.check_in_daily(&daily("ann"), "2025-06-01", 3);
    rig.go_to("2025-06-06T12:00:00Z");
    rig.call(MakeUp { who: daily("ann"), date: parse("2025-06-05") });
    rig.call(UndoDay { who: daily("ann"), date: parse("2025-06-05") });
    let events = feed(&rig);
    assert_eq!(
        told(&events),
        [
            "points.adjusted 1 0 100",
            "freeze.bought 1 0 0",
            "day.checked_in 1 1 10",
            "day.checked_in 2 2 20",
            "day.checked_in 3 3 50",
            "day.excused 4 3 50",
            "streak.broken 5 0 50",
            "day.made_up 5 4 40",
            "day.undone 5 0 40",
        ]
    );
    assert_eq!(events[6].timestamp, parse("2025-06-06T00:00:00Z"));
    let entries = Vec::from_iter(events.into_iter().flat_map(|event| event.data.entries).rev());
    assert_eq!(entries, rig.ledger(daily("ann")));
}

#[test]
fn the_end_of_a_day_is_told_on_time_and_as_a_late_read_would_have() {
    let [mut watched, mut unwatched] = [OnDemand; 2].map(Rig::new);
    for rig in [&mut watched, &mut unwatched] {
        rig.move_to("ann", "Asia/Kathmandu");
        rig.check_in_daily(&daily("ann"), "2025-06-01", 7);
    }
    for (end, kind) in
        [("2025-06-08T18:15:00Z", EventType::DayExcused), ("2025-06-09T18:15:00Z", EventType::StreakBroken)]
    {
        watched.wait_ms(parse::<daybit_core::Instant>(end) - 1 - watched.now);
        watched.restart();
        assert_eq!(rows_with(&watched, kind), 0);
        watched.wait_ms(MINUTE_MS);
        assert_eq!(rows_with(&watched, kind), 1);
    }
    unwatched.now = watched.now + 100 * HOUR_MS;
    unwatched.check_in(daily("ann"));
    assert_eq!(told(&feed(&unwatched))[..9], told(&feed(&watched)));

    watched.wait_days(40);
    assert_eq!((watched.next_alarm(), watched.report.wake_at), (None, None), "nobody has a streak");
}

#[test]
fn a_crowd_is_attended_to_in_steps_within_five_minutes() {
    let mut rig = Rig::new(OnDemand);
    rig.import((0..3300).map(|number| format!("user-{number}")), &days(&["2025-05-31"]));
    rig.go_to("2025-06-02T00:00:01Z");
    assert!((1..100).contains(&rows_with(&rig, EventType::StreakBroken)));
    rig.restart();
    rig.go_to("2025-06-02T00:04:00Z");
    assert_eq!(rows_with(&rig, EventType::StreakBroken), 3300);
}

#[test]
fn deleting_a_user_removes_their_events_and_no_cursor_passes_over_what_follows() {
    let mut rig = Rig::new(Always);
    rig.define_program("other", "{}");
    rig.patch(backend("ann"), r#"{"remind_at": "20:00"}"#);
    rig.check_in(daily("ann"));
    rig.check_in(member_of("other", backend("bob")));
    rig.go_to("2025-06-02T21:00:00Z");
    rig.call(Delete(backend("ann")));
    rig.call(Delete(backend("nobody")));
    assert_eq!(told(&feed(&rig)), ["day.checked_in 1 1 0", "user.deleted"]);
    let of = |program| EventFilter { programs: Some(vec![parse(program)]), types: None };
    assert_eq!(told(&feed_from(&rig, 0, &of("daily"), 9).0), ["user.deleted"]);
    assert_eq!(told(&feed_from(&rig, 0, &of("other"), 9).0), ["day.checked_in 1 1 0"]);

    // The journal's last rows are notices here, which their jobs delete.
    rig.call(ShowBadge { who: daily("cy"), secret: "secret".to_owned() });
    let end = rig.call(FindEnd);
    rig.wait_ms(MINUTE_MS);
    rig.restart();
    rig.check_in(daily("di"));
    assert_eq!(feed_from(&rig, end, &EventFilter::default(), 9).0.len(), 1);
    let ahead = ReadEvents { after: rig.call(FindEnd) + 1, filter: EventFilter::default(), limit: 1 };
    assert_eq!(rig.refusal(ahead), Code::ForeignCursor);
}

#[test]
fn what_a_restore_brings_is_no_event() {
    let mut rig = Rig::new(Always);
    rig.check_in_daily(&daily("ann"), "2025-06-01", 3);
    let users = rig.call(ReadPage { from: Position::default(), room: 1 << 20 }).users;
    rig.call(Restore { users, overwrite: true });
    assert_eq!(feed(&rig), []);
    rig.wait_days(2);
    assert_eq!(told(&feed(&rig)), ["streak.broken 4 0 50"]);
}
