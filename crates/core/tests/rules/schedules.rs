use daybit_core::member::WeekProgress;
use daybit_core::{EntryKind, History};

use crate::story::{Story, instant, rules, zone_offset};

const MON_WED_FRI: &str = r#"{"weekdays": ["monday", "wednesday", "friday"]}"#;

/// It begins on a Monday.
fn scheduled(schedule: &str) -> Story {
    Story::with(rules(&format!(
        r#"{{"schedule": {schedule}, "make_ups": {{"within_days": 7, "per_month": 3}}, "freezes": {{"max_held": 2, "cost": 0}}}}"#
    )))
}

#[test]
fn three_perfect_weeks_are_a_streak_of_nine_that_used_no_freeze_and_no_entry() {
    let mut story = scheduled(MON_WED_FRI);
    story.member.buy_freeze(&story.rules, "one", story.at).unwrap();
    story.live(&"#.#.#..".repeat(3));
    assert_eq!(story.picture(), "#-#-#--#-#-#--#-#-#-.");
    let calendar = story.rules.calendar();
    let streak = story.member.streak(&calendar);
    assert_eq!((streak.current, streak.weeks, story.member.freezes()), (9, Some(3), 1));
    assert_eq!(story.news()[1..], [EntryKind::CheckIn; 9]);
    assert!(!story.member.is_due_today(&calendar));
    // Monday uses the freeze, Tuesday is a rest day, and Wednesday breaks it.
    assert_eq!(story.member.streak_ends_at(&calendar, zone_offset), Some(instant("2025-09-25T00:00:00Z")));
    assert_eq!(History::from_bytes(&story.member.history().to_bytes()), *story.member.history());
}

#[test]
fn a_check_in_on_a_rest_day_counts() {
    let mut story = scheduled(MON_WED_FRI);
    assert_eq!(story.live("###.").streak(), 3);
    assert_eq!(
        story.member.week_progress(&story.rules.calendar()),
        Some(WeekProgress { done: 3, needed: 3 })
    );
}

#[test]
fn a_week_has_only_so_many_rest_days_from_the_day_on_which_the_streak_began() {
    for (per_week, lived, expected) in [
        (3, "#.....#.", "#----.#."),
        (3, "....#......###.", "....#------###."),
        (1, "#............#.......#", "#------------#------.#"),
        (7, "#.#", "#.#"),
    ] {
        assert_eq!(scheduled(&format!(r#"{{"per_week": {per_week}}}"#)).live(lived).picture(), expected);
    }
}

#[test]
fn a_make_up_joins_streaks_over_the_rest_days_between() {
    let mut story = scheduled(MON_WED_FRI);
    story.live("#...#");
    let rescue = story.member.rescue(&story.rules).unwrap();
    assert_eq!((story.picture().as_str(), rescue.dates.len(), rescue.streak), ("#-..#", 1, 3));
    story.make_up(2).unwrap();
    assert_eq!((story.picture().as_str(), story.streak()), ("#-+-#", 3));
}

#[test]
fn an_import_is_joined_by_the_schedule() {
    let mut story = scheduled(MON_WED_FRI);
    story.import("#.#.#..#.#.#...", story.member.today());
    assert_eq!(story.streak(), 6);
}

#[test]
fn a_change_of_schedule_rewrites_no_day_even_after_a_make_up() {
    let mut story = scheduled("null");
    story.live("#...#").change_rules(|it| it.schedule = serde_json::from_str(MON_WED_FRI).unwrap());
    story.make_up(2).unwrap();
    assert_eq!(story.wait(2).picture(), "#.+.#-.");
    assert_eq!(story.change_rules(|it| it.schedule = None).wait(1).picture(), "#.+.#-..");
}

#[test]
fn a_rest_day_that_is_undone_is_a_rest_day_again() {
    let mut story = scheduled(MON_WED_FRI);
    story.live("###");
    story.member.undo(&story.rules.calendar(), story.member.today() - 1, story.at);
    assert_eq!(story.picture(), "#-#");
}
