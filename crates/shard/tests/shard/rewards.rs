//! What the ledger tells of rewards and streaks, and the ids that it tells it under.

use std::collections::BTreeSet;

use daybit_core::{Entry, EntryId, EntryKind, Mask};
use daybit_shard::calls::users::Delete;
use daybit_shard::published::PublishMode::Always;

use crate::rig::{Rig, backend, daily, days, parse};

#[test]
fn the_ledger_says_why_a_streak_broke_whether_or_not_anyone_looked() {
    let [watched, unwatched] = [true, false].map(|looks| {
        let mut rig = Rig::new(Always);
        rig.check_in_daily(&daily("ann"), "2025-11-01", 7);
        for _ in (0..14).filter(|_| looks) {
            rig.wait_days(1);
            rig.summary(daily("ann"));
        }
        let summary = rig.check_in_daily(&daily("ann"), "2025-11-22", 1).summary;
        assert_eq!(
            (summary.streak.current, summary.month.excused_mask, summary.freezes),
            (1, Mask(1 << 7), 0)
        );
        let entries = rig.ledger_in_pages(&daily("ann"), None, 4);
        assert_eq!(entries.iter().map(|entry| entry.points).sum::<i64>(), summary.points);
        Vec::from_iter(
            entries.into_iter().map(|entry| Entry { id: EntryId { ledger: 0, ..entry.id }, ..entry }),
        )
    });
    assert_eq!(watched, unwatched);
    assert_eq!(
        Vec::from_iter(watched[2..5].iter().map(|entry| (entry.kind, entry.date, entry.at))),
        [
            (EntryKind::StreakBroken, parse("2025-11-09"), parse("2025-11-10T00:00:00Z")),
            (EntryKind::Excused, parse("2025-11-08"), parse("2025-11-09T00:00:00Z")),
            (EntryKind::FreezeEarned, parse("2025-11-07"), parse("2025-11-07T12:00:00Z")),
        ]
    );
}

#[test]
fn after_a_lost_reply_the_ledger_by_date_has_the_same_rewards_under_the_same_ids() {
    let mut rig = Rig::new(Always);
    let mut rewards = [Vec::new(), Vec::new()];
    for _ in 0..3 {
        rewards = ["ann", "bob"].map(|user| rig.check_in(daily(user)).rewards);
        rig.wait_days(1);
    }
    let entries = rig.ledger_in_pages(&daily("ann"), Some("2025-06-03"), 100);
    assert_eq!(Vec::from_iter(entries.into_iter().filter(|entry| entry.points > 0).rev()), rewards[0]);
    assert_eq!(BTreeSet::from_iter(rewards.concat().iter().map(|entry| entry.id.to_string())).len(), 4);
}

#[test]
fn no_revision_entry_id_or_user_number_repeats_after_a_delete() {
    let mut rig = Rig::new(Always);
    rig.import(["ann".to_owned()], &days(&["2025-05-01"]));
    let first = rig.check_in(daily("ann"));
    assert_eq!(rig.sqlite.count("users WHERE number = 1"), 1);
    rig.call(Delete(backend("ann")));
    rig.restart();
    let second = rig.check_in(daily("ann"));
    assert!(second.summary.revision > first.summary.revision);
    assert_ne!(second.rewards[0].id, first.rewards[0].id);
    assert_eq!(rig.sqlite.count("users WHERE number = 2"), 1);
}
