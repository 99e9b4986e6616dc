use daybit_api::stats::Ranking;
use daybit_shard::calls::badges::ShowBadge;
use daybit_shard::calls::ledger::BuyFreeze;
use daybit_shard::calls::stats::FindLeaders;
use daybit_shard::published::PublishMode::Always;

use crate::rig::{Rig, backend, daily, days, parse};

fn with_a_streak(rig: &Rig) -> Vec<String> {
    let leaders = rig.leaders("daily", Ranking::Streak);
    leaders.into_iter().filter_map(|leader| Some(leader.user?.to_string())).collect()
}

#[test]
fn a_streak_leaves_the_board_when_it_lapses_in_its_owners_zone_freezes_counted() {
    let mut rig = Rig::new(Always);
    rig.grant(daily("frozen"), "start", 100);
    rig.call(BuyFreeze { who: daily("frozen"), id: parse("one") });
    rig.patch(backend("samoa"), r#"{"time_zone": "Pacific/Pago_Pago", "day_starts_at": "00:30"}"#);
    rig.wait_days(1);
    for user in ["frozen", "samoa", "plain"] {
        rig.check_in(daily(user));
    }
    for (instant, users) in [
        ("2025-06-03T23:59:59Z", &["frozen", "samoa", "plain"][..]),
        ("2025-06-04T11:29:59Z", &["frozen", "samoa"]),
        ("2025-06-04T11:30:00Z", &["frozen"]),
        ("2025-06-05T00:00:00Z", &[]),
    ] {
        rig.go_to(instant);
        assert_eq!(with_a_streak(&rig), users, "{instant}");
    }
}

#[test]
fn boards_and_badges_learn_that_a_campaign_has_an_end_with_no_member_read() {
    for waits_for_the_job in [false, true] {
        let mut rig = Rig::new(Always);
        // More than one step's worth come first.
        rig.import((0..400).map(|index| format!("lapsed-{index}")), &days(&["2025-05-01"]));
        rig.check_in(daily("plain"));
        rig.check_in(daily("shown"));
        rig.call(ShowBadge { who: daily("shown"), secret: "secret".to_owned() });
        rig.wait_ms(5000);
        rig.define_program("daily", r#"{"ends_on": "2025-06-01"}"#);
        if waits_for_the_job {
            rig.wait_ms(5000);
        }
        rig.now = parse("2025-07-01T00:00:00Z");
        assert_eq!(with_a_streak(&rig), ["plain", "shown"]);
        rig.wait_ms(5000);
        assert_eq!(rig.copy("masks/daily/shown").unwrap().picture.unwrap().streak(rig.now), 1);
    }
}

#[test]
fn the_month_is_the_programs_even_for_a_member_who_is_in_the_next() {
    let mut rig = Rig::new(Always);
    rig.import(["past".to_owned()], &days(&["2025-05-30", "2025-05-31"]));
    rig.move_to("ahead", "Pacific/Auckland");
    rig.go_to("2025-06-30T01:00:00Z");
    rig.check_in(daily("ahead"));
    rig.import(["steady".to_owned()], &days(&["2025-05-31", "2025-06-01", "2025-06-29"]));
    rig.go_to("2025-06-30T20:00:00Z");
    assert_eq!(rig.check_in(daily("ahead")).date, parse("2025-07-01"));
    let board = |rig: &Rig| {
        let call = FindLeaders {
            program: parse("daily"),
            by: Ranking::Month,
            named_only: false,
            with_counts: false,
        };
        let rows = rig.call(call).leaders.into_iter().map(|it| format!("{} {}", it.user.unwrap(), it.value));
        rows.collect::<Vec<_>>()
    };
    assert_eq!(board(&rig), ["steady 2", "ahead 1"]);
    rig.go_to("2025-07-01T00:00:00Z");
    assert_eq!(board(&rig), ["ahead 1"]);
}

#[test]
fn the_counts_have_those_past_the_top_too() {
    let rig = Rig::new(Always);
    rig.import((0..150).map(|index| format!("one-{index}")), &days(&["2025-05-01"]));
    rig.import((0..30).map(|index| format!("two-{index}")), &days(&["2025-05-01", "2025-05-02"]));
    let share = rig.call(FindLeaders {
        program: parse("daily"),
        by: Ranking::Total,
        named_only: false,
        with_counts: true,
    });
    assert_eq!((share.leaders.len(), share.counts), (100, vec![(1, 150), (2, 30)]));
}
