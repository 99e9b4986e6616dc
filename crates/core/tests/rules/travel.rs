use daybit_core::{Refusal, Rules};

use crate::story::{Story, clock, date, history, now};

/// It is 2 September in Los Angeles and London, and the 3rd in Tokyo.
const EVENING: &str = "2025-09-02T20:00:00Z";

fn began_yesterday_in(zone: &str) -> Story {
    let mut story = Story::new(Rules::default(), zone, "2025-09-01T08:00:00Z");
    story.check_in();
    story.go_to(EVENING);
    story
}

#[test]
fn going_east_excuses_the_day_that_is_cut_short() {
    let mut story = began_yesterday_in("America/Los_Angeles");
    story.move_to("Asia/Tokyo");
    assert_eq!((story.picture().as_str(), story.streak()), ("#~.", 1));
}

#[test]
fn going_east_excuses_nothing_without_a_streak() {
    let mut story = Story::new(Rules::default(), "Europe/London", EVENING);
    assert_eq!(story.move_to("Asia/Tokyo").picture(), "..");
}

#[test]
fn going_west_reopens_a_missed_day_once_in_30_days() {
    let mut story = began_yesterday_in("Asia/Tokyo");
    assert_eq!((story.picture().as_str(), story.streak()), ("#..", 0));
    assert_eq!((story.move_to("Europe/London").picture().as_str(), story.streak()), ("#.", 1));

    let today_after_round_trip = |story: &mut Story, days| {
        story.wait(days).move_to("Asia/Tokyo").move_to("Europe/London").member.today()
    };
    assert_eq!(today_after_round_trip(&mut story, 29), date("2025-10-02"), "it holds at Tokyo's date");
    assert_eq!(today_after_round_trip(&mut story, 1), date("2025-10-02"), "it goes back to London's");
}

#[test]
fn going_west_never_passes_a_marked_day() {
    let mut story = began_yesterday_in("Asia/Tokyo");
    story.check_in();
    story.move_to("Europe/London");
    assert_eq!(story.picture(), "#.#");
    assert_eq!(story.member.day_ends_at(now(story.at).zone_offset).to_string(), "2025-09-03T23:00:00Z");
}

#[test]
fn a_later_day_start_is_a_move_west() {
    let mut story = Story::new(Rules::default(), "Asia/Shanghai", "2025-04-30T17:30:00Z");
    story.member.change_clock(clock("Asia/Shanghai", "03:00"), now(story.at));
    assert_eq!(story.member.today(), date("2025-04-30"));
}

#[test]
fn an_import_of_tomorrow_moves_today_there() {
    let mut story = Story::new(Rules::daily(), "UTC", EVENING);
    let days = history("##.#", date("2025-09-03"));
    assert_eq!(story.member.import(&days, story.at), 3);
    assert_eq!((story.picture().as_str(), story.streak(), story.member.points()), ("~#", 3, 0));
    assert_eq!(story.member.import(&days, story.at), 0);
}

#[test]
fn a_retry_after_midnight_marks_no_other_day() {
    let mut story = began_yesterday_in("UTC");
    let mut retry = |day| story.member.check_in(&story.rules, Some(date(day)), story.at).map(|it| it.created);
    assert_eq!(retry("2025-09-01"), Ok(false));
    assert_eq!(
        retry("2025-08-31"),
        Err(Refusal::DayChanged { asked: date("2025-08-31"), today: date("2025-09-02") })
    );
    assert_eq!(story.picture(), "#.");
}
