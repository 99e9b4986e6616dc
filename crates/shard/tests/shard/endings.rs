use daybit_core::time::MINUTE_MS;
use daybit_shard::calls::badges::{HideBadge, ShowBadge};
use daybit_shard::calls::days::WriteNote;
use daybit_shard::calls::users::{Delete, Revoke};
use daybit_shard::epoch_family;
use daybit_shard::published::PublishMode::{self, Always, OnDemand};

use crate::events::{feed, told};
use crate::rig::{Rig, backend, daily, parse};

const ANN: &str = "masks/daily/ann";

const ENDINGS: [fn(&Rig); 3] = [
    |rig| rig.call(Revoke(backend("ann"))),
    |rig| rig.call(Delete(backend("ann"))),
    |rig| drop(rig.call(HideBadge(daily("ann")))),
];

/// With the revision that KV has.
fn published(mode: PublishMode) -> (Rig, i64) {
    let mut rig = Rig::new(mode);
    rig.check_in(daily("ann"));
    let revision = rig.call(ShowBadge { who: daily("ann"), secret: "secret".to_owned() }).revision;
    rig.wait_ms(1000);
    assert_eq!(rig.copy(ANN).expect("a copy").revision, revision);
    (rig, revision)
}

#[test]
fn an_ending_is_reported_for_as_long_as_kv_refuses_it() {
    for (mode, end) in [Always, OnDemand].into_iter().flat_map(|mode| ENDINGS.map(|end| (mode, end))) {
        let (mut rig, revision) = published(mode);
        rig.kv_refuses = Some("");
        end(&rig);
        for wait_ms in [1000, 12 * 60 * MINUTE_MS] {
            rig.restart();
            rig.wait_ms(wait_ms);
            assert!(!rig.report.allows(ANN, revision) && rig.report.allows("masks/daily/bob", 1));
        }
        rig.kv_refuses = None;
        rig.wait_ms(30 * MINUTE_MS);
        assert!(rig.copy(ANN).is_none_or(|copy| copy.revision > revision));
        rig.report.wake_at = None;
        assert_eq!((&rig.report, rig.sqlite.count("endings")), (&Default::default(), 0));
    }
}

#[test]
fn a_write_that_kv_took_and_lost_is_made_again() {
    let (mut rig, revision) = published(Always);
    let before = rig.kv.clone();
    rig.call(Delete(backend("ann")));
    rig.wait_ms(1000);
    rig.kv = before;
    rig.wait_ms(11 * MINUTE_MS);
    assert!(rig.kv.is_empty() && !rig.report.allows(ANN, revision));
}

#[test]
fn too_many_endings_to_name_end_every_older_copy() {
    let (mut rig, _) = published(Always);
    let users: Vec<_> = (0..60).map(|index| format!("user-{index}")).collect();
    let revisions: Vec<_> = users.iter().map(|user| rig.check_in(daily(user)).summary.revision).collect();
    users.iter().for_each(|user| rig.call(Delete(backend(user))));
    rig.wait_ms(1000);
    assert!(
        users
            .iter()
            .zip(revisions)
            .all(|(user, revision)| !rig.report.allows(&format!("masks/daily/{user}"), revision))
    );
    rig.wait_days(1);
    assert!(rig.report.allows(ANN, 1));
}

#[test]
fn nothing_of_a_deleted_user_is_left() {
    let (mut rig, _) = published(Always);
    rig.grant(daily("ann"), "gift", 5);
    rig.call(WriteNote { who: daily("ann"), date: parse("2025-06-01"), note: Some("A secret".to_owned()) });
    rig.call(Delete(backend("ann")));
    rig.wait_ms(11 * MINUTE_MS);
    assert_eq!(told(&feed(&rig)), ["user.deleted"]);
    for table in ["users", "members", "journal WHERE member >> 32", "receipts", "days", "endings"] {
        assert_eq!(rig.sqlite.count(table), 0, "{table}");
    }
    assert_eq!((rig.kv.len(), rig.next_alarm()), (0, None));

    rig.restart();
    rig.check_in(daily("bob"));
    rig.wait_ms(1000);
    assert!(rig.kv.contains_key("masks/daily/bob"), "no row's id is used again");
}

#[test]
fn only_the_backends_revocation_starts_a_new_family_of_epochs() {
    let rig = Rig::new(Always);
    let epoch = || rig.token("ann").epoch.unwrap();
    let first = epoch();
    rig.call(Revoke(rig.token("ann")));
    assert!(epoch() != first && epoch_family(&epoch()) == epoch_family(&first));
    rig.call(Revoke(backend("ann")));
    assert_ne!(epoch_family(&epoch()), epoch_family(&first));
}
