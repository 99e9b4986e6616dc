//! Rest days, and pauses for everyone, as KV and the leaderboards learn of them.

use daybit_api::stats::Ranking;
use daybit_core::time::MINUTE_MS;
use daybit_core::{DayOff, Rules};
use daybit_shard::definitions::Definition;
use daybit_shard::published::PublishMode::Always;

use crate::events::{feed, told};
use crate::rig::{Rig, daily, days, json, parse};

fn pause_everyone(rig: &mut Rig, paused: &str) {
    rig.define(Definition::Program(
        parse("daily"),
        Box::new(Rules { paused: json(paused), ..Rules::daily() }),
    ));
}

#[test]
fn a_pause_after_an_outage_mends_each_streak_whoever_looks_and_leaves_the_lapsed_alone() {
    let mut rig = Rig::new(Always);
    rig.import(["lapsed".to_owned()], &days(&["2025-01-01"]));
    rig.import(["looks".to_owned()], &days(&["2025-06-01"]));
    rig.check_in_daily(&daily("ann"), "2025-06-01", 7);
    rig.go_to("2025-06-11T12:00:00Z");
    let (events, writes) = (feed(&rig).len(), rig.kv_writes.len());

    pause_everyone(&mut rig, r#"{"outage": {"from": "2025-06-02", "to": "2025-06-10"}}"#);
    assert_eq!(rig.summary(daily("looks")).streak.current, 1);
    rig.wait_ms(MINUTE_MS);
    assert_eq!(
        told(&feed(&rig)[events..]),
        ["streak.mended 2 1 0", "freeze.returned 8 7 140", "streak.mended 9 7 140"]
    );
    assert_eq!(rig.kv_writes[writes..], ["masks/daily/looks", "masks/daily/ann"]);
    assert_eq!(rig.copy("masks/daily/ann").unwrap().months.current_streak(parse("2025-06-11")), 7);
    let leaders = rig.leaders("daily", Ranking::Streak);
    assert_eq!(leaders.iter().map(|leader| leader.value).sum::<i64>(), 8);
}

#[test]
fn a_holiday_makes_no_event_and_its_days_stay_excused_once_it_is_deleted() {
    let mut rig = Rig::new(Always);
    rig.check_in(daily("ann"));
    pause_everyone(&mut rig, r#"{"holiday": {"from": "2025-06-02", "to": "2025-06-20"}}"#);
    rig.go_to("2025-06-12T12:00:00Z");
    for day in 1..4 {
        let other = format!(r#""other": {{"from": "2026-01-0{day}", "to": "2026-01-09"}}"#);
        pause_everyone(&mut rig, &format!("{{{other}}}"));
        rig.wait_ms(MINUTE_MS);
    }
    rig.wait_days(9);
    assert_eq!(told(&feed(&rig)), ["day.checked_in 1 1 10", "streak.broken 12 0 10"]);
    assert_eq!(rig.history(daily("ann")).day_off(parse("2025-06-11")), Some(DayOff::Paused));
}

#[test]
fn a_rest_day_at_the_end_of_a_month_raises_the_revision_of_the_past() {
    let mut rig = Rig::new(Always);
    rig.define_program("daily", r#"{"schedule": {"per_week": 2}}"#);
    let before = rig.check_in_daily(&daily("ann"), "2025-06-29", 1).summary.revision;
    rig.go_to("2025-07-01T12:00:00Z");
    let summary = rig.summary(daily("ann"));
    rig.wait_ms(1000);
    let copy = rig.copy("masks/daily/ann").unwrap();
    assert!(summary.history_revision > before && copy.revision >= summary.history_revision);
    assert_eq!((copy.months.day_off(parse("2025-06-30")), feed(&rig).len()), (Some(DayOff::Rest), 1));
}
