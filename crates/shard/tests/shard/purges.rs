//! Deleted programs and timelines: gone at once, purged later, and never seen through a namesake.

use daybit_api::Code;
use daybit_core::DateRange;
use daybit_shard::calls::backup::Export;
use daybit_shard::calls::badges::{ReadBadge, ShowBadge};
use daybit_shard::calls::days::WriteNote;
use daybit_shard::calls::events::ReadEvents;
use daybit_shard::calls::maintenance::Define;
use daybit_shard::calls::members::ReadSummary;
use daybit_shard::calls::stats::CountActive;
use daybit_shard::calls::timelines::{FindOn, MarkSpan};
use daybit_shard::calls::users::Delete;
use daybit_shard::definitions::{Definition, Edition, Kind};
use daybit_shard::published::PublishMode::Always;

use crate::rig::{Rig, backend, daily, days, json, member_of, parse};

const HOUR_MS: i64 = 3_600_000;

/// Ann has something of everything in `daily`, and a day in `kept`. The others are more than one step's worth.
fn filled() -> Rig {
    let mut rig = Rig::new(Always);
    rig.define_program("kept", "{}");
    rig.import((0..2100).map(|index| format!("user-{index}")), &days(&["2025-05-31"]));
    rig.check_in(daily("ann"));
    rig.grant(daily("ann"), "gift", 5);
    rig.call(WriteNote { who: daily("ann"), date: parse("2025-06-01"), note: Some("Private".into()) });
    rig.call(ShowBadge { who: daily("ann"), secret: "secret".to_owned() });
    rig.check_in(member_of("kept", backend("ann")));
    rig.wait_ms(HOUR_MS);
    rig
}

fn remove(rig: &mut Rig, kind: Kind, name: &str) {
    rig.define(Definition::Removed(kind, parse(name)));
}

fn events(rig: &Rig) -> usize {
    rig.call(ReadEvents { after: 0, filter: Default::default(), limit: 5000 }).events.len()
}

#[test]
fn a_program_is_gone_at_once_and_then_leaves_no_row_and_no_key() {
    let mut rig = filled();
    rig.check_in(daily("unpublished"));
    remove(&mut rig, Kind::Program, "daily");
    for _ in 0..2 {
        assert_eq!(rig.refusal(ReadSummary(daily("ann"))), Code::UnknownProgram);
        assert!(rig.call(ReadBadge { secret: "secret".to_owned() }).is_none());
        assert_eq!(events(&rig), 1);
        rig.restart();
    }
    rig.wait_ms(HOUR_MS);
    assert_eq!(Vec::from_iter(rig.kv.keys()), ["masks/kept/ann"]);
    let tables = [
        "members",
        "journal",
        "receipts",
        "days",
        "purges",
        "month_bitmaps WHERE program = 1",
        "month_payouts WHERE program = 1",
    ];
    assert_eq!(tables.map(|table| rig.sqlite.count(table)), [1, 1, 0, 0, 0, 0, 0]);
    assert_eq!((rig.next_alarm(), rig.summary(member_of("kept", backend("ann"))).total_days), (None, 1));
}

#[test]
fn a_namesake_starts_empty_and_keeps_its_copies_through_the_purge() {
    for hears_of_the_removal in [true, false] {
        let mut rig = filled();
        if hears_of_the_removal {
            remove(&mut rig, Kind::Program, "daily");
            rig.define_program("daily", "{}");
        } else {
            let edition = Edition { version: 2001, born: 2000 };
            rig.call(Define(vec![(edition, Definition::Program(parse("daily"), json("{}")))]));
        }
        let range = DateRange::new(parse("2025-05-01"), parse("2025-06-30"));
        assert_eq!(rig.call(CountActive { program: parse("daily"), range }), 0);
        assert_eq!((rig.summary(daily("ann")).points, rig.ledger(daily("ann")).len()), (0, 0));
        assert_eq!(rig.grant(daily("ann"), "gift", 7).points, 7);
        rig.wait_ms(HOUR_MS);
        let copy = rig.copy("masks/daily/ann").unwrap();
        assert_eq!((copy.born > 0, copy.months.total(), rig.kv.len()), (true, 0, 2));
        assert_eq!(rig.summary(daily("ann")).points, 7);
    }
}

#[test]
fn the_id_of_the_last_program_is_not_used_again() {
    let mut rig = Rig::new(Always);
    rig.define_program("first", "{}");
    rig.check_in(member_of("first", backend("ann")));
    remove(&mut rig, Kind::Program, "first");
    rig.restart();
    rig.define_program("second", "{}");
    assert_eq!(rig.summary(member_of("second", backend("ann"))).total_days, 0);
}

#[test]
fn a_purge_outlasts_a_failing_kv_and_misses_no_user_who_is_deleted_meanwhile() {
    let mut rig = filled();
    rig.kv_refuses = Some("");
    remove(&mut rig, Kind::Program, "daily");
    // Past the ends of days at which its members were due.
    rig.wait_days(3);
    assert_eq!((rig.sqlite.count("days"), rig.sqlite.count("members")), (0, 2102));
    rig.call(Delete(backend("ann")));
    rig.kv_refuses = None;
    rig.wait_ms(HOUR_MS);
    assert_eq!((rig.kv.len(), rig.sqlite.count("members"), rig.next_alarm()), (0, 0, None));
}

#[test]
fn a_timeline_is_purged_and_its_namesake_is_not() {
    let mut rig = Rig::new(Always);
    let mark = |user| MarkSpan { subject: backend(user), timeline: parse("activity"), span: None, on: true };
    let seen = |rig: &Rig| {
        let on = rig.call(FindOn { timeline: parse("activity"), at: None, page: Default::default() }).count;
        (on, rig.call(Export { subject: backend("ann"), resume: None }).0.timelines.len())
    };
    rig.call(mark("ann"));
    remove(&mut rig, Kind::Timeline, "activity");
    rig.restart();
    assert_eq!(rig.refusal(mark("ann")), Code::UnknownTimeline);
    rig.define_timeline("activity", "{}");
    rig.call(mark("bob"));
    assert_eq!(seen(&rig), (1, 0));
    rig.restart();
    rig.wait_ms(5000);
    assert_eq!((seen(&rig), rig.sqlite.count("timeline_days"), rig.sqlite.count("purges")), ((1, 0), 1, 0));
}
