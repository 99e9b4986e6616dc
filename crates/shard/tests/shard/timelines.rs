//! Timeline days as they are stored: through changes of width and zone, until they expire.

use daybit_api::timelines::SlotDay;
use daybit_core::Instant;
use daybit_shard::calls::timelines::{Combine, FindOn, MarkSpan, ReadDays};
use daybit_shard::published::PublishMode::Always;

use crate::rig::{Rig, backend, json, parse};

/// Ann's mark of some minutes from an instant on. Gives the days that changed.
fn mark(rig: &Rig, timeline: &str, from: Instant, minutes: i64) -> Vec<SlotDay> {
    let span = Some((from.epoch_ms(), from.epoch_ms() + minutes * 60_000));
    rig.call(MarkSpan { subject: backend("ann"), timeline: parse(timeline), span, on: true }).days
}

/// Without a date, the last of the days that are shown by default.
fn day(rig: &Rig, timeline: &str, date: Option<&str>) -> SlotDay {
    let call =
        ReadDays { subject: backend("ann"), timeline: parse(timeline), from: None, to: date.map(parse) };
    rig.call(call).days.pop().expect("a day")
}

#[test]
fn a_change_of_width_or_zone_moves_nothing_that_is_stored() {
    let mut rig = Rig::new(Always);
    mark(&rig, "activity", parse("2025-06-01T09:20:00Z"), 1);
    rig.wait_days(1);
    let before = day(&rig, "activity", Some("2025-06-01"));
    rig.define_timeline("activity", r#"{"slot_minutes": 30}"#);
    rig.move_to("ann", "Asia/Kathmandu");
    let today = mark(&rig, "activity", rig.now, 1).remove(0);
    assert_eq!(day(&rig, "activity", Some("2025-06-01")), before);
    assert_eq!((today.slot_minutes, today.starts_at), (30, parse("2025-06-01T18:15:00Z")));
}

#[test]
fn timelines_with_different_midnights_combine_over_one_day() {
    let mut rig = Rig::new(Always);
    rig.define_timeline("east", r#"{"time_zone": "Asia/Shanghai"}"#);
    rig.wait_days(1);
    for timeline in ["activity", "east"] {
        mark(&rig, timeline, parse("2025-06-01T20:00:00Z"), 60);
    }
    for (query, minutes) in [
        (r#"{"and": [{"timeline": "east"}, {"timeline": "activity"}]}"#, 60),
        (r#"{"and": [{"timeline": "activity"}, {"not": {"timeline": "east"}}]}"#, 0),
        (r#"{"not": {"or": [{"timeline": "activity"}, {"timeline": "east"}]}}"#, 1380),
    ] {
        let request = json(&format!(r#"{{"date": "2025-06-01", "query": {query}}}"#));
        assert_eq!(rig.call(Combine { subject: backend("ann"), request }).minutes_on, minutes, "{query}");
    }
}

/// With a mark that was made at `at` in the first zone, and the user in the second.
fn moved(at: &str, zones: [&str; 2]) -> Rig {
    let mut rig = Rig::new(Always);
    rig.go_to("2025-06-11T03:00:00Z");
    rig.move_to("ann", zones[0]);
    mark(&rig, "activity", parse(at), 1);
    rig.move_to("ann", zones[1]);
    rig
}

#[test]
fn after_a_move_a_mark_that_was_accepted_can_be_read() {
    let west = moved("2025-06-10T16:00:00Z", ["Asia/Tokyo", "America/Los_Angeles"]);
    mark(&west, "activity", west.now, 1);
    assert_eq!(day(&west, "activity", None).minutes_on, 30);

    let east = moved("2025-06-05T12:00:00Z", ["America/Los_Angeles", "Asia/Tokyo"]);
    let oldest = mark(&east, "activity", parse("2025-06-04T20:00:00Z"), 1).remove(0);
    assert_eq!(day(&east, "activity", Some(&oldest.date.to_string())), oldest);
}

#[test]
fn a_day_expires_before_it_is_deleted_and_stays_gone_if_more_days_are_kept() {
    let mut rig = Rig::new(Always);
    rig.define_timeline("brief", r#"{"keep_days": 2}"#);
    let at = rig.now;
    mark(&rig, "brief", at, 1);
    rig.go_to("2025-06-02T23:59:59.999Z");
    assert_eq!(day(&rig, "brief", Some("2025-06-01")).minutes_on, 15);
    // The alarm has yet to ring.
    rig.now = rig.now + 1;
    assert_eq!(
        rig.call(FindOn { timeline: parse("brief"), at: Some(at), page: Default::default() }).count,
        0
    );
    rig.define_timeline("brief", r#"{"keep_days": 3}"#);
    assert_eq!(
        (day(&rig, "brief", Some("2025-06-01")).minutes_on, rig.sqlite.count("timeline_days")),
        (0, 1)
    );
}
