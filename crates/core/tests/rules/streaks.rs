use daybit_core::{Rules, StreakLengths};

use crate::story::{Story, date, history};

/// Tries the picture across the end of a month, a year and a leap February.
#[track_caller]
fn assert_streak(picture: &str, current: u32, longest: u32) {
    for today in ["2025-10-01", "2025-05-02", "2027-01-02", "2028-03-01", "2025-06-18"].map(date) {
        assert_eq!(
            history(picture, today).streak_lengths(today),
            StreakLengths { current, longest, weeks: None },
            "{today}"
        );
    }
}

#[test]
fn a_streak_counts_the_done_days_of_a_run() {
    assert_streak("", 0, 0);
    assert_streak("###", 3, 3);
    assert_streak("###.#", 1, 3);
    assert_streak("###.##~#.", 3, 3);
    assert_streak("##+#", 4, 4);
    assert_streak(&"#".repeat(800), 800, 800);
}

#[test]
fn a_streak_is_alive_until_today_ends() {
    assert_streak("###.", 3, 3);
    assert_streak("###..", 0, 3);
    assert_streak("##~~.", 2, 2);
}

#[test]
fn excused_days_alone_are_no_streak() {
    assert_streak("~~~", 0, 0);
    assert_streak("#.~", 0, 1);
}

#[test]
fn a_short_day_is_still_a_day() {
    let mut story = Story::new(Rules::default(), "Europe/Berlin", "2025-03-30T10:00:00Z");
    story.check_in();
    story.go_to("2025-03-31T10:00:00Z").check_in();
    assert_eq!(story.streak(), 2);
}
