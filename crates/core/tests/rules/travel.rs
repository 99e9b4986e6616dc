use daybit_core::member::Repair;
use daybit_core::member::Terms;
use daybit_core::time::{HOUR_MS, MINUTE_MS};
use daybit_core::{EntryKind, Member, Refusal, Rules};

use crate::story::{Story, clock, date, instant, now, rules};

/// It is 2 September in Los Angeles and London, and the 3rd in Tokyo.
const EVENING: &str = "2025-09-02T20:00:00Z";

fn began_yesterday_in(zone: &str) -> Story {
    let mut story = Story::new(Rules::default(), zone, "2025-09-01T08:00:00Z");
    story.check_in();
    story.go_to(EVENING);
    story
}

#[test]
fn going_east_ends_today_after_six_hours_of_notice() {
    let mut story = began_yesterday_in("America/Los_Angeles");
    story.move_to("Asia/Tokyo");
    assert_eq!((story.picture().as_str(), story.day_ends_at()), ("#.", instant("2025-09-03T02:00:00Z")));
    assert_eq!(story.member.takes_effect_at(now(story.at)), story.day_ends_at());
    story.go_to("2025-09-03T02:00:00Z");
    assert_eq!((story.picture().as_str(), story.day_ends_at()), ("#~.", instant("2025-09-03T15:00:00Z")));
    assert_eq!(story.member.takes_effect_at(now(story.at)), story.at);
}

#[test]
fn a_short_move_takes_effect_at_once() {
    let mut story = began_yesterday_in("America/Los_Angeles");
    story.move_to("America/New_York");
    assert_eq!(story.day_ends_at(), instant("2025-09-03T04:00:00Z"));
    assert_eq!(story.member.takes_effect_at(now(story.at)), story.at);
}

#[test]
fn going_west_lengthens_today_and_excuses_a_day_that_the_old_clock_ended() {
    let mut story = began_yesterday_in("Asia/Tokyo");
    assert_eq!((story.picture().as_str(), story.streak()), ("#..", 0));
    story.move_to("Europe/London");
    assert_eq!((story.picture().as_str(), story.streak()), ("#~.", 1));
    assert_eq!(story.day_ends_at(), instant("2025-09-03T23:00:00Z"));
    assert_eq!(story.member.takes_effect_at(now(story.at)), instant("2025-09-02T23:00:00Z"));
}

#[test]
fn a_small_move_mends_no_day_that_ended_long_ago() {
    let mut story = began_yesterday_in("Asia/Tokyo");
    assert_eq!(story.move_to("Asia/Shanghai").picture(), "#..");
}

#[test]
fn a_threshold_that_travel_mends_a_streak_past_is_paid_by_the_next_check_in() {
    let mut story = Story::with(rules(r#"{"rewards": {"streak": {"3": 20}}}"#));
    story.live("##.#").move_to("Pacific/Kiritimati");
    assert_eq!((story.picture().as_str(), story.member.points()), ("##~#", 0));
    assert_eq!(story.wait(1).check_in(), [(EntryKind::Streak, 20)]);
}

#[test]
fn toggling_the_day_start_gives_no_second_check_in() {
    let mut story = began_yesterday_in("UTC");
    for day_starts_at in ["23:59", "00:00", "23:59", "00:00", "20:01"] {
        story.set_clock(clock("UTC", day_starts_at)).check_in();
        story.wait_ms(MINUTE_MS).check_in();
    }
    assert_eq!(story.picture(), "##");
}

#[test]
fn moving_east_and_back_keeps_no_streak_for_long() {
    let mut story = began_yesterday_in("UTC");
    for _ in 0..10 {
        story.move_to("Pacific/Kiritimati").wait_ms(2 * HOUR_MS);
        story.move_to("UTC").wait_ms(22 * HOUR_MS);
    }
    assert_eq!(story.picture(), "#~~~~.......");
}

#[test]
fn a_change_that_is_taken_back_leaves_today_as_it_was() {
    let mut story = Story::new(Rules::default(), "Asia/Shanghai", "2025-09-01T13:00:00Z");
    story.check_in();
    story.move_to("Pacific/Auckland").go_to("2025-09-01T13:59:00Z").move_to("Asia/Shanghai");
    assert_eq!((story.picture().as_str(), story.day_ends_at()), ("#", instant("2025-09-01T16:00:00Z")));
    assert_eq!(story.wait(2).picture(), "#..", "and excuses nothing");
}

#[test]
fn without_a_marked_day_the_new_date_comes_at_once() {
    let mut story = Story::new(Rules::default(), "Europe/London", EVENING);
    assert_eq!(story.move_to("Asia/Tokyo").picture(), "..");
    assert_eq!(story.set_clock(clock("Asia/Tokyo", "06:00")).picture(), ".");
}

#[test]
fn a_first_zone_gives_the_new_date_at_once() {
    let imported = |at| {
        let mut story = Story::new(Rules::default(), "UTC", "2025-09-01T08:00:00Z");
        story.import("#", date("2025-09-01"));
        story.go_to(at);
        story
    };
    let mut east = imported(EVENING);
    east.first_zone("Asia/Tokyo");
    assert_eq!((east.picture().as_str(), east.day_ends_at()), ("#~.", instant("2025-09-03T15:00:00Z")));
    assert_eq!(east.wait(1).picture(), "#~..");

    let mut west = imported("2025-09-03T02:00:00Z");
    assert_eq!((west.first_zone("America/Los_Angeles").picture().as_str(), west.streak()), ("#.", 1));
}

#[test]
fn an_import_of_tomorrow_moves_today_there_if_it_is_done() {
    let mut story = Story::new(Rules::daily(), "UTC", EVENING);
    assert_eq!(story.import("~", date("2025-09-03")), 1);
    assert_eq!((story.picture().as_str(), story.member.validate(story.at)), (".", Ok(())));
    assert_eq!(story.import("##.#", date("2025-09-03")), 3);
    assert_eq!((story.picture().as_str(), story.streak(), story.member.points()), ("~#", 3, 0));
    assert_eq!(story.import("##.#", date("2025-09-03")), 0);
}

#[test]
fn a_member_of_format_1_who_is_ahead_of_their_clock_goes_on() {
    let mut story = Story::new(Rules::default(), "Europe/London", EVENING);
    story.member = serde_json::from_str::<Member>(
        r#"{"months": {"2025-09": {"mask": 5}}, "today": "2025-09-03", "points": 0, "freezes": 0,
            "clock": {"time_zone": "Europe/London", "day_starts_at": "00:00"},
            "last_entry": "01-1756800000000", "went_back_at": "2025-08-20T10:00:00Z"}"#,
    )
    .unwrap();
    assert_eq!(story.day_ends_at(), instant("2025-09-03T23:00:00Z"));
    story.repair(1, Repair::Excused).unwrap();
    story.move_to("Asia/Tokyo").wait(1).check_in();
    assert_eq!((story.picture().as_str(), story.streak()), ("~##", 3));
}

#[test]
fn a_retry_after_midnight_marks_no_other_day() {
    let mut story = began_yesterday_in("UTC");
    let mut retry = |day| {
        story.member.check_in(&story.rules, Some(date(day)), Terms::default(), story.at).map(|it| it.created)
    };
    assert_eq!(retry("2025-09-01"), Ok(false));
    assert_eq!(
        retry("2025-08-31"),
        Err(Refusal::DayChanged { asked: date("2025-08-31"), today: date("2025-09-02") })
    );
    assert_eq!(story.picture(), "#.");
}
