//! What rewards paid on each day, against the ledgers.

use daybit_core::DateRange;
use daybit_core::stats::Payouts;
use daybit_shard::calls::backup::{Position, ReadPage};
use daybit_shard::calls::restore::Restore;
use daybit_shard::calls::stats::SumPayouts;
use daybit_shard::calls::users::Delete;
use daybit_shard::published::PublishMode::Always;

use crate::rig::{Rig, backend, daily, json, parse};

fn paid(rig: &Rig) -> Payouts {
    rig.call(SumPayouts {
        program: parse("daily"),
        range: DateRange::new(parse("2025-06-01"), parse("2025-07-31")),
    })
}

#[test]
fn rewards_are_added_by_date_and_a_deleted_users_are_taken_out() {
    let mut rig = Rig::new(Always);
    let rewards = r#"{"daily": [5, {"points": 7, "items": {"gem": 2}}], "streak": {"2": 100}}"#;
    rig.define_program(
        "daily",
        &format!(r#"{{"items": {{"gem": {{"label": "Gem"}}}}, "rewards": {rewards}}}"#),
    );
    rig.move_to("east", "Pacific/Kiritimati");
    rig.go_to("2025-06-30T12:00:00Z");
    ["ann", "east"].into_iter().for_each(|user| drop(rig.check_in(daily(user))));
    rig.grant(daily("ann"), "gift", 1000);
    assert_eq!(paid(&rig), json(r#"{"2025-06-30": 5, "2025-07-01": 5}"#));

    // The first of east's days has been folded in, and the second has not.
    rig.wait_days(1);
    ["ann", "east"].into_iter().for_each(|user| drop(rig.check_in(daily(user))));
    rig.call(Delete(backend("east")));
    assert_eq!(paid(&rig), json(r#"{"2025-06-30": 5, "2025-07-01": {"points": 107, "items": {"gem": 2}}}"#));
    rig.call(Delete(backend("ann")));
    assert_eq!(paid(&rig), Payouts::default());
}

#[test]
fn a_ledger_that_takes_several_steps_is_counted_once_after_a_restore_and_taken_out_whole() {
    let [mut source, mut target] = [Always; 2].map(Rig::new);
    source.check_in_daily(&daily("ann"), "2025-06-01", 3);
    (0..2100).for_each(|index| drop(source.grant(daily("ann"), &format!("id-{index}"), 1)));
    source.check_in_daily(&daily("ann"), "2025-07-01", 3);
    assert_eq!(paid(&source).0.len(), 6);

    target.now = source.now;
    for _ in 0..2 {
        let users = source.call(ReadPage { from: Position::default(), room: usize::MAX }).users;
        target.call(Restore { users, overwrite: true });
        assert_eq!(paid(&target), paid(&source));
    }
    target.call(Delete(backend("ann")));
    assert_eq!((paid(&target), target.sqlite.count("month_payouts")), (Payouts::default(), 0));
}
