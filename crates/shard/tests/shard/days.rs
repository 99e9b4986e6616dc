//! Whose day it is: streaks, zones and travel, as they are stored and loaded again.

use daybit_api::check_ins::CheckInReply;
use daybit_core::{EntryKind, Excuse, Mask, StreakLengths};
use daybit_shard::calls::check_ins::CheckIn;
use daybit_shard::calls::users::ChangeSettings;
use daybit_shard::published::PublishMode::Always;

use crate::rig::{Rig, backend, daily, days, json, member_of, parse};

const ANN: &str = "ann";

/// Ann's check-in to `daily`, from a browser in this zone.
fn check_in_at(rig: &mut Rig, instant: &str, zone: &str) -> CheckInReply {
    rig.go_to(instant);
    rig.call(CheckIn { who: daily(ANN), date: None, time_zone: Some(zone.to_owned()), pay: true })
}

#[test]
fn a_streak_crosses_the_end_of_a_month_and_a_gap_ends_it() {
    let mut rig = Rig::new(Always);
    assert_eq!(rig.check_in_daily(&daily(ANN), "2025-09-29", 3).summary.streak.current, 3);
    rig.check_in_daily(&daily("bob"), "2026-04-28", 3);
    let after_gap = rig.check_in_daily(&daily("bob"), "2026-05-02", 1);
    assert_eq!(after_gap.summary.streak, StreakLengths { current: 1, longest: 3, weeks: None });
}

#[test]
fn a_streak_is_alive_all_through_the_day_after_its_last() {
    let mut rig = Rig::new(Always);
    rig.check_in_daily(&daily(ANN), "2025-06-15", 3);
    for (instant, current) in [("2025-06-18T23:59:59.999Z", 3), ("2025-06-19T00:00:00Z", 0)] {
        rig.go_to(instant);
        assert_eq!(rig.summary(daily(ANN)).streak, StreakLengths { current, longest: 3, weeks: None });
    }
}

#[test]
fn a_request_cannot_claim_another_zone_to_reach_tomorrow() {
    let mut rig = Rig::new(Always);
    check_in_at(&mut rig, "2026-01-15T12:00:00Z", "Europe/London");
    let again = check_in_at(&mut rig, "2026-01-15T12:00:00Z", "Pacific/Kiritimati");
    assert_eq!(
        (again.created, again.date, &*again.summary.time_zone),
        (false, parse("2026-01-15"), "Europe/London")
    );
}

#[test]
fn a_move_west_rewrites_no_date() {
    let mut rig = Rig::new(Always);
    for instant in ["2025-06-01T12:00:00Z", "2025-06-01T22:00:00Z", "2025-06-03T11:00:00Z"] {
        check_in_at(&mut rig, instant, "Asia/Tokyo");
    }
    rig.move_to(ANN, "Europe/Lisbon");
    let summary = rig.summary(daily(ANN));
    assert_eq!(
        (summary.month.mask, summary.streak.current, &*summary.time_zone),
        (Mask(7), 3, "Europe/Lisbon")
    );
}

