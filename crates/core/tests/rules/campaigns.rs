use daybit_core::{Calendar, Instant, Rules};

use crate::story::{Story, date, instant, zone_offset};

/// A week from Monday 1 September, which earns one freeze.
fn week_long() -> Story {
    Story::with(Rules {
        starts_on: Some(date("2025-09-01")),
        ends_on: Some(date("2025-09-07")),
        ..Rules::daily()
    })
}

fn streak_ends_at(story: &Story) -> Option<Instant> {
    story.member.streak_ends_at(&story.rules.calendar(), zone_offset)
}

#[test]
fn after_the_last_day_nothing_is_decided_and_the_streak_stands() {
    let mut story = week_long();
    let entries = story.live("#######").ledger.len();
    assert_eq!(streak_ends_at(&story), Some(Instant::NEVER));
    story.wait(400);
    assert_eq!((story.streak(), story.member.freezes(), story.ledger.len()), (7, 1, entries));
}

#[test]
fn a_missed_last_day_breaks_the_streak_until_it_is_made_up() {
    let mut story = week_long();
    assert_eq!(streak_ends_at(story.live("######")), Some(instant("2025-09-08T00:00:00Z")));
    assert_eq!(story.wait(4).streak(), 0);
    let rescue = story.member.rescue(&story.rules).unwrap();
    assert_eq!((rescue.dates, rescue.streak), (vec![date("2025-09-07")], 7));
    story.make_up(3).unwrap();
    assert_eq!(story.streak(), 7);
}

#[test]
fn before_the_first_day_no_freeze_is_used() {
    let mut story = Story::with(Rules::daily());
    let entries = story.live("#######").ledger.len();
    story.rules.starts_on = Some(date("2025-10-01"));
    story.wait(10);
    assert_eq!((story.streak(), story.member.freezes(), story.ledger.len()), (0, 1, entries));
}

#[test]
fn a_calendar_of_format_1_has_no_dates() {
    let stored = serde_json::from_str::<Calendar>(r#"{"time_zone": "UTC", "user_time_zones": true}"#);
    assert_eq!(stored.unwrap(), Rules::default().calendar());
}
