use daybit_core::EntryKind::{FreezeReturned, Pause, StreakBroken, StreakMended};
use daybit_core::{Refusal, Rules};

use crate::story::{Story, rules};

fn pause(story: &mut Story, id: &str, from: i32, to: i32, by_user: bool) -> Result<(), Refusal> {
    story.member.pause(&story.rules, id, story.days(from, to), by_user, None, story.at)
}

fn after_a_holiday() -> Story {
    let mut story = Story::with(Rules::daily());
    assert_eq!(story.live("##############.....#").picture(), "##############~~...#");
    story.news();
    story
}

#[test]
fn days_in_a_pause_use_no_freeze_and_a_check_in_on_one_counts() {
    let mut story = Story::with(Rules::daily());
    pause(story.live("#######"), "trip", 1, 4, false).unwrap();
    assert_eq!(story.wait(1).live("..#.#").picture(), "#######==#=#");
    assert_eq!((story.streak(), story.member.freezes()), (9, 1));
}

#[test]
fn a_pause_over_past_days_mends_the_streak_and_returns_their_freezes_once() {
    let mut story = after_a_holiday();
    for id in ["trip", "trip", "again"] {
        pause(&mut story, id, -5, -1, false).unwrap();
    }
    assert_eq!(
        (story.picture().as_str(), story.streak(), story.member.freezes()),
        ("##############=====#", 15, 2)
    );
    assert_eq!(story.news(), [Pause, FreezeReturned, FreezeReturned, StreakMended, Pause]);
}

#[test]
fn the_ledger_says_where_a_partly_mended_streak_ends() {
    let mut story = after_a_holiday();
    pause(&mut story, "trip", -3, -2, false).unwrap();
    assert_eq!((story.news(), story.streak()), (vec![Pause, StreakMended, StreakBroken], 1));
}

#[test]
fn a_pause_for_everyone_does_the_same_and_marks_nothing_before_a_user_came() {
    let mut story = after_a_holiday();
    let days = story.days(-40, -1);
    story.change_rules(|it| it.paused = [("outage".to_owned(), days)].into());
    assert_eq!((story.streak(), story.member.freezes()), (15, 2));
    assert_eq!(story.member.history().streaks()[0].start, story.member.today() - 19);
}

#[test]
fn a_user_pauses_from_today_on_and_gets_back_only_the_days_still_to_come() {
    let mut story = Story::with(rules(r#"{"pauses": {"days_per_year": 5}}"#));
    let today = story.live("#").member.today();
    assert_eq!(pause(&mut story, "a", -1, 1, true), Err(Refusal::PauseInPast { today }));
    assert_eq!(pause(&mut story, "a", 1, 6, true), Err(Refusal::PauseTooLong { year: 2025, left: 5 }));
    pause(&mut story, "a", 1, 5, true).unwrap();
    // Sent again after it has begun.
    pause(story.wait(3), "a", -2, 2, true).unwrap();
    pause(&mut story, "a", -2, 1, true).unwrap();
    assert_eq!(story.member.pause_days_left(&story.rules), Some(1));
    story.member.end_pause("a", story.at);
    assert_eq!((story.member.pause_days_left(&story.rules), story.member.pauses().count()), (Some(3), 0));
    assert_eq!(story.wait(1).picture(), "#==..");
    // Each year has its own days.
    pause(story.go_to("2025-12-29T12:00:00Z"), "b", 0, 7, true).unwrap();
}

#[test]
fn a_user_cannot_move_a_pause_to_use_its_days_twice_nor_lengthen_the_backends() {
    let mut story = Story::with(rules(r#"{"pauses": {"days_per_year": 3}}"#));
    pause(&mut story, "a", 0, 2, true).unwrap();
    assert!(pause(story.wait(3), "a", 0, 2, true).is_err());
    pause(&mut story, "gift", 0, 9, false).unwrap();
    assert_eq!(pause(&mut story, "gift", 0, 10, true), Err(Refusal::PausesOff));
    pause(&mut story, "gift", 0, 8, true).unwrap();
}
