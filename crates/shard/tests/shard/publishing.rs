use daybit_core::time::MINUTE_MS;
use daybit_shard::calls::badges::ShowBadge;
use daybit_shard::calls::calendar::{Miss, ReadHistory};
use daybit_shard::calls::maintenance::ReadHealth;
use daybit_shard::calls::repairs::UndoDay;
use daybit_shard::jobs::Job;
use daybit_shard::published::PublishMode::{Always, OnDemand};
use daybit_shard::published::Wanted;

use crate::rig::{Rig, backend, daily, days, member_of, parse};

const ANN: &str = "masks/daily/ann";

fn users(count: usize) -> impl Iterator<Item = String> {
    (0..count).map(|index| format!("user-{index}"))
}

/// Reads as the Worker does, and says whether KV answered.
fn read(rig: &Rig, revision: i64, before: Option<&str>) -> bool {
    let (revision, copy) = (revision as u64, rig.copy(ANN));
    if let Some(copy) = copy
        .as_ref()
        .filter(|it| it.answers(Wanted { revision, before: before.map(parse) }, rig.mode, rig.now))
    {
        let shown = |months: daybit_core::History| months.before(parse(before.unwrap_or("2999-12")));
        assert_eq!(shown(copy.months.clone()), shown(rig.history(daily("ann"))), "KV and the shard agree");
        return true;
    }
    let miss = Some(Miss { revision, copy_reached_it: copy.is_some_and(|copy| copy.has_reached(revision)) });
    rig.call(ReadHistory { who: daily("ann"), miss });
    false
}

#[test]
fn a_change_is_published_after_a_second_and_then_no_alarm_is_left() {
    let mut rig = Rig::new(Always);
    assert_eq!(rig.next_alarm(), None);
    rig.check_in(daily("ann"));
    let entry = rig.grant(daily("ann"), "gift", 5);
    assert_eq!(rig.next_alarm(), Some(entry.at + 1000));
    rig.wait_ms(1000);
    assert_eq!(rig.kv_writes, [ANN]);
    assert_eq!(rig.copy(ANN).unwrap().revision, rig.summary(daily("ann")).revision);
    rig.restart();
    assert_eq!(rig.next_alarm(), None);
}

#[test]
fn a_change_made_during_a_write_is_published_too() {
    let mut rig = Rig::new(Always);
    rig.check_in(daily("ann"));
    let step = rig.shard.start(Job::Publish, 0, rig.now).unwrap().unwrap();
    let outcomes = rig.run_errands(&step);
    rig.grant(daily("ann"), "gift", 5);
    rig.shard.finish(step, &outcomes, rig.now).unwrap();
    rig.wait_ms(1000);
    assert_eq!(rig.copy(ANN).unwrap().revision, rig.summary(daily("ann")).revision);
}