#[test]
fn a_move_east_gives_notice_and_excuses_the_day_that_it_cuts_short_in_every_program() {
    let mut rig = Rig::new(Always);
    rig.define_program("second", "{}");
    rig.move_to(ANN, "America/Los_Angeles");
    let members = [daily(ANN), member_of("second", backend(ANN))];
    rig.go_to("2025-06-01T20:00:00Z");
    members.iter().for_each(|who| drop(rig.check_in(who.clone())));
    rig.wait_days(1);
    let profile =
        rig.call(ChangeSettings { subject: backend(ANN), patch: json(r#"{"time_zone": "Asia/Tokyo"}"#) });
    let takes_effect_at = "2025-06-03T02:00:00Z";
    assert_eq!(profile.takes_effect_at, Some(parse(takes_effect_at)));
    let waiting = rig.summary(daily(ANN));
    assert_eq!(
        (waiting.today, waiting.day_ends_at, waiting.streak_ends_at),
        (parse("2025-06-02"), parse(takes_effect_at), Some(parse("2025-06-04T15:00:00Z")))
    );

    rig.go_to(takes_effect_at);
    for who in members {
        let summary = rig.summary(who.clone());
        assert_eq!(
            (summary.today, summary.month.excused_mask, summary.streak.current),
            (parse("2025-06-03"), Mask(2), 1)
        );
        let ledger = rig.ledger(who);
        assert_eq!(
            (ledger[0].excuse, ledger[1].kind, &*ledger[1].time_zone),
            (Some(Excuse::Travel), EntryKind::ZoneChange, "Asia/Tokyo")
        );
    }
}

#[test]
fn toggling_the_day_start_gives_no_second_check_in() {
    let rig = Rig::new(Always);
    rig.patch(backend(ANN), r#"{"time_zone": "UTC", "day_starts_at": "23:59"}"#);
    let created = ["00:00", "23:59", "00:00"].map(|start| {
        let created = rig.check_in(daily(ANN)).created;
        rig.patch(backend(ANN), &format!(r#"{{"day_starts_at": "{start}"}}"#));
        created
    });
    assert_eq!(created, [true, false, false]);
}

#[test]
fn a_change_that_is_taken_back_within_the_hour_leaves_today_and_its_end() {
    let mut rig = Rig::new(Always);
    let before = check_in_at(&mut rig, "2025-06-10T13:00:00Z", "Asia/Shanghai").summary;
    rig.move_to(ANN, "Pacific/Auckland");
    rig.go_to("2025-06-10T13:50:00Z");
    rig.move_to(ANN, "Asia/Shanghai");
    let after = rig.summary(daily(ANN));
    assert_eq!((after.today, after.day_ends_at), (before.today, before.day_ends_at));
}

#[test]
fn a_zone_that_is_set_at_the_first_check_in_after_landing_keeps_the_streak() {
    let mut rig = Rig::new(Always);
    check_in_at(&mut rig, "2025-07-01T00:00:00Z", "Asia/Tokyo");
    // The evening of the 2nd in Los Angeles, when Tokyo has ended that date.
    rig.go_to("2025-07-03T03:00:00Z");
    rig.move_to(ANN, "America/Los_Angeles");
    let summary = rig.check_in(daily(ANN)).summary;
    assert_eq!((summary.streak.current, summary.month.excused_mask), (2, Mask(2)));
}

#[test]
fn an_imported_users_first_zone_gives_the_new_date_at_once() {
    let mut rig = Rig::new(Always);
    rig.go_to("2025-06-03T20:00:00Z");
    rig.import([ANN.to_owned()], &days(&["2025-06-01", "2025-06-02", "2025-06-03"]));
    let CheckInReply { date, summary, .. } = check_in_at(&mut rig, "2025-06-03T20:00:00Z", "Asia/Tokyo");
    assert_eq!(
        (date, summary.streak.current, summary.day_ends_at),
        (parse("2025-06-04"), 4, parse("2025-06-04T15:00:00Z"))
    );
}

#[test]
fn a_programs_zone_is_the_default_or_else_fixed_for_everyone() {
    let mut rig = Rig::new(Always);
    rig.define_program("default", r#"{"time_zone": "Asia/Tokyo"}"#);
    rig.define_program("fixed", r#"{"time_zone": "Asia/Tokyo", "user_time_zones": false}"#);
    rig.go_to("2025-06-01T16:00:00Z");
    rig.patch(backend(ANN), r#"{"time_zone": "Europe/Paris", "day_starts_at": "04:00"}"#);
    let today = |user, program| rig.summary(member_of(program, backend(user))).today.day();
    assert_eq!([today("bob", "default"), today(ANN, "default"), today(ANN, "fixed")], [2, 1, 2]);
}

#[test]
fn a_programs_change_of_zone_opens_no_day_at_once() {
    let mut rig = Rig::new(Always);
    rig.define_program("daily", r#"{"time_zone": "America/Los_Angeles", "user_time_zones": false}"#);
    rig.go_to("2025-06-10T20:00:00Z");
    rig.check_in(daily(ANN));
    rig.define_program("daily", r#"{"time_zone": "Asia/Tokyo", "user_time_zones": false}"#);
    let again = rig.check_in(daily(ANN));
    assert_eq!((again.created, again.summary.day_ends_at), (false, parse("2025-06-11T02:00:00Z")));
}

#[test]
fn after_a_campaign_the_streak_stands_and_no_freeze_is_used() {
    let mut rig = Rig::new(Always);
    rig.define_program("daily", r#"{"ends_on": "2025-06-02", "freezes": {"earn_every": 2, "max_held": 1}}"#);
    rig.check_in_daily(&daily(ANN), "2025-06-01", 2);
    rig.wait_days(18);
    let (summary, newest) = (rig.summary(daily(ANN)), rig.ledger(daily(ANN))[0].kind);
    assert_eq!((summary.streak.current, summary.freezes, newest), (2, 1, EntryKind::FreezeEarned));
}
