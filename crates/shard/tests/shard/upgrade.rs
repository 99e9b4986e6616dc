//! From format 1, as the release stored it. The end-to-end tests compare with that release's own replies.

use daybit_api::stats::Ranking;
use daybit_core::DateRange;
use daybit_shard::calls::backup::{Position, ReadPage};
use daybit_shard::calls::maintenance::ReadHealth;
use daybit_shard::calls::stats::CountDays;
use daybit_shard::calls::users::Delete;
use daybit_shard::definitions::{Definition, Kind};
use daybit_shard::jobs::Job;
use daybit_shard::published::PublishMode::Always;
use serde_json::{Value, json};

use crate::rig::{Rig, backend, daily, json, parse};

const SHARD: &str = include_str!("../../../../tests/fixtures/stored-1/shard.sql");
const OUTSIDE: &str = include_str!("../../../../tests/fixtures/stored-1/outside.json");

/// More users than one step moves, and for one of them more entries: 4,500 grants of a point each.
const MANY: &str = r#"
    CREATE TEMP TABLE numbers AS WITH RECURSIVE n(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM n LIMIT 4500) SELECT n FROM n;
    INSERT INTO users SELECT 1000 + n, 'many-' || n, 0, 'epoch', NULL, NULL, '00:00', NULL FROM numbers LIMIT 520;
    INSERT INTO members SELECT 1000 + n, 'daily', 5000, 0, iif(n = 519, 4500, 0), 0, 0, '2025-01-01', NULL,
      json_object('months', json('{}'), 'today', '2025-01-01', 'points', iif(n = 519, 4500, 0), 'freezes', 0,
        'clock', json_object('time_zone', 'UTC', 'day_starts_at', '00:00'), 'last_entry', 'a-4500'), x''
      FROM numbers LIMIT 520;
    INSERT INTO ledger SELECT 1519, 'daily', n, n, 'UTC', '1970-01-01', 'grant', 1, NULL, NULL, NULL, 'id-' || n, NULL
      FROM numbers;"#;

fn format_1() -> Rig {
    let mut rig = Rig::new(Always);
    rig.sqlite.connection.execute_batch(&[SHARD, MANY].concat()).expect("format 1");
    rig.now = parse(json::<Value>(OUTSIDE)["clock"].as_str().expect("a clock"));
    rig
}

fn is_upgrading(rig: &Rig) -> bool {
    rig.call(ReadHealth).1.iter().any(|line| line.job == "upgrade")
}

/// All that is stored, and what is derived from it.
fn everything(rig: &Rig) -> Value {
    let (program, range) =
        (parse::<daybit_api::Name>("daily"), DateRange::new(parse("2024-01-01"), parse("2025-12-31")));
    let boards = [Ranking::Streak, Ranking::Points].map(|by| rig.leaders("daily", by));
    let days = rig.call(CountDays { program, range });
    json!([boards, days, rig.call(ReadPage { from: Position::default(), room: 1 << 30 }).users])
}

fn upgraded() -> Value {
    let mut rig = format_1();
    rig.wait_ms(0);
    assert!(!is_upgrading(&rig));
    everything(&rig)
}

#[test]
fn every_entry_is_moved_and_the_tables_are_those_of_a_new_shard() {
    let mut rig = format_1();
    let (members, entries) = (rig.sqlite.count("members"), rig.sqlite.count("ledger"));
    rig.wait_ms(0);
    assert_eq!(rig.sqlite.count("members"), members);
    // One member had yet to learn of a change of zone and of the day that it cut short, and two days had ended unseen.
    let caught_up = 4;
    assert_eq!(rig.sqlite.count("journal, json_each(entries) WHERE types = 0"), entries + caught_up);
    assert_eq!(crate::events::feed(&rig), []);

    let columns = |rig: &Rig| -> String {
        let query = "SELECT group_concat(concat_ws(' ', it.name, field.name, field.type, field.\"notnull\", field.dflt_value)
                     ORDER BY it.name, cid) FROM sqlite_schema AS it LEFT JOIN pragma_table_info(it.name) AS field";
        rig.next_alarm();
        rig.sqlite.connection.query_row(query, [], |row| row.get(0)).unwrap()
    };
    assert_eq!(columns(&rig), columns(&Rig::new(Always)));
}

#[test]
fn only_what_kv_lacks_costs_a_write() {
    let mut rig = format_1();
    let most = rig.sqlite.count("outbox") + 2 * rig.sqlite.count("members WHERE badge IS NOT NULL") + 1;
    assert!(rig.call(ReadHealth).0.pending > 0);
    rig.wait_ms(60 * 60_000);
    assert!((1..=most as usize).contains(&rig.kv_writes.len()), "{:?}", rig.kv_writes);
    assert_eq!(rig.call(ReadHealth).0.pending, 0);
}

#[test]
fn the_answers_are_the_same_after_any_number_of_steps() {
    let expected = upgraded();
    for steps in [0, 2, 5] {
        let mut rig = format_1();
        (0..steps).for_each(|_| rig.ring());
        assert!(is_upgrading(&rig));
        assert_eq!(
            rig.grant(daily("many-519"), "id-1", 1).at.epoch_ms(),
            1,
            "the oldest id is still used up"
        );
        assert_eq!(everything(&rig), expected);
    }
}

#[test]
fn a_kill_at_any_point_loses_nothing() {
    let (mut rig, mut random, mut kills) = (format_1(), fastrand::Rng::with_seed(1), 0);
    for statements in [3, 6, 9].into_iter().chain(std::iter::repeat_with(|| random.usize(..5000))) {
        rig.sqlite.statements_left.set(statements);
        kills += u32::from(rig.shard.start(Job::Upgrade, 0, rig.now).is_err());
        rig.restart();
        if statements > 9 && !is_upgrading(&rig) {
            break;
        }
    }
    assert!(kills > 3);
    assert_eq!(everything(&rig), upgraded());
}

#[test]
fn what_is_done_during_the_upgrade_stays_done() {
    let mut rig = format_1();
    rig.check_in(daily("many-519"));
    rig.call(Delete(backend("many-520")));
    assert!(is_upgrading(&rig));
    rig.wait_days(1);
    let ledger = rig.ledger(daily("many-519"));
    assert_eq!((ledger.len(), rig.summary(daily("many-519")).points), (4502, 4510));
    assert!(ledger.is_sorted_by(|a, b| a.id.sequence > b.id.sequence));
    assert_eq!(rig.sqlite.count("members WHERE id & 4294967295 = 1520"), 0);
}

#[test]
fn a_program_that_is_deleted_during_the_upgrade_does_not_show_through_its_namesake() {
    let mut rig = format_1();
    rig.define(Definition::Removed(Kind::Program, parse("daily")));
    rig.define_program("daily", "{}");
    assert_eq!(rig.summary(daily("many-519")).points, 0);
    rig.wait_days(1);
    assert_eq!(rig.sqlite.count("members WHERE id >> 32 = 1") + rig.sqlite.count("purges"), 0);
}