#[test]
fn neither_an_import_nor_a_user_in_many_programs_delays_a_check_in() {
    let mut rig = Rig::new(Always);
    for program in (0..30).map(|index| format!("p{index}")) {
        rig.define_program(&program, "{}");
        rig.check_in(member_of(&program, backend("busy")));
    }
    rig.wait_ms(1000);
    rig.patch(backend("busy"), r#"{"time_zone": "Asia/Tokyo"}"#);
    rig.import(users(500), &days(&["2025-04-01"]));
    rig.import(users(500), &days(&["2025-05-01"]));
    rig.check_in(daily("ann"));
    rig.kv_writes.clear();
    rig.wait_ms(1000);
    assert!(rig.kv.contains_key(ANN));
    assert_eq!(rig.kv_writes.len(), 31, "the import's users wait");
    rig.wait_ms(3000);
    assert_eq!(rig.kv_writes.len(), 531, "each of them costs one write");
}

#[test]
fn a_key_that_kv_always_refuses_holds_up_no_other() {
    let mut rig = Rig::new(Always);
    rig.kv_refuses = Some("cursed");
    rig.check_in(daily("cursed"));
    rig.wait_ms(MINUTE_MS);
    users(5).for_each(|user| drop(rig.check_in(daily(&user))));
    rig.wait_ms(10 * MINUTE_MS);
    assert_eq!(rig.kv.len(), 5);
    assert_eq!(rig.call(ReadHealth).0.pending, 1);
}

#[test]
fn an_outage_is_tried_one_key_at_a_time_and_ever_less_often() {
    let mut rig = Rig::new(Always);
    rig.kv_refuses = Some("");
    users(50).for_each(|user| drop(rig.check_in(daily(&user))));
    let began = rig.now;
    for _ in 0..24 {
        rig.restart();
        rig.wait_ms(60 * MINUTE_MS);
    }
    assert!((50 + 144..50 + 210).contains(&rig.kv_writes.len()), "{} writes", rig.kv_writes.len());
    let (lag, jobs) = rig.call(ReadHealth);
    assert_eq!((lag.pending, lag.behind_ms), (50, rig.now - began));
    assert_eq!(
        (jobs[0].job.as_str(), jobs[0].failing_since, rig.report.kv_failing_since),
        ("publish", Some(began), Some(began))
    );

    rig.kv_refuses = None;
    rig.wait_ms(11 * MINUTE_MS);
    assert_eq!((rig.kv.len(), rig.report.kv_failing_since, rig.next_alarm()), (50, None, None));
}

#[test]
fn on_demand_a_daily_user_costs_one_write_a_month_and_two_with_the_page() {
    for (opens_the_page, most) in [(false, 1), (true, 2)] {
        let mut rig = Rig::new(OnDemand);
        rig.patch(backend("ann"), r#"{"time_zone": "Asia/Shanghai"}"#);
        rig.go_to("2025-06-02T00:00:00Z");
        let mut answered_by_kv = 0;
        for _ in 0..92 {
            let summary = rig.summary(daily("ann"));
            if opens_the_page && summary.history_revision > 0 {
                answered_by_kv +=
                    u32::from(read(&rig, summary.history_revision, Some(&summary.month.month.to_string())));
                rig.wait_ms(5000);
            }
            rig.check_in(daily("ann"));
            rig.wait_days(1);
        }
        assert_eq!(rig.kv_writes.len(), 3 * most);
        assert_eq!(
            answered_by_kv,
            if opens_the_page { 60 } else { 0 },
            "all reads but the first of each month"
        );
    }
}

#[test]
fn on_demand_a_copy_that_was_found_behind_is_kept_current_for_an_hour() {
    let mut rig = Rig::new(OnDemand);
    rig.check_in(daily("ann"));
    rig.wait_ms(1000);
    assert_eq!(rig.next_alarm(), Some(parse("2025-07-01T11:00:00Z")));
    assert!(!read(&rig, 0, None) && !read(&rig, 0, None));
    rig.wait_ms(1000);
    assert!(read(&rig, 0, None));
    rig.call(UndoDay { who: daily("ann"), date: parse("2025-06-01") });
    rig.wait_ms(1000);
    assert!(read(&rig, 0, None));

    rig.wait_days(1);
    let summary = rig.check_in(daily("ann")).summary;
    rig.wait_ms(MINUTE_MS);
    assert_eq!(rig.kv_writes.len(), 2);
    assert!(!read(&rig, 1, None) && !read(&rig, summary.revision, None), "the copy is out of date");
}

#[test]
fn on_demand_a_badge_is_always_current() {
    let mut rig = Rig::new(OnDemand);
    rig.call(ShowBadge { who: daily("ann"), secret: "secret".to_owned() });
    for streak in 1..=3 {
        rig.check_in(daily("ann"));
        rig.wait_ms(1000);
        assert_eq!(rig.copy(ANN).unwrap().picture.unwrap().streak(rig.now), streak);
        assert!(read(&rig, 0, None));
        rig.wait_days(1);
    }
    assert_eq!(rig.kv["badges/secret"], ANN);
}

#[test]
fn what_waited_on_demand_is_published_once_the_mode_is_always() {
    let mut rig = Rig::new(OnDemand);
    rig.check_in(daily("ann"));
    rig.mode = Always;
    rig.restart();
    rig.wait_ms(1000);
    assert!(read(&rig, 0, None));
    assert_eq!(rig.next_alarm(), None);
}

#[test]
fn the_history_revision_moves_only_with_months_that_are_over() {
    let mut rig = Rig::new(Always);
    let june = rig.check_in(daily("ann")).summary;
    assert_eq!(june.history_revision, 0);
    rig.go_to("2025-07-01T00:00:00Z");
    assert_eq!(rig.summary(daily("ann")).history_revision, june.revision);
    rig.grant(daily("ann"), "gift", 5);
    assert_eq!(rig.check_in(daily("ann")).summary.history_revision, june.revision);
    let undone = rig.call(UndoDay { who: daily("ann"), date: parse("2025-06-01") });
    assert_eq!(undone.history_revision, undone.revision);
}
