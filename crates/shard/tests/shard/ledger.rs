use daybit_api::check_ins::Adjustment;
use daybit_core::EntryKind;
use daybit_core::time::DAY_MS;
use daybit_shard::calls::check_ins::CheckIn;
use daybit_shard::calls::ledger::{Adjust, LedgerRange, ReadLedger};
use daybit_shard::published::PublishMode::Always;

use crate::rig::{Rig, daily, parse};

#[test]
fn pages_of_any_size_give_each_entry_once_as_it_was_made() {
    let mut rig = Rig::new(Always);
    let mut made = Vec::new();
    for day in 0..40 {
        // A first zone, and then a missed day, make entries before the check-in's own.
        let time_zone = (day == 5).then(|| "Asia/Tokyo".to_owned());
        made.extend(rig.call(CheckIn { who: daily("ann"), date: None, time_zone, pay: true }).entries);
        let adjustment = Adjustment {
            points: Some(1),
            note: Some("\"a note\", 备注".to_owned()),
            ..Adjustment::default()
        };
        made.push(
            rig.call(Adjust { who: daily("ann"), id: parse(&format!("gift-{day}")), adjustment }).entry,
        );
        rig.check_in(daily("bob"));
        rig.now = rig.now + DAY_MS * if day % 9 == 8 && day < 30 { 3 } else { 1 };
    }
    made.reverse();
    assert!(
        [EntryKind::ZoneChange, EntryKind::Excused, EntryKind::StreakBroken]
            .iter()
            .all(|&kind| made.iter().any(|it| it.kind == kind))
    );
    for limit in [1, 2, 7, 1000] {
        assert_eq!(rig.ledger_in_pages(&daily("ann"), None, limit), made);
        for date in ["2025-06-01", "2025-06-11", "2025-07-10", "2026-01-01"] {
            let about_it: Vec<_> = made.iter().filter(|entry| entry.date == parse(date)).cloned().collect();
            assert_eq!(rig.ledger_in_pages(&daily("ann"), Some(date), limit), about_it);
        }
    }
}

#[test]
fn another_users_position_shows_none_of_their_entries() {
    let rig = Rig::new(Always);
    let own = rig.grant(daily("ann"), "own", 1);
    (0..3).for_each(|index| drop(rig.grant(daily("bob"), &index.to_string(), 1000)));
    let range = LedgerRange { from: None, date: None, limit: 1 };
    let (_, from) = rig.call(ReadLedger { who: daily("bob"), range });
    assert_eq!(rig.call(ReadLedger { who: daily("ann"), range: LedgerRange { from, ..range } }).0, [own]);
}

#[test]
fn an_ordinary_check_in_writes_the_member_and_one_row_of_the_journal() {
    let mut rig = Rig::new(Always);
    rig.check_in(daily("ann"));
    rig.wait_days(1);
    let before = rig.sqlite.connection.total_changes();
    rig.check_in(daily("ann"));
    rig.check_in(daily("ann"));
    assert_eq!(rig.sqlite.connection.total_changes() - before, 2);
}
