use daybit_core::member::{RemindAt, Reminder, ReminderSettings};
use daybit_core::time::{DAY_MS, MINUTE_MS};
use daybit_core::{Instant, Rules};

use crate::story::{Story, clock, instant, now, rules, zone_offset};

fn at(time: &str) -> ReminderSettings<'static> {
    ReminderSettings { remind_at: Some(time.parse().expect("a time")), time_zone: None }
}

/// Asks every quarter of an hour for some days, and checks that each reminder comes when it was said to.
fn reminders(story: &mut Story, settings: ReminderSettings, days: i64) -> Vec<(Instant, Reminder)> {
    let (calendar, end, mut found) = (story.rules.calendar(), story.at + days * DAY_MS, Vec::new());
    while story.at < end {
        story.wait_ms(15 * MINUTE_MS);
        let is_due =
            story.member.remind_at(&calendar, settings, zone_offset).is_some_and(|due| due <= story.at);
        let reminder = story.member.take_reminder(&calendar, settings, now(story.at));
        assert_eq!(reminder.is_some(), is_due);
        found.extend(reminder.map(|reminder| (story.at, reminder)));
    }
    found
}

fn times(found: &[(Instant, Reminder)]) -> Vec<String> {
    found.iter().map(|(at, _)| at.to_string()[5..16].to_owned()).collect()
}

#[test]
fn the_programs_time_reminds_of_a_live_streak_and_says_whether_it_would_break() {
    let mut story = Story::with(Rules {
        reminders: rules(r#"{"reminders": {"at": "20:00"}}"#).reminders,
        ..Rules::daily()
    });
    let found = reminders(story.live("#######"), ReminderSettings::default(), 9);
    assert_eq!(times(&found), ["09-08T20:00", "09-09T20:00"]);
    assert_eq!(Vec::from_iter(found.iter().map(|it| it.1.would_break)), [false, true]);
    let off = ReminderSettings { remind_at: Some(RemindAt::Off), time_zone: None };
    assert_eq!(reminders(story.live("#"), off, 3), []);
}

#[test]
fn a_users_own_time_reminds_for_a_week_after_they_last_came() {
    let mut story = Story::with(Rules::default());
    assert_eq!(reminders(&mut story, at("08:30"), 2), []);
    let found = reminders(story.live("#"), at("08:30"), 12);
    assert_eq!((found.len(), times(&found)[6].as_str()), (7, "09-10T08:30"));
}

#[test]
fn none_comes_on_a_day_off_or_after_a_check_in_that_was_undone() {
    let mut story = Story::with(rules(r#"{"schedule": {"weekdays": ["monday", "wednesday", "friday"]}}"#));
    story.check_in();
    story.member.undo(&story.rules.calendar(), story.member.today(), story.at);
    story.import("#", story.member.today() - 1);
    story.member.pause(&story.rules, "trip", story.days(2, 2), false, None, story.at).unwrap();
    assert_eq!(times(&reminders(&mut story, at("20:00"), 6)), ["09-05T20:00"]);
}

#[test]
fn daylight_saving_neither_skips_nor_doubles_one() {
    for (zone, start, time, expected) in [
        ("Europe/Berlin", "2025-03-28T12:00:00Z", "02:30", ["03-29T01:30", "03-30T01:00", "03-31T00:30"]),
        ("Europe/Berlin", "2025-10-24T12:00:00Z", "02:30", ["10-25T00:30", "10-26T00:30", "10-27T01:30"]),
        // There the last hour of 29 March does not exist.
        ("America/Nuuk", "2025-03-27T12:00:00Z", "23:30", ["03-29T01:30", "03-30T00:30", "03-31T00:30"]),
    ] {
        let mut story = Story::new(Rules::default(), zone, start);
        assert_eq!(times(&reminders(story.live("#"), at(time), 4))[..3], expected, "{zone}");
    }
}

#[test]
fn the_time_is_on_the_users_own_clock() {
    let mut story = Story::with(Rules::default());
    story.set_clock(clock("UTC", "04:00")).check_in();
    let due = |settings| story.member.remind_at(&story.rules.calendar(), settings, zone_offset);
    assert_eq!(due(at("02:00")), Some(instant("2025-09-03T02:00:00Z")));
    assert_eq!(
        due(ReminderSettings { time_zone: Some("Asia/Tokyo"), ..at("20:00") }),
        Some(instant("2025-09-02T11:00:00Z"))
    );
}
